/* A threat is a pair of cells, or a square of four, that would end as a 50/50 if every cell that
 * could settle it turned out to be a mine.
 *
 *     X . . X      X . . X
 *     X a b X      . a b .      The cells shown as X are the ones that could settle it.
 *     X . . X      . b a .      Each '.' touches as many of a as of b, and so cannot.
 *                  X . . X
 *
 * Layouts in which that happens are half lost already, so dying in one of them costs only half. A
 * cell that is part of a threat, or could settle it, is thus a better guess than its risk says. */
#ifndef SOLVER_GUESS_THREATS_H
#define SOLVER_GUESS_THREATS_H

#include "solver/guess/dilemma.h"

/* For each spot: the chance to lose to a 50/50 that it has a part in. It lives in the workspace's
 * arena, and is NULL where that has no room. Where the steps run out, some threats are missing. */
const float *ms_threats_find(ms_dilemma *dilemma);

#endif
