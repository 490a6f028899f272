/* The store's calls for games. store.h has the terms that they all share. */
#ifndef MINESWEEPER_GAME_STORE_H
#define MINESWEEPER_GAME_STORE_H

#include "minesweeper/ignored.h"
#include "minesweeper/store.h"

/* How long after its last move a game in play is safe from being evicted to free memory. */
enum {
    MS_PLAYING_STAYS_MS = 60 * 60 * 1000
};

/* A counted reference to one game. It stays readable after the game is deleted or expires. */
typedef struct ms_stored_game ms_stored_game;

/* What a game keeps of the challenge that dealt it. It lives as long as that does. */
typedef struct {
    ms_id challenge;
    uint32_t entry_number;
    uint32_t board_number;
    bool hints_allowed;
    int64_t kept_until; /* The challenge's, as the game is dealt. It is not stored with the game. */
} ms_deal;

/* Moves to be made all or none, with no other client's in between. */
typedef struct {
    const ms_move *moves;
    size_t count;
    bool conditional; /* Only if the game is at `if_version`. */
    uint64_t if_version;
    const uint32_t *seen; /* Unless this is NULL, repeats are skipped. See ms_resent. */
    uint32_t since;
    const uint8_t *layout; /* NULL, or laid for a first reveal of `layout_cell`. */
    uint32_t layout_cell;
} ms_batch;

typedef struct {
    ms_summary before;
    ms_summary after;
    size_t reached;     /* How many moves were made or skipped. Where one is refused, its index. */
    ms_repeats repeats; /* All 0 unless the batch has `seen`. */
    uint32_t searched;  /* The moves and opened cells among which repeats were looked for. */
    ms_ignored ignored;

    /* These are 0 unless a move was recorded. */
    size_t bytes;    /* The memory that the game holds. */
    int64_t idle_ms; /* How long the game had gone without a move. */
} ms_batch_outcome;

/* What a locked game shows. `game` may hold moves after `version` that are not recorded yet. */
typedef struct {
    const ms_game *game; /* NULL for an idle watcher whose game has been evicted. */
    uint32_t version;
    bool gone;
} ms_view;

/* About how much memory a dealt game takes by its end. */
size_t ms_dealt_game_bytes(ms_grid grid);

/* Takes `game` over, on failure too. It gets a random id if `id` is NULL. `deal` is copied, and is
 * NULL for an ordinary game. Fails with MS_FULL, or with MS_EXISTS where a game has that id. */
ms_result ms_store_create_game(ms_store *store, ms_game *game, const ms_id *id, const ms_deal *deal,
                               ms_stored_game **stored);

/* Fails with MS_NOT_FOUND, or with MS_FULL where the budget has no memory to load the game. */
ms_result ms_store_open_game(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                             ms_stored_game **stored);

/* Takes NULL too. */
void ms_store_release_game(ms_store *store, ms_stored_game *stored);

/* Makes the batch's moves, and stops early if one ends the game. Fails as ms_game_play does, or
 * with MS_OFF_BOARD, MS_VERSION_CONFLICT, MS_FULL or MS_NOT_FOUND. After a refusal by the rules,
 * `outcome` says where the game stands. */
ms_result ms_store_play(ms_store *store, ms_stored_game *stored, const ms_batch *batch, int64_t now,
                        ms_batch_outcome *outcome);

/* Fails with MS_NOT_FOUND or MS_DEALT. The game is not loaded, so a damaged one can be deleted. */
ms_result ms_store_delete_game(ms_store *store, const ms_id *id, int64_t now);

/* Deletes a dealt game that no client has heard of. If that fails, it goes with its challenge. */
void ms_store_withdraw_game(ms_store *store, const ms_id *id, int64_t now);

/* Neither waits on the journal. The caller keeps `watcher`, and one reference to `stored` for it,
 * until it has unwatched. In between it reads the game only through ms_stored_game_lock. */
ms_result ms_store_watch(ms_store *store, ms_stored_game *stored, ms_watcher *watcher);
void ms_store_unwatch(ms_store *store, ms_stored_game *stored, ms_watcher *watcher);

/* These need no lock. */
const ms_id *ms_stored_game_id(const ms_stored_game *stored);
const ms_settings *ms_stored_game_settings(const ms_stored_game *stored);
const ms_deal *ms_stored_game_deal(const ms_stored_game *stored); /* NULL for an ordinary game. */
size_t ms_stored_game_memory(const ms_stored_game *stored);

/* Takes the lock for itself. */
ms_summary ms_stored_game_summary(ms_stored_game *stored, uint32_t version);

/* This lock is never held across a wait on the journal or on a client. */
ms_view ms_stored_game_lock(ms_stored_game *stored);
void ms_stored_game_unlock(ms_stored_game *stored);

/* Says, with the game locked, that the watcher has read every move. Until the next move, it then
 * does not keep the game from being evicted. */
void ms_stored_game_note_idle(ms_stored_game *stored, ms_watcher *watcher);

#endif
