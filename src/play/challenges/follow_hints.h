/* Plays the solver through a board, so that a score can be read beside what luck allowed. */
#ifndef PLAY_CHALLENGES_FOLLOW_HINTS_H
#define PLAY_CHALLENGES_FOLLOW_HINTS_H

#include "minesweeper/challenge.h"

enum {
    MS_FOLLOW_HINTS_STEPS = 400000000 /* What a board of a challenge is given. */
};

/* Finds whether a player who reveals `start`, and then always the cell that a hint gives, wins this
 * layout. No analysis is begun once the solver has taken `max_steps`, and the outcome is then
 * unknown. Fails only with MS_NO_MEMORY. */
ms_result ms_follow_hints(const ms_settings *settings, const uint8_t *layout, uint32_t start,
                          uint64_t max_steps, ms_solver_outcome *outcome);

#endif
