/* Finds the moves of a request that an earlier request has dealt with already.
 *
 * A client that does not wait for answers sends all of its unanswered moves each time. Nothing is
 * stored about requests, so the history alone must tell which of those moves are repeats.
 *
 * A move's "place" is the first version at which it is the next recorded move, or at which it would
 * have changed nothing. The search starts after the place of the move before it, and not before the
 * version that its author saw. A move with a place is a repeat. The first move without one is new,
 * and so are all that follow it.
 *
 * Playing a new move gives it a place, and a history only grows, so every later request finds that
 * same place. That is why each move is made once and in order, however the requests arrive. */
#ifndef GAME_REPEATS_H
#define GAME_REPEATS_H

#include "game/board.h"
#include "game/history.h"

/* Does the work of ms_game_find_repeats. The board is taken back to `resent->since` and brought
 * forward again, so it ends as it was. */
ms_result ms_find_repeats(ms_board *board, const ms_history *history, const ms_resent *resent,
                          ms_repeats *found);

#endif
