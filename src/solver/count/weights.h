/* How likely each total of each part is, given the other parts and the interior.
 *
 * A way to lay k mines on the frontier goes with C(interior, mines - k) ways to lay the others,
 * which is far past a double on a large board. So each mine is given a factor, the tilt. Every
 * whole layout has the same number of mines, so this changes no probability. But it turns the parts
 * into independent random variables whose sum is then required to be `mines`, and with the right
 * tilt that is their likeliest sum. All values are then probabilities, and the tiny ones can be
 * dropped at a known cost. */
#ifndef SOLVER_COUNT_WEIGHTS_H
#define SOLVER_COUNT_WEIGHTS_H

#include "solver/count/totals.h"

typedef struct {
    bool exact;
    double interior_risk;
    double log_layouts; /* Where exact. */
} ms_weighing;

/* Replaces each count by the probability of one of the layouts that it counts, which is 0 only
 * where the count was. If `exactly` is false or the budget runs out, the probabilities are
 * estimates made from the tilt alone. */
ms_weighing ms_weights_assign(ms_tally *const *tallies, uint32_t count, uint32_t interior,
                              double mines, bool exactly, ms_arena *arena);

#endif
