/* Writes games, outcomes and recorded moves as JSON, by hand and with no allocation. */
#include "api/games/game_json.h"

#include "api/names.h"
#include "api/replays/recording_json.h"

static void put_member(ms_buffer *out, const char *prefix, uint64_t number) {
    ms_put(out, prefix);
    ms_put_number(out, number);
}

static void put_summary(ms_buffer *out, const ms_summary *summary) {
    ms_put(out, "\"status\":\"");
    ms_put(out, ms_status_names[summary->status]);
    put_member(out, "\",\"version\":", summary->version);
    put_member(out, ",\"flags\":", summary->flags);
    put_member(out, ",\"safe_remaining\":", summary->safe_remaining);
    put_member(out, ",\"elapsed_ms\":", (uint64_t)summary->elapsed_ms);
}

static void put_access(ms_buffer *out, const ms_game_access *access) {
    const ms_deal *deal = access->deal;
    ms_put(out, ",\"watch_id\":\"");
    ms_put(out, access->watch_id);
    ms_put(out, "\"");
    ms_put(out, access->read_only ? ",\"read_only\":true" : ",\"read_only\":false");
    ms_put(out,
           !deal || deal->hints_allowed ? ",\"hints_allowed\":true" : ",\"hints_allowed\":false");
    if (deal)
        put_member(out, ",\"board_number\":", deal->board_number);
}

void ms_put_settings(ms_buffer *out, const ms_settings *settings) {
    ms_put_format(
        out, "\"width\":%u,\"height\":%u,\"mines\":%u,\"first_click\":\"%s\",\"no_guess\":%s",
        settings->grid.width, settings->grid.height, settings->mines,
        ms_first_click_names[settings->first_click], settings->no_guess ? "true" : "false");
    if (settings->logic != MS_LOGIC_NONE)
        ms_put_format(out, ",\"logic\":\"%s\"", ms_logic_names[settings->logic - MS_LOGIC_EASY]);
}

void ms_put_game_head(ms_buffer *out, const ms_game *game, const ms_game_access *access,
                      ms_summary now) {
    ms_put(out, "{\"id\":\"");
    ms_put(out, access->id);
    ms_put(out, "\",");
    ms_put_settings(out, ms_game_settings(game));
    ms_put(out, ",");
    put_summary(out, &now);

    ms_put(out, ",\"created_at\":\"");
    ms_put_time(out, ms_game_created_at(game));
    ms_put(out, "\"");
    put_access(out, access);
    if (ms_game_recording(game))
        ms_put_recording(out, ms_game_recording(game));
}

void ms_put_outcome_head(ms_buffer *out, const ms_changes *changes) {
    ms_put(out, "{");
    put_summary(out, &changes->after);
    put_member(out, ",\"previous_version\":", changes->before.version);
}

void ms_put_repeats(ms_buffer *out, const ms_batch_outcome *outcome) {
    const ms_repeats *repeats = &outcome->repeats;
    const bool played = outcome->reached > repeats->count;
    ms_version_range own = repeats->own;
    ms_version_range_extend(&own, outcome->before.version, outcome->after.version);
    put_member(out, ",\"skipped\":", repeats->count);
    put_member(out, ",\"next_since\":", played ? outcome->after.version : repeats->next_since);
    put_member(out, ",\"own_from\":", own.from);
    put_member(out, ",\"own_to\":", own.to);
}

void ms_put_move(ms_buffer *out, ms_grid grid, ms_move move) {
    if (move.action == MS_ACTION_RESIGN) {
        ms_put(out, "{");
    } else {
        ms_put_point(out, ms_grid_point(grid, move.cell));
        ms_put(out, ",");
    }
    ms_put(out, "\"action\":\"");
    ms_put(out, ms_action_names[move.action]);
    if (move.action == MS_ACTION_FLAG) {
        ms_put(out, "\",\"mark\":\"");
        ms_put(out, ms_mark_names[move.mark]);
    }
    ms_put(out, "\"");
}

void ms_put_next_move_head(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    const ms_summary before = changes->after;
    *changes = (ms_changes){.before = before, .after = ms_game_summary(game, before.version + 1)};
    ms_put_move(out, ms_game_settings(game)->grid, ms_game_move(game, changes->after.version));
    ms_put(out, ",");
    put_summary(out, &changes->after);
}

/* It works on a copy of the buffer's pointers, which the compiler can then keep in registers. */
static void put_cells(ms_buffer *buffer, const ms_opened_cell *cells, uint32_t count, bool first) {
    ms_buffer out = *buffer;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 || !first)
            ms_put(&out, ",");
        ms_put_point(&out, cells[i].at);
        ms_put(&out, ",\"adjacent\":");
        ms_put_char(&out, (char)('0' + cells[i].adjacent));
        if (cells[i].mine)
            ms_put(&out, ",\"mine\":true");
        ms_put(&out, "}");
    }
    *buffer = out;
}

static bool write_opened_cells(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    enum {
        LONGEST = sizeof ",{\"x\":999,\"y\":999,\"adjacent\":8,\"mine\":true}",
        AT_ONCE = 256,
    };
    ms_list *list = &changes->cells;
    const uint32_t total = changes->after.opened - changes->before.opened;
    ms_list_open(list, out, ",\"revealed\":[");
    while (list->written < total) {
        const uint32_t fitting = ms_list_next_count(list, out, total, LONGEST);
        const uint32_t count = fitting < AT_ONCE ? fitting : AT_ONCE;
        if (count == 0)
            return false;
        ms_opened_cell cells[AT_ONCE];
        ms_game_opened(game, changes->before.opened + list->written, count, cells);
        put_cells(out, cells, count, list->written == 0);
        list->written += count;
    }
    return ms_list_close(list, out, "]");
}

void ms_draw_after(const ms_game *game, const ms_changes *changes, uint32_t first, uint32_t count,
                   char *symbols) {
    if (changes->board)
        memcpy(symbols, &changes->board[first - changes->board_from], count);
    else
        ms_game_draw(game, changes->after.version, first, count, symbols);
}

typedef void row_source(const ms_game *game, const ms_changes *changes, uint32_t first,
                        uint32_t count, char *symbols);

/* The rows that fit are drawn in one call, since drawing an earlier version of the board costs as
 * much for one row as for many. */
static bool write_rows(ms_buffer *out, ms_list *list, const ms_game *game,
                       const ms_changes *changes, row_source *draw) {
    const ms_grid grid = ms_game_settings(game)->grid;
    char symbols[MS_PIECE_SIZE];
    const uint32_t rows = ms_list_next_count(list, out, grid.height, grid.width + sizeof "\"\",");
    if (rows > 0)
        draw(game, changes, list->written * grid.width, rows * grid.width, symbols);
    for (size_t row = 0; row < rows; row++) {
        ms_put(out, list->written++ > 0 ? ",\"" : "\"");
        ms_put_bytes(out, &symbols[row * grid.width], grid.width);
        ms_put(out, "\"");
    }
    return list->written == grid.height && ms_list_close(list, out, "]");
}

static void draw_layout(const ms_game *game, const ms_changes *changes, uint32_t first,
                        uint32_t count, char *symbols) {
    (void)changes;
    ms_game_layout(game, first, count, (uint8_t *)symbols);
    for (uint32_t i = 0; i < count; i++)
        symbols[i] = symbols[i] ? 'X' : '.';
}

bool ms_write_layout(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    ms_list_open(&changes->layout, out, ",\"layout\":[");
    return write_rows(out, &changes->layout, game, changes, draw_layout);
}

/* Closes the object. A game that has ended shows its mines and its statistics first. */
static bool write_ending(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    if (ms_status_ended(changes->after.status)) {
        if (!ms_write_layout(out, game, changes))
            return false;
        const ms_stats stats = ms_game_stats(game);
        ms_put_format(out, ",\"stats\":{\"bbbv\":%u,\"bbbv_solved\":%u,\"openings\":%u}",
                      stats.bbbv, stats.bbbv_solved, stats.openings);
        ms_put(out, changes->after.resigned ? ",\"resigned\":true" : "");
    }
    ms_put(out, "}");
    return true;
}

bool ms_write_board(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    ms_list_open(&changes->rows, out, ",\"board\":[");
    return write_rows(out, &changes->rows, game, changes, ms_draw_after) &&
           write_ending(out, game, changes);
}

bool ms_write_revealed(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    return write_opened_cells(out, game, changes) && write_ending(out, game, changes);
}

bool ms_write_revealed_and_board(ms_buffer *out, const ms_game *game, ms_changes *changes) {
    return write_opened_cells(out, game, changes) && ms_write_board(out, game, changes);
}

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
