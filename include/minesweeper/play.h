/* What a client can do with games, with no HTTP or JSON in it. The rules never choose a layout, so
 * this is where mines are laid: when a first reveal needs them, and with no lock held.
 *
 * A no-guess layout takes a search, which can run for a second. A caller that cannot wait passes
 * MS_BRIEF_SEARCH, which is enough for nearly every board of the three standard levels. Where it is
 * not, the caller gets MS_NEEDS_SEARCH, with nothing changed, and can call again from a thread that
 * has the time. A seed gives the same layout either way. */
#ifndef MINESWEEPER_PLAY_H
#define MINESWEEPER_PLAY_H

#include "minesweeper/game_store.h"

typedef enum {
    MS_BRIEF_SEARCH,
    MS_FULL_SEARCH,
} ms_patience;

typedef struct {
    ms_settings settings;
    uint8_t *layout; /* NULL unless the client chose the mines, or the game is dealt. */
    bool has_start;
    uint32_t start;  /* The cell that is revealed as the game is created. */
    const ms_id *id; /* NULL for a random one. */

    /* NULL for an ordinary game. A dealt game has a `start`, and its `layout` was made for that
     * cell by these settings. So it is like any game whose first reveal has laid its mines. */
    const ms_deal *deal;
} ms_new_game;

/* Makes a layout for a first reveal of cell `first`. The caller frees it, on failure too. Fails
 * with MS_NEEDS_SEARCH, MS_NO_GUESS_FAILED or MS_NO_MEMORY. */
ms_result ms_play_make_layout(const ms_settings *settings, uint32_t first, ms_patience patience,
                              uint8_t **layout);

/* Creates a game and makes its first reveal, if it has one. A failure leaves no game behind.
 * Fails as ms_store_create does, or with MS_NEEDS_SEARCH or MS_NO_GUESS_FAILED. */
ms_result ms_play_create(ms_store *store, const ms_new_game *wanted, ms_patience patience,
                         ms_stored_game **stored);

/* Makes a batch of moves, and lays the mines if one of them is the first reveal. Fails as
 * ms_store_play does, or with MS_NEEDS_SEARCH, MS_NO_GUESS_FAILED or MS_CONTENDED.
 *
 * If a dealt game has ended, by these moves or earlier, its challenge has the result before this
 * returns. Where that fails, the result is MS_UNREPORTED, and the moves stand. */
ms_result ms_play_moves(ms_store *store, ms_stored_game *stored, ms_batch batch,
                        ms_patience patience, ms_batch_outcome *outcome);

#endif
