/* What one number or two say to the reader of an explanation, who knows only the right flags and
 * the steps so far. pattern.h has the rule, with `high` and `low`. Here a cell that the reader
 * knows is left out, and a number needs its digit less its known mines. */
#ifndef COACH_PAIR_H
#define COACH_PAIR_H

#include "coach/scene.h"

/* Either may be MS_NO_CELL, for a step of one number. */
typedef struct {
    uint32_t high, low;
} ms_number_pair;

typedef struct {
    int high_need, low_need;
    ms_near mines; /* The unknown cells that touch `high` and not `low`. */
    ms_near safe;  /* Those that touch `low` and not `high`. */
    /* What `high` needs beyond all that it can get. At 0 the two lists are what their names say,
     * and above 0 the numbers cannot hold. */
    int shortage;
} ms_pair_reading;

ms_pair_reading ms_pair_read(ms_scene *scene, ms_number_pair pair);

/* Makes the cells of a reading known, with MS_CELL_LEARNT_MINE and MS_CELL_LEARNT_SAFE. */
void ms_pair_learn(ms_scene *scene, const ms_pair_reading *reading);

/* The players' name for the step that these numbers make. */
ms_named_pattern ms_pair_name(const ms_scene *scene, ms_number_pair pair);

static inline bool ms_pair_has_two(ms_number_pair pair) {
    return pair.high != MS_NO_CELL && pair.low != MS_NO_CELL;
}

/* The neighbours of a number that the reader does not know yet, and the mines among them. */
ms_near ms_number_unknown(const ms_scene *scene, uint32_t number);
int ms_number_need(const ms_scene *scene, uint32_t number);

#endif
