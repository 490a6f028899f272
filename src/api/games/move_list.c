/* Writes a run of recorded moves, stopping wherever the buffer is full. */
#include "api/games/move_list.h"

enum {
    LONGEST_HEAD = 256 /* Of a move, with the text before it. */
};

bool ms_write_moves(ms_buffer *out, const ms_game *game, ms_move_list *list,
                    uint32_t last_version) {
    while (list->in_move || list->move.after.version < last_version) {
        if (!list->in_move) {
            if (ms_buffer_fitting(out, LONGEST_HEAD) == 0)
                return false;
            list->put_before(out, list->move.after.version + 1, !list->has_written);
            ms_put_next_move_head(out, game, &list->move);
            list->has_written = true;
        }
        list->in_move = !ms_write_revealed(out, game, &list->move);
        if (list->in_move)
            return false;
        ms_put(out, list->after);
    }
    return true;
}
