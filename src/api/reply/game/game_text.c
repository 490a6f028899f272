/* Draws a game for a terminal. */
#include "api/reply/game/game_text.h"

#include "api/names.h"

/* The number of digits in the last of `count` labels that start at 0. */
static int label_width(uint32_t count) {
    return 1 + (count > 10) + (count > 100);
}

void ms_put_text_head(ms_buffer *out, const ms_game *game, const ms_id *id, ms_summary now) {
    const ms_settings *settings = ms_game_settings(game);
    char id_text[MS_ID_LENGTH + 1];
    ms_id_format(id, id_text);
    ms_put_format(out, "game %s  %s  mines left: %lld\n", id_text, ms_status_names[now.status],
                  (long long)settings->mines - now.flags);

    ms_put_format(out, "%*s", label_width(settings->grid.height), "");
    for (uint32_t x = 0; x < settings->grid.width; x++)
        ms_put_format(out, " %*u", label_width(settings->grid.width), x);
    ms_put(out, "\n");
}

/* Each cell stands under the last digit of its column's label, and a 0 is left blank. */
static void put_row(ms_buffer *out, const char *symbols, uint32_t width, size_t pitch) {
    char line[MS_MAX_SIDE * sizeof "999"];
    memset(line, ' ', pitch * width);
    for (size_t x = 0; x < width; x++) {
        if (symbols[x] != '0')
            line[pitch * (x + 1) - 1] = symbols[x];
    }
    ms_put_bytes(out, line, pitch * width);
    ms_put(out, "\n");
}

bool ms_write_text_rows(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    ms_list *list = &changes->cells;
    const ms_grid grid = ms_game_settings(game)->grid;
    const size_t pitch = (size_t)label_width(grid.width) + 1;
    const uint32_t rows =
        ms_list_next_count(list, out, grid.height, pitch * grid.width + sizeof "999\n");
    char symbols[MS_PIECE_SIZE / 2];
    ms_draw_after(game, changes, list->written * grid.width, rows * grid.width, symbols);
    for (size_t row = 0; row < rows; row++) {
        ms_put_format(out, "%*u", label_width(grid.height), list->written++);
        put_row(out, &symbols[row * grid.width], grid.width, pitch);
    }
    return list->written == grid.height;
}
