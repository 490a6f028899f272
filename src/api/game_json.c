#include "api/game_json.h"

#include <time.h>

#include "api/names.h"

static void put_member(ms_response *response, const char *prefix, uint64_t number) {
    ms_put(response, prefix);
    ms_put_number(response, number);
}

static void put_summary(ms_response *response) {
    const ms_summary *after = &response->after;
    ms_put(response, "\"status\":\"");
    ms_put(response, ms_status_names[after->status]);
    put_member(response, "\",\"version\":", after->version);
    put_member(response, ",\"flags\":", after->flags);
    put_member(response, ",\"safe_remaining\":", after->safe_remaining);
    put_member(response, ",\"elapsed_ms\":", (uint64_t)after->elapsed_ms);
}

static inline char *copy_coordinate(char *out, uint32_t value) {
    if (value >= 100)
        *out++ = (char)('0' + value / 100);
    if (value >= 10)
        *out++ = (char)('0' + value / 10 % 10);
    *out++ = (char)('0' + value % 10);
    return out;
}

static inline char *copy_point(char *out, ms_point at) {
    out = copy_coordinate(ms_copy_text(out, "{\"x\":"), at.x);
    return copy_coordinate(ms_copy_text(out, ",\"y\":"), at.y);
}

void ms_put_point(ms_response *response, ms_point at) {
    response->size = (size_t)(copy_point(&response->piece[response->size], at) - response->piece);
}

ms_step_result ms_write_revealed(ms_response *response) {
    enum {
        LONGEST = sizeof ",{\"x\":999,\"y\":999,\"adjacent\":8,\"mine\":true}"
    };
    const uint32_t total = response->after.opened - response->before.opened;
    if (response->cursor == 0)
        ms_put(response, ",\"revealed\":[");

    while (response->cursor < total) {
        ms_opened_cell cells[MS_PIECE_SIZE / LONGEST];
        const uint32_t fitting = (uint32_t)(ms_response_room(response) / LONGEST);
        const uint32_t count =
            fitting < total - response->cursor ? fitting : total - response->cursor;
        if (count == 0)
            return MS_STEP_FULL;
        ms_game_opened(response->view.game, response->before.opened + response->cursor, count,
                       cells);

        char *out = &response->piece[response->size];
        for (uint32_t i = 0; i < count; i++) {
            out = ms_copy_text(copy_point(out, cells[i].at), ",\"adjacent\":");
            *out++ = (char)('0' + cells[i].adjacent);
            out = cells[i].mine ? ms_copy_text(out, ",\"mine\":true},") : ms_copy_text(out, "},");
        }
        response->size = (size_t)(out - response->piece);
        response->cursor += count;
    }
    response->size -= total > 0; /* The last comma. */
    ms_put(response, "]");
    return MS_STEP_DONE;
}

typedef void row_source(const ms_response *response, uint32_t first, uint32_t count, char *out);

/* Writes as many rows as fit. They are drawn in one call, since drawing an earlier version costs
 * as much for one row as for many. */
static ms_step_result write_rows(ms_response *response, const char *opening, row_source *draw) {
    const ms_grid grid = ms_entry_settings(response->entry)->grid;
    if (response->cursor == 0)
        ms_put(response, opening);

    const uint32_t left = grid.height - response->cursor;
    const uint32_t fitting = (uint32_t)(ms_response_room(response) / (grid.width + 3));
    const uint32_t rows = fitting < left ? fitting : left;
    char symbols[MS_PIECE_SIZE];
    draw(response, response->cursor * grid.width, rows * grid.width, symbols);

    char *out = &response->piece[response->size];
    for (size_t row = 0; row < rows; row++) {
        out = mempcpy(ms_copy_text(out, "\""), &symbols[row * grid.width], grid.width);
        out = ms_copy_text(out, row + 1 == left ? "\"]" : "\",");
    }
    response->size = (size_t)(out - response->piece);
    response->cursor += rows;
    return rows == left ? MS_STEP_DONE : MS_STEP_FULL;
}

static void draw_board(const ms_response *response, uint32_t first, uint32_t count, char *out) {
    ms_game_draw(response->view.game, response->after.version, first, count, out);
}

static void draw_layout(const ms_response *response, uint32_t first, uint32_t count, char *out) {
    ms_game_layout(response->view.game, first, count, (uint8_t *)out);
    for (uint32_t i = 0; i < count; i++)
        out[i] = out[i] ? 'X' : '.';
}

static ms_step_result write_board(ms_response *response) {
    return write_rows(response, ",\"board\":[", draw_board);
}

ms_step_result ms_write_layout(ms_response *response) {
    if (!ms_status_ended(response->after.status))
        return MS_STEP_DONE;
    return write_rows(response, ",\"layout\":[", draw_layout);
}

ms_step_result ms_write_close(ms_response *response) {
    if (ms_status_ended(response->after.status)) {
        const ms_stats stats = ms_game_stats(response->view.game);
        ms_put_format(response, ",\"stats\":{\"bbbv\":%u,\"openings\":%u}", stats.bbbv,
                      stats.openings);
    }
    ms_put(response, "}");
    return MS_STEP_DONE;
}

ms_step_result ms_write_newline(ms_response *response) {
    ms_put(response, "\n");
    return MS_STEP_DONE;
}

static ms_step_result write_game_head(ms_response *response) {
    const ms_settings *settings = ms_entry_settings(response->entry);
    char id[MS_ID_LENGTH + 1];
    ms_id_format(ms_entry_id(response->entry), id);
    ms_put_format(response,
                  "{\"id\":\"%s\",\"width\":%u,\"height\":%u,\"mines\":%u,\"first_click\":\"%s\","
                  "\"no_guess\":%s,",
                  id, settings->grid.width, settings->grid.height, settings->mines,
                  ms_first_click_names[settings->first_click],
                  settings->no_guess ? "true" : "false");
    put_summary(response);

    const int64_t created_at = ms_game_created_at(response->view.game);
    const time_t seconds = created_at / 1000;
    struct tm utc;
    char stamp[32];
    (void)strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &utc));
    ms_put_format(response, ",\"created_at\":\"%s.%03dZ\"", stamp, (int)(created_at % 1000));
    return MS_STEP_DONE;
}

static ms_step_result write_outcome_head(ms_response *response) {
    ms_put(response, "{");
    put_summary(response);
    put_member(response, ",\"previous_version\":", response->before.version);
    return MS_STEP_DONE;
}

static ms_step_result write_applied(ms_response *response) {
    put_member(response, ",\"applied\":", response->applied);
    return MS_STEP_DONE;
}

ms_step_result ms_write_move_head(ms_response *response) {
    const ms_game *game = response->view.game;
    response->before = response->after;
    response->after = ms_game_summary(game, response->before.version + 1);

    const ms_move move = ms_game_move(game, response->after.version);
    ms_put_point(response, ms_grid_point(ms_game_settings(game)->grid, move.cell));
    ms_put(response, ",\"action\":\"");
    ms_put(response, ms_action_names[move.action]);
    if (move.action == MS_ACTION_FLAG) {
        ms_put(response, "\",\"mark\":\"");
        ms_put(response, ms_mark_names[move.mark]);
    }
    ms_put(response, "\",");
    put_summary(response);
    return MS_STEP_DONE;
}

ms_step *const ms_game_steps[] = {
    write_game_head, write_board, ms_write_layout, ms_write_close, ms_write_newline, NULL,
};
ms_step *const ms_outcome_steps[] = {
    write_outcome_head,
    MS_CHANGES_STEPS,
    ms_write_newline,
    NULL,
};
ms_step *const ms_batch_outcome_steps[] = {
    write_outcome_head, write_applied, MS_CHANGES_STEPS, ms_write_newline, NULL,
};
