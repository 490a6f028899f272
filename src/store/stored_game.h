/* A game as an item of the cache. */
#ifndef STORE_STORED_GAME_H
#define STORE_STORED_GAME_H

#include "minesweeper/game_store.h"
#include "store/item.h"

struct ms_stored_game {
    ms_item item;
    ms_game *game; /* It may hold moves after the item's version, which are not recorded. */
    ms_deal *deal; /* NULL for an ordinary game. It comes and goes with `game`. */

    /* Under the write lock. */
    int64_t changed_at;    /* Its creation or its last move or, if it is dealt, its loading. */
    int64_t clock_lead_ms; /* How far the times of its moves are ahead of this server's clock. */
};

extern const ms_item_type ms_game_type;

/* Whether the memory for the batch was taken when the game was dealt. That covers every move that
 * opens cells, and as many others as ordinary play needs. The caller holds the write lock. */
bool ms_stored_game_has_memory_for(const ms_stored_game *stored, const ms_batch *batch);

/* Takes `game` over, on failure too. `deal` is copied, or is NULL. NULL for lack of memory. */
ms_stored_game *ms_stored_game_new(const ms_id *id, ms_game *game, const ms_deal *deal);

/* Makes moves on the game that it is given. It may be called twice, and then starts afresh. */
typedef ms_result ms_stored_game_moves(void *context, ms_game *game);

/* Applies moves, and keeps readers waiting only briefly however long they take. A failure may leave
 * some to be rolled back. The caller holds the write lock, and all earlier moves are published. */
ms_result ms_stored_game_apply(ms_stored_game *stored, ms_stored_game_moves *moves, void *context);

/* Takes back the moves that are not published. The caller holds the write lock. */
void ms_stored_game_roll_back(ms_stored_game *stored);

#endif
