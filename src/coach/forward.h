/* Reasons forwards, as a person does: it takes whatever step one number allows, and a step of two
 * numbers only where there is no other. Once it reaches its goal, it drops every step that the
 * goal can do without. Unlike a plan's patterns, its steps rest on safe cells as well as on mines.
 *
 * Both functions start from what the reader knows, and leave that as it was. They return false
 * where the numbers do not reach the goal in such steps, or only in too many. */
#ifndef COACH_FORWARD_H
#define COACH_FORWARD_H

#include "coach/pair.h"

typedef struct {
    ms_number_pair steps[MS_MAX_STEPS];
    uint32_t count;
} ms_series;

/* Finds steps of which the last proves `cell`. */
bool ms_forward_prove(ms_scene *scene, ms_cells numbers, uint32_t cell, ms_series *series);

/* Supposes that `cell` is not what the solver says. Finds steps that follow from that, and as the
 * last one the numbers that then cannot hold. */
bool ms_forward_refute(ms_scene *scene, ms_cells numbers, uint32_t cell, ms_series *series);

/* Makes the reader suppose that. */
static inline void ms_forward_suppose(ms_scene *scene, uint32_t cell) {
    scene->marks[cell] |=
        scene->verdicts[cell] == MS_VERDICT_SAFE ? MS_CELL_LEARNT_MINE : MS_CELL_LEARNT_SAFE;
}

#endif
