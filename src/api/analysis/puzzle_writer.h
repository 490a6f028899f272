/* Writes one puzzle, as JSON or for a terminal. */
#ifndef API_PUZZLE_WRITER_H
#define API_PUZZLE_WRITER_H

#include "api/reply/buffer.h"
#include "minesweeper/puzzle.h"

enum {
    MS_LONGEST_PUZZLE = 4 << 10, /* Without its explanation. */
};

/* Opens the puzzle's object, and writes every member but the explanation. */
void ms_put_puzzle_members(ms_buffer *out, const ms_puzzle *puzzle, uint64_t seed, ms_rule rule);

/* Writes the member `prompt` after a comma. It is the whole task, for a reader with no other text.
 */
void ms_put_puzzle_prompt(ms_buffer *out, const ms_puzzle *puzzle);

/* Draws the puzzle with no answer. */
void ms_put_puzzle_text(ms_buffer *out, const ms_puzzle *puzzle, uint64_t seed, bool frontier);

#endif
