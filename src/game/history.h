/* The recorded moves of a game, at a few bytes each.
 *
 * One list holds the cells in the order they opened. The log holds each move as three or fewer
 * numbers of variable length: how long after the last it came, what it was, and how many cells it
 * opened. Most moves are plain reveals, which open just their own cell. The list has that cell, so
 * such a move is only its first number, whose lowest bit says so. The other bits hold the wait
 * plus 1, or 0 for a batched move, which never has a wait. A move that was chosen before the
 * last ones had been seen, and is not batched, is never plain. A bit of its second number says that
 * a byte follows, which counts those moves.
 *
 * The sums are kept at every 64th move, so any move is found by a short scan, never a replay.
 *
 *     log      reveal +5   flag   chord +4   plain
 *     opened   7 8 12 13 14       3 4 5 9    20 */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include "game/cell_list.h"
#include "minesweeper/game.h"

/* What the moves up to some version add up to. */
typedef struct {
    int64_t elapsed_ms;
    uint32_t version;
    uint32_t opened;
    uint32_t flags;
    uint32_t log_size;
    uint32_t seen; /* The version that the last move's player saw. */
} ms_history_sums;

typedef struct {
    ms_history_sums latest;
    ms_history_sums *checkpoints;
    uint8_t *log;
    uint32_t checkpoint_capacity;
    uint32_t log_capacity;
    ms_cell_list opened;
} ms_history;

void ms_history_init(ms_history *history, uint32_t board_cells);
void ms_history_close(ms_history *history);

/* False for lack of memory. `copy` is to be closed in either case. */
bool ms_history_copy(ms_history *copy, const ms_history *history);

/* Makes room for one more move, so that appending it cannot fail. False for lack of memory. */
bool ms_history_reserve(ms_history *history);

/* Records a move. The cells that were added to `opened` since the last move count as this one's.
 * `elapsed_ms` must be at least that of the last move. `seen` is as for ms_game_set_seen. */
void ms_history_append(ms_history *history, ms_move move, ms_mark previous_mark, int64_t elapsed_ms,
                       bool batched, uint32_t seen);

bool ms_history_is_batched(const ms_history *history, uint32_t version);

/* What the first `version` moves add up to. */
ms_history_sums ms_history_sums_at(const ms_history *history, uint32_t version);

/* Returns the move that follows `sums`, and adds it to them. */
ms_move ms_history_next(const ms_history *history, ms_history_sums *sums);

/* `cells` holds `count` of the board's cells from cell `first`, as they are now. Puts their covers
 * back as they were at `version`, in time proportional to what has happened since. */
void ms_history_rewind(const ms_history *history, uint32_t version, uint32_t first, uint32_t count,
                       uint8_t *cells);

/* Forgets all that came after `version`, and gives back the spare room. */
void ms_history_truncate(ms_history *history, uint32_t version);

size_t ms_history_bytes(const ms_history *history);

/* The most that `moves` more moves can add to those bytes. `opens` says that they may open cells.
 */
size_t ms_history_most_growth(const ms_history *history, uint32_t moves, bool opens);

#endif
