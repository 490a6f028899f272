/* Draws a game for a terminal. */
#include "api/games/game_text.h"

#include "api/reply/board_text.h"

void ms_put_text_head(ms_buffer *out, const ms_game *game, const char *id, ms_summary now,
                      bool compact) {
    const ms_settings *settings = ms_game_settings(game);
    ms_put_board_head(out, (ms_text_view){settings->grid, compact},
                      (ms_text_title){id, now.status, (long long)settings->mines - now.flags});
}

bool ms_write_text_rows(ms_buffer *out, const ms_game *game, ms_changes *changes, bool compact) {
    ms_list *rows = &changes->cells;
    const ms_text_view view = {ms_game_settings(game)->grid, compact};
    const uint32_t count = ms_board_rows_fitting(out, view, rows);
    char symbols[MS_PIECE_SIZE / 2];
    ms_draw_after(game, changes, rows->written * view.grid.width, count * view.grid.width, symbols);
    ms_put_board_rows(out, view, rows, count, symbols);
    return rows->written == view.grid.height;
}
