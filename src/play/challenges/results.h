/* How a dealt game's result reaches its challenge. The game and the challenge are two chains, and
 * no write covers both. The game lives as long as the challenge does, so its result can always be
 * read from it, and is reported until it has arrived:
 *
 *  - The last move reports it before it is answered, so no answered result is lost.
 *  - If a crash or an outage comes in between, a retried move reports it. So does `next`, and so
 *    do standings that show the game's progress.
 *  - A challenge searches all its games in play when it is loaded, and again when it has closed.
 *
 * The challenge takes one result for each attempt, so reporting twice does no harm. */
#ifndef PLAY_CHALLENGES_RESULTS_H
#define PLAY_CHALLENGES_RESULTS_H

#include "minesweeper/challenge_play.h"

/* To be called before a move in a dealt game. Once the move is made, its request cannot start
 * again, so it would have to keep its thread while the challenge was loaded. This has that done
 * first, and fails with MS_BUSY where another request is doing it, or with MS_UNAVAILABLE. */
ms_result ms_results_load_challenge(ms_store *store, const ms_deal *deal);

/* Reports a dealt game if it has ended. A result that is not wanted is MS_OK too: it came already,
 * or came too late, or its entrant or its challenge is gone. Every failure is MS_UNREPORTED, since
 * the other results would tell the client that nothing had changed. */
ms_result ms_results_report(ms_store *store, ms_stored_game *game);

/* Opens the game of an attempt that the challenge has in play. If the game has ended or is gone, it
 * reports that instead, and leaves `*game` NULL. Fails as opening a game or changing a challenge
 * does, but MS_NOT_FOUND always means the challenge. */
ms_result ms_results_open_game(ms_store *store, ms_stored_challenge *stored,
                               const ms_attempt *attempt, int64_t now, ms_stored_game **game);

/* Makes the search for missing results if one is due. After the closing it then records that the
 * challenge is settled, which keeps it closed whatever a clock says later. What a failure or the
 * limit on its work leaves undone, the next call goes on with. */
void ms_results_search(ms_store *store, ms_stored_challenge *stored, int64_t now);

#endif
