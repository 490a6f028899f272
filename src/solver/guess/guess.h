/* The choice of a cell where none is proven safe. */
#ifndef SOLVER_GUESS_GUESS_H
#define SOLVER_GUESS_GUESS_H

#include "solver/count/odds.h"

/* Returns the spot to guess. `odds` must be exact, and the mines that they prove get settled in
 * `field`. Returns MS_NO_SPOT where the budget allows nothing better than a cell of the lowest
 * risk. */
uint32_t ms_guess_choose(ms_workspace *work, ms_field *field, const ms_odds *odds,
                         const char *symbols);

#endif
