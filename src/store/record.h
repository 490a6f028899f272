/* Turns what one request did to a game into a record, which is the bytes that a journal keeps, and
 * plays such a record back. A record holds these fields, and its numbers are little-endian:
 *
 *     u8   bits 0-3, the contents: the sum of 1 (the settings follow), 2 (a layout follows)
 *          and 4 (the client gave that layout); bits 4-7, the record's format less one
 *     i64  the time of the request, in milliseconds since the Unix epoch
 *     the settings, only in a game's first record:
 *          u16 width, u16 height, u32 mines, u8 first_click,
 *          u8 options: the sum of 1 (no_guess), 2 (seeded), 4 (graded), and either 8 (dealt) or
 *          16 (made from a recording), u64 seed,
 *          with option 4, u8 logic,
 *          with option 8, the challenge's id (16 bytes), u32 entry_number, u32 board_number and
 *          u8 hints_allowed,
 *          with option 16, u8 the recording's format as game.h numbers it, u8 mines_moved, and
 *          u32 each for its left, right and double clicks
 *     the layout, only in the record that lays the mines: a bit for each cell, lowest bit first
 *     u32  for each recorded move: cell | action << 20 | mark << 22 | unseen << 24, as game.h
 *          numbers them; a resignation is action 3 with no cell or mark. `unseen` counts the moves
 *          just before it that its player had not seen, and is 0 where the player saw the board
 *          before its batch. With option 16 this one record holds the whole game, to its end, and
 *          each move is followed by a u48: its elapsed_ms * 2, plus 1 if it is batched
 *     u32  check: FNV-1a of the bytes above, continued from the previous record's check
 *
 * A game's records are all in the oldest format that can hold its settings. Format 2 adds option
 * 4, and format 3 adds option 8. Any format may hold `unseen`, which release 1.1.0 always wrote as
 * 0, and refuses as damaged otherwise.
 *
 * Stored games depend on these bytes. An unknown option is refused as damaged, so a game can be
 * given more to keep in the same format: take the next option, 32, and put its fields after those
 * of option 16. A move has no bits left. Any other change needs a new MS_RECORD_FORMAT, and records
 * of every earlier format must still be read. */
#ifndef STORE_RECORD_H
#define STORE_RECORD_H

#include "minesweeper/game_store.h"

/* The newest format. A record of a later one is refused as damaged. */
enum {
    MS_RECORD_FORMAT = 3
};

/* Fills `record` with the moves after `from`, which were all made at the time `at`. If `from` is
 * NULL, it is the game's first record, which holds the game's creation and any moves made with it.
 * Returns the record's bytes, which the caller frees, or NULL for lack of memory. */
uint8_t *ms_record_encode(const ms_game *game, const ms_deal *deal, const ms_journal_position *from,
                          int64_t at, ms_journal_record *record);

/* Plays a record on `*game`, or creates the game from it if `*game` is NULL. A dealt game then also
 * gets `*deal`, which the caller frees, and passes with each later record. `*check` comes in as the
 * previous record's checksum. On success it becomes this record's, and `*at` gets this record's
 * time. It fails with MS_DAMAGED, MS_NOT_BRIEF or MS_NO_MEMORY, and then nothing is changed. */
ms_result ms_record_apply(const uint8_t *bytes, size_t size, ms_game **game, ms_deal **deal,
                          uint32_t *check, int64_t *at);

/* Whether a game's first record is whole, and is that of a dealt game. */
bool ms_record_is_dealt(const uint8_t *bytes, size_t size);

#endif
