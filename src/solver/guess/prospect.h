/* A cell's prospect is the chance that it shows the lowest number that it can, if it is safe. That
 * proves neighbours safe, and play goes on without a guess.
 *
 *     1 a . .      On this board of two rows, a and b hold one mine in any case. So c shows its
 *     1 b c .      lowest number if the cells shown as '.' are all safe.
 */
#ifndef SOLVER_GUESS_PROSPECT_H
#define SOLVER_GUESS_PROSPECT_H

#include "solver/count/odds.h"

/* Takes the cells to be independent. Returns 0 where the numbers near `spot` already tell what it
 * would show. No unknown cell of the field may be a proven mine. */
double ms_prospect_of(const ms_field *field, const ms_odds *odds, uint32_t spot);

#endif
