/* Plays the solver through a board, so that a score can be read beside what luck allowed. */
#ifndef PLAY_CHALLENGES_PAR_H
#define PLAY_CHALLENGES_PAR_H

#include "minesweeper/challenge.h"

/* Finds whether a player who reveals `start`, and then always the cell that a hint gives, wins this
 * layout. Its work is limited by a count and not by a clock. Fails only with MS_NO_MEMORY. */
ms_result ms_par_find(const ms_settings *settings, const uint8_t *layout, uint32_t start,
                      ms_solver_outcome *outcome);

#endif
