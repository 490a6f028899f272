/* Counts the layouts of one part without listing them.
 *
 * The sweep decides one group after another. The groups still to come depend on those already
 * decided in only one way: how many mines each active number still needs. Those needs are a state,
 * and partial layouts in the same state are merged into counts: one for each number of mines used
 * so far.
 *
 *     cells    a b c          after a         after b         after c
 *     numbers   1 1        (needs 1) ---1--> (needs 0) --0--> done: 1 layout with 1 mine
 *                          (needs 0) ---0--> (needs 1) --1--> and 1 with 2 mines
 *
 * The states after each group are kept as a layer. A second pass, from the last layer to the first,
 * turns a weight for each total into a probability for each group. */
#ifndef SOLVER_COUNT_SWEEP_H
#define SOLVER_COUNT_SWEEP_H

#include "solver/count/part.h"

/* Counts lie between 1 and MS_MAX_COUNT, or are 0. Weights are at least MS_MIN_WEIGHT, or are 0.
 * So no product of the two underflows, and a sum is 0 only where no layout adds to it. */
#define MS_MAX_COUNT 1e250
#define MS_MIN_WEIGHT 1e-290

typedef struct {
    ms_arena layers;
    ms_slab slabs[2]; /* For the current layer and the one next to it. */
    ms_slab table;
} ms_sweeper;

typedef struct {
    const struct ms_layer *last;
    uint32_t fewest; /* The least number of mines that the part can hold. */
    uint32_t length;
    const double *counts; /* Layouts with `fewest + i` mines, divided by exp(log_scale). */
    double log_scale;
} ms_sweep;

typedef enum {
    MS_COUNTED,
    MS_NO_LAYOUT,
    MS_TOO_HARD, /* The budget ran out. */
} ms_counting;

void ms_sweeper_close(ms_sweeper *sweeper);

/* Counts the layouts of `part` into `sweep`, whose memory comes from `sweeper->layers`. */
ms_counting ms_sweep_count(ms_sweeper *sweeper, const ms_field *field, const ms_part *part,
                           ms_sweep *sweep);

/* Writes the risk of each of the part's cells, where one layout with `fewest + i` mines has the
 * probability `weights[i]`. False for lack of memory. */
bool ms_sweep_risks(ms_sweeper *sweeper, const ms_field *field, const ms_sweep *sweep,
                    const double *weights, float *risks);

#endif
