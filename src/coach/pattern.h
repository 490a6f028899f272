/* A pattern is a step that takes one number or two. It is the solver's rule for pairs, together
 * with the mines that it rests on.
 *
 *     a s s b       The cells s that two numbers share hold at most what `low` needs, once the
 *     . H L .       mines among its own cells b are known. If the rest of what `high` needs fills
 *                   its own cells a, then those are mines, and what is left of b is safe.
 *
 * With no `low` that is a number whose hidden neighbours are all mines, and with no `high` it is a
 * number whose mines are all known. Nothing else follows from one number or two. */
#ifndef COACH_PATTERN_H
#define COACH_PATTERN_H

#include "coach/pair.h"

typedef struct {
    uint32_t high, low; /* Either may be MS_NO_CELL. */
    ms_near given;      /* The mines that have to be known first. */
    ms_near mines, safe;
} ms_pattern;

/* Goes through the patterns that prove one cell, from mines that were settled before some round.
 * For a mine it leaves out those that prove a safe cell too, since they would end an explanation.
 *
 *     ms_pattern_search search = ms_pattern_search_start(scene, cell, round, true);
 *     while (ms_pattern_search_next(&search, &pattern))
 *         ...
 */
typedef struct {
    ms_scene *scene;
    uint32_t cell;
    unsigned round;
    bool with_pairs;
    ms_near around;
    uint32_t neighbour; /* The place in `around` of the number in hand. */
    uint32_t partner;   /* The next place to try in the 5x5 cells around that number. */
} ms_pattern_search;

ms_pattern_search ms_pattern_search_start(ms_scene *scene, uint32_t cell, unsigned round,
                                          bool with_pairs);
bool ms_pattern_search_next(ms_pattern_search *search, ms_pattern *pattern);

/* Settles every mine that follows from `rule`, which is for one number or two, and from the mines
 * that are settled already. */
void ms_patterns_settle_mines(ms_scene *scene, ms_rule rule);

static inline bool ms_pattern_is_pair(const ms_pattern *pattern) {
    return pattern->high != MS_NO_CELL && pattern->low != MS_NO_CELL;
}

#endif
