/* The few cells that are worth a closer look as a guess. */
#ifndef SOLVER_GUESS_SHORTLIST_H
#define SOLVER_GUESS_SHORTLIST_H

#include "solver/guess/dilemma.h"

enum {
    MS_MAX_CANDIDATES = 40,
};

typedef struct {
    uint32_t spot;
    double bonus; /* What the cell gains or loses by where it lies, whatever it shows. */
    double score; /* With the bonus. */
} ms_candidate;

typedef struct {
    ms_candidate best_first[MS_MAX_CANDIDATES + 1];
    unsigned count;
    unsigned capacity; /* At most MS_MAX_CANDIDATES. */
} ms_shortlist;

/* Puts a candidate in its place, behind its equals. In a full list, the last one drops out. */
void ms_shortlist_offer(ms_shortlist *list, ms_candidate next);

/* Offers `list` the unknown cells with rough scores, which take no trial. See threats.h for
 * `threats`. */
void ms_shortlist_draw_up(ms_shortlist *list, const ms_dilemma *dilemma, const float *threats);

#endif
