/* How good a position is, judged without looking any further. */
#ifndef SOLVER_GUESS_OUTLOOK_H
#define SOLVER_GUESS_OUTLOOK_H

#include "solver/count/odds.h"

/* The chance that the unknown cells in the directions `around` are all safe, leaving out proven
 * mines and taking the cells to be independent. If they are, revealing `spot` proves it, and play
 * goes on without a guess. */
double ms_outlook_clear_around(const ms_field *field, const ms_odds *odds, uint32_t spot,
                               unsigned around);

/* The share of its chance to win that the position is likely to lose at its next guess. */
double ms_outlook_cost(const ms_field *field, const ms_odds *odds);

#endif
