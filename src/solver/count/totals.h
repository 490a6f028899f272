/* The total of mines ties the parts to each other and to the interior. This works out which numbers
 * of mines each part can hold. Proofs rest on the answer, so it uses whole numbers only, and leaves
 * it to weights.h to say how likely each one is. */
#ifndef SOLVER_COUNT_TOTALS_H
#define SOLVER_COUNT_TOTALS_H

#include "solver/budget.h"

/* One value for each number of mines in a part: `values[i]` is for `fewest + i` mines. The values
 * are counts of layouts, until ms_weights_assign replaces them by probabilities. */
typedef struct {
    uint32_t fewest;
    uint32_t length;
    double *values;
} ms_tally;

typedef struct {
    int32_t low, high; /* Both included. */
} ms_range;

typedef struct {
    bool possible;   /* False where no choice of totals adds up to the mines. */
    bool complete;   /* False where a limit was reached, so that impossible totals may remain. */
    bool above_low;  /* The rest of the board can hold more than `rest.low` mines. */
    bool below_high; /* It can hold fewer than `rest.high`. */
} ms_restriction;

/* Zeroes each count that cannot be part of a sum of `mines`, where the rest of the board can hold
 * any number in `rest`. */
ms_restriction ms_totals_restrict(ms_tally *const *tallies, uint32_t count, ms_range rest,
                                  int32_t mines, ms_arena *arena);

#endif
