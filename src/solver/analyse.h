/* The analysis without the choice of a guess, for the tests and benchmarks that need none. */
#ifndef SOLVER_ANALYSE_H
#define SOLVER_ANALYSE_H

#include "minesweeper/solver.h"

/* As ms_solver_analyse, but `best` is simply a cell of the lowest risk, which costs nothing. */
ms_result ms_solver_analyse_plainly(const ms_position *position, ms_analysis *analysis);

#endif
