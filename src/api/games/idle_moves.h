/* Says why moves changed nothing, which a board alone does not show. */
#ifndef API_IDLE_MOVES_H
#define API_IDLE_MOVES_H

#include "api/reply/buffer.h"
#include "minesweeper/game_store.h"

enum {
    MS_IDLE_LINE_SIZE = 96
};

/* Writes one line, or nothing if each move changed the game. The caller has the game locked. */
void ms_put_idle_moves(ms_buffer *out, const ms_game *game, const ms_batch *batch,
                       const ms_batch_outcome *outcome);

#endif
