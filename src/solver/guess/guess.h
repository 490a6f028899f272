/* The choice of a cell where none is proven safe. */
#ifndef SOLVER_GUESS_GUESS_H
#define SOLVER_GUESS_GUESS_H

#include "solver/guess/dilemma.h"

/* Replaces `best`, which is a cell of the lowest risk, unless the budget allows nothing better. The
 * dilemma's odds must be exact, and prove no cell safe. */
void ms_guess_choose(ms_dilemma *dilemma, ms_choice *best);

#endif
