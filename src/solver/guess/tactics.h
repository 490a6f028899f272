/* The ways to choose a guess. Each gives MS_NO_SPOT where it does not apply, or where the budget
 * ends before it has an answer. */
#ifndef SOLVER_GUESS_TACTICS_H
#define SOLVER_GUESS_TACTICS_H

#include "solver/guess/dilemma.h"

/* The best play, found by search, where the board or a closed-off region has few layouts. Where
 * the whole board was solved, it writes the chance to win to `win_probability`. */
uint32_t ms_guess_endgame(const ms_dilemma *dilemma, double *win_probability);

/* A cell that waiting cannot make safer. */
uint32_t ms_guess_unavoidable(ms_dilemma *dilemma);

/* Whether the unknown cell `spot` is such a cell. */
bool ms_guess_is_unavoidable(ms_dilemma *dilemma, uint32_t spot);

/* The cell whose possible numbers lead to the best positions. See threats.h for `threats`. */
uint32_t ms_guess_look_ahead(ms_dilemma *dilemma, const float *threats);

#endif
