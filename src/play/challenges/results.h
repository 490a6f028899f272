/* How a dealt game's result reaches its challenge. The game and the challenge are two chains, and
 * no write covers both, so the game is the truth and its result is reported until it has arrived:
 *
 *  - The last move reports it before it is answered, so no answered result is lost.
 *  - If a crash or an outage comes in between, a retried move reports it, and so does `next`.
 *  - Every few seconds, and after closing, a round looks at each game that is still in play. That
 *    also finds the games that have expired, which count as lost.
 *
 * The challenge takes one result for each attempt, so reporting twice does no harm. */
#ifndef PLAY_CHALLENGES_RESULTS_H
#define PLAY_CHALLENGES_RESULTS_H

#include "minesweeper/challenge_play.h"

/* To be called before a move in a dealt game. Once the move is made, its request cannot start
 * again, so it would have to keep its thread while the challenge was loaded. This has that done
 * first, and fails with MS_BUSY where another request is doing it, or with MS_UNAVAILABLE. */
ms_result ms_results_load_challenge(ms_store *store, const ms_deal *deal);

/* Reports a dealt game that has ended. A result that is not wanted is MS_OK too: it came already,
 * or came too late, or its entrant or its challenge is gone. Every failure is MS_UNREPORTED, since
 * the other results would tell the client that nothing had changed. */
ms_result ms_results_report(ms_store *store, ms_stored_game *game);

/* Opens the game of an attempt that the challenge has in play. If the game has ended or is gone, it
 * reports that instead, and leaves `*game` NULL. Fails as opening a game or changing a challenge
 * does, but MS_NOT_FOUND always means the challenge. */
ms_result ms_results_open_game(ms_store *store, ms_stored_challenge *stored,
                               const ms_attempt *attempt, int64_t now, ms_stored_game **game);

/* Brings in the missing results of a challenge that has closed, and has caught up with its journal
 * since then. What a failure or the limit on its work leaves undone, ms_play_tidy does later. */
void ms_results_settle(ms_store *store, ms_stored_challenge *stored, int64_t now);

#endif
