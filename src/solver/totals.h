/* The total of mines ties the parts to each other and to the interior. Which totals a part can
 * hold is worked out here in whole numbers, apart from how likely they are, because proofs rest
 * on it. */
#ifndef SOLVER_TOTALS_H
#define SOLVER_TOTALS_H

#include "budget.h"

/* A part's layouts by their mines: `values[i]` is for `fewest + i` of them. */
typedef struct {
    uint32_t fewest;
    uint32_t length;
    double *values;
} ms_tally;

typedef struct {
    int32_t low, high; /* Both included. */
} ms_range;

typedef struct {
    bool possible;
    bool complete;   /* False where the limits left in some totals that cannot occur. */
    bool above_low;  /* The rest can hold more than its least. */
    bool below_high; /* The rest can hold less than its most. */
} ms_totals;

/* Zeroes each count that cannot be part of a sum of `mines`, where the rest of the board can hold
 * any number in `rest`. */
ms_totals ms_totals_restrict(ms_tally *const *tallies, uint32_t count, ms_range rest, int32_t mines,
                             ms_arena *arena);

#endif
