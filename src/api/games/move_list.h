/* A cursor that writes a game's recorded moves one after another, for a page of history or for a
 * stream. It reads them from the game, so however far behind it is, nothing is queued for it. */
#ifndef API_MOVE_LIST_H
#define API_MOVE_LIST_H

#include "api/games/game_json.h"

typedef struct {
    /* The texts before and after each move. The first is told the move's version. */
    void (*put_before)(ms_buffer *out, uint32_t version, bool first);
    const char *after;

    ms_changes move; /* To start, set `move.after` to the version that the reader has. */
    bool in_move;
    bool has_written;
} ms_move_list;

/* Writes the moves up to `last_version`. False while there are more. The game is locked. */
bool ms_write_moves(ms_buffer *out, const ms_game *game, ms_move_list *list, uint32_t last_version);

#endif
