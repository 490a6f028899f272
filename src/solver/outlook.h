/* How good a position is, judged without looking any further. */
#ifndef SOLVER_OUTLOOK_H
#define SOLVER_OUTLOOK_H

#include "odds.h"

/* The chance that none of the unknown cells in these directions is a mine that is not yet proven,
 * as if they were independent. Such a reveal is sure to lead on. */
double ms_outlook_clear_around(const ms_field *field, const ms_odds *odds, uint32_t spot,
                               unsigned around);

/* The share of its chance to win that the position is likely to lose at its next guess. */
double ms_outlook_cost(const ms_field *field, const ms_odds *odds);

#endif
