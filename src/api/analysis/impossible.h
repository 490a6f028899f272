/* The problem impossible_position, with its cause. */
#ifndef API_IMPOSSIBLE_H
#define API_IMPOSSIBLE_H

#include "api/call.h"
#include "minesweeper/solver.h"

/* Answers the call, for a position that the solver has found impossible, and returns false. */
bool ms_refuse_impossible(ms_call *call, const ms_position *position, bool looks_spaced);

#endif
