/* The recorded moves of a game. One list holds the cells in the order they opened and each move
 * holds its end in that list, so reading history never replays it:
 *
 *     moves    reveal        flag   chord
 *                   \         /        \
 *     opened   7 8 12 13 14 | 3 4 5 9 | */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include "game/cell_list.h"

#define MS_HISTORY_MAX_ELAPSED_MS ((INT64_C(1) << 38) - 1) /* Over eight years. */

/* Thirteen bytes. Twenty bits count the cells of the largest board. */
typedef struct __attribute__((packed)) {
    uint64_t cell : 20;
    uint64_t opened : 20; /* This and `flags` are the totals after the move. */
    uint64_t flags : 20;
    uint64_t action : 2;
    uint64_t mark : 2;
    uint64_t previous_mark : 2;
    uint64_t elapsed_ms : 38;
} ms_history_move;

typedef struct {
    ms_history_move *moves; /* Version V is moves[V - 1]. */
    uint32_t count;
    uint32_t capacity;
    ms_cell_list opened;
} ms_history;

void ms_history_init(ms_history *history, uint32_t board_cells);
void ms_history_close(ms_history *history);

/* Makes room for one more move, so that recording it cannot fail. False for lack of memory. */
bool ms_history_reserve(ms_history *history);

/* The move that led to `version`; all zeros for version 0. */
ms_history_move ms_history_at(const ms_history *history, uint32_t version);

/* `cells` holds `count` of the board's cells from cell `first`, as they are now. Puts their covers
 * back as they were at `version`, in time proportional to what has happened since. */
void ms_history_rewind(const ms_history *history, uint32_t version, uint32_t first, uint32_t count,
                       uint8_t *cells);

/* Forgets all that came after `version`, and gives back the spare room. */
void ms_history_truncate(ms_history *history, uint32_t version);

size_t ms_history_bytes(const ms_history *history);

#endif
