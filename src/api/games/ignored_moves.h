/* Says which moves changed nothing and why, which a board alone does not show. */
#ifndef API_IGNORED_MOVES_H
#define API_IGNORED_MOVES_H

#include "api/reply/buffer.h"
#include "minesweeper/ignored.h"

enum {
    MS_LONGEST_IGNORED_TEXT = 96 * (MS_MAX_LISTED_IGNORED + 1)
};

/* Both write nothing where every move changed the game. The first writes the member `ignored`,
 * after a comma. The second writes lines of text about a batch of `move_count` moves. */
void ms_put_ignored_json(ms_buffer *out, const ms_ignored *ignored);
void ms_put_ignored_text(ms_buffer *out, const ms_ignored *ignored, ms_grid grid,
                         size_t move_count);

#endif
