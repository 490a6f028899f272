/* The bytes that a journal keeps for one request. Numbers are little-endian.
 *
 *     u8   contents: 1 the settings follow, 2 a layout follows, 4 that layout is a fixed one
 *     i64  the time of the request, in milliseconds since the Unix epoch
 *     settings, in a game's first record:
 *          u16 width, u16 height, u32 mines, u8 first_click, u8 (1 no_guess, 2 seeded), u64 seed
 *     layout, in the record that lays the mines: a bit a cell, lowest bit first
 *     u32  for each recorded move: cell | action << 20 | mark << 22
 *     u32  check: FNV-1a of the bytes above, continued from the previous record's check
 *
 * Stored games depend on this: a change needs a new MS_JOURNAL_FORMAT and a migration. */
#ifndef STORE_RECORD_H
#define STORE_RECORD_H

#include "minesweeper/game.h"
#include "minesweeper/journal.h"

/* Encodes the moves after `from`, all made at `at`; with no `from`, the game's creation and the
 * moves made with it. Returns the bytes, which the caller frees, or NULL for lack of memory. */
uint8_t *ms_record_encode(const ms_game *game, const ms_journal_position *from, int64_t at,
                          ms_journal_record *record);

/* Plays a record that follows `*check` on `*game`, or creates `*game` where that is NULL, and sets
 * `*check` and `*at`. Fails with MS_DAMAGED or MS_NO_MEMORY. */
ms_result ms_record_apply(const uint8_t *bytes, size_t size, ms_game **game, uint32_t *check,
                          int64_t *at);

#endif
