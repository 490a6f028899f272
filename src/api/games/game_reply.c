/* The producer behind the replies that show one game, as JSON or as text. */
#include "api/games/game_reply.h"

#include <stdlib.h>

#include "api/games/frontier.h"
#include "api/games/game_json.h"
#include "api/games/held_game.h"
#include "api/games/ignored_moves.h"
#include "api/limits/reply_memory.h"
#include "api/reply/board_text.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/query.h"

/* Going through this many changes costs about as much as drawing a piece of a board. */
enum {
    FEW_CHANGES = 4096
};

typedef struct {
    ms_api *api;
    const ms_client *client;
    ms_held_game held;
    bool (*write_json)(ms_buffer *out, const ms_game *game, ms_changes *changes); /* Or NULL. */
    bool shows_board;
    ms_changes changes;
    ms_reply_memory memory; /* Counts `changes.board`, which the reply owns. */

    /* For text alone. */
    ms_text_view view;
    ms_list frontier;
    char *footer;  /* NULL, or text that follows the board. The reply owns it. */
    bool of_moves; /* It answers moves, and ends with notes on them. */
    size_t move_count;
    ms_ignored ignored;
} game_reply;

/* Drawing any part of an earlier board goes through all that has happened since. So the board is
 * drawn once from cell `first` on, and kept, where a piece at a time would repeat that work up to
 * hundreds of times. The caller has reserved the memory. False for lack of memory. */
static bool keep_board(game_reply *self, const ms_game *game, uint32_t first) {
    const uint32_t count = ms_grid_cells(ms_game_settings(game)->grid) - first;
    ms_changes *changes = &self->changes;
    changes->board = malloc(count);
    changes->board_from = first;
    if (changes->board)
        ms_game_draw(game, changes->after.version, first, count, changes->board);
    return changes->board != NULL;
}

/* The board that a reply shows becomes an earlier one if play goes on while it is sent. Keeping it
 * only saves time, so where there is no memory for it the reply goes on without. */
static void keep_board_if_left_behind(game_reply *self, const ms_game *game) {
    const ms_changes *changes = &self->changes;
    const ms_grid grid = ms_game_settings(game)->grid;
    const uint32_t first = self->view.frontier ? 0 : changes->rows.written * grid.width;
    const uint32_t count = ms_grid_cells(grid) - first;
    if (changes->board || count <= MS_PIECE_SIZE ||
        ms_game_changes_since(game, changes->after.version) <= FEW_CHANGES)
        return;
    if (ms_reply_memory_try(self->api, self->client, count, &self->memory) &&
        !keep_board(self, game, first))
        ms_reply_memory_release(&self->memory);
}

/* The line of status and the numbers of the columns. They fit in an empty buffer. */
static void put_text_head(ms_buffer *out, const ms_game *game, const char *id, ms_summary now,
                          ms_text_view view) {
    const ms_settings *settings = ms_game_settings(game);
    ms_put_board_head(out, view,
                      (ms_text_title){id, now.status, (long long)settings->mines - now.flags});
}

/* False while there are more rows to write. */
static bool write_text_rows(ms_buffer *out, const ms_game *game, ms_changes *changes,
                            ms_text_view view) {
    ms_list *rows = &changes->rows;
    const uint32_t count = ms_board_rows_fitting(out, view, rows);
    if (count == 0)
        return rows->written == view.grid.height;
    char symbols[MS_PIECE_SIZE / 2];
    ms_draw_after(game, changes, rows->written * view.grid.width, count * view.grid.width, symbols);
    ms_put_board_rows(out, view, rows, count, symbols);
    return rows->written == view.grid.height;
}

static bool write_notes(ms_buffer *out, const game_reply *self) {
    if (self->ignored.count > 0 && ms_buffer_fitting(out, MS_LONGEST_IGNORED_TEXT) == 0)
        return false;
    if (self->footer && ms_buffer_fitting(out, strlen(self->footer) + 1) == 0)
        return false;
    ms_put(out, self->footer ? self->footer : "");
    if (self->of_moves && self->move_count == 0)
        ms_put(out, "Nothing changed: the batch has no moves.\n");
    ms_put_ignored_text(out, &self->ignored, self->view.grid, self->move_count);
    return true;
}

/* Only a game in play has a frontier. */
static bool write_text(ms_buffer *out, const ms_game *game, game_reply *self) {
    const bool lists = self->view.frontier && self->changes.after.status == MS_STATUS_PLAYING;
    return write_text_rows(out, game, &self->changes, self->view) &&
           (!lists || ms_write_frontier(out, game, &self->changes, &self->frontier)) &&
           write_notes(out, self);
}

static ms_flow write_reply(void *state, ms_buffer *out) {
    game_reply *self = state;
    const ms_game *game = ms_stored_game_lock(self->held.stored).game;
    if (self->shows_board)
        keep_board_if_left_behind(self, game);
    const bool finished = self->write_json ? self->write_json(out, game, &self->changes)
                                           : write_text(out, game, self);
    ms_stored_game_unlock(self->held.stored);
    if (finished && self->write_json)
        ms_put(out, "\n");
    return finished ? MS_FLOW_END : MS_FLOW_MORE;
}

static void close_reply(void *state) {
    game_reply *self = state;
    ms_held_game_release(&self->held);
    free(self->footer);
    free(self->changes.board);
    ms_reply_memory_release(&self->memory);
}

static game_reply *start_reply(ms_call *call, unsigned status, ms_format format) {
    ms_response *response = call->response;
    game_reply *self = MS_RESPONSE_STATE(response, game_reply);
    *self = (game_reply){
        .api = call->api, .client = &call->request->client, .held = ms_call_take_game(call)};
    ms_response_start(response, status,
                      format == MS_FORMAT_TEXT ? MS_TEXT_TYPE : "application/json");
    ms_response_produce(response, (ms_producer){write_reply, close_reply, self});
    return self;
}

/* Text shows no watch id, so a move that is answered as text does not wait for one to be sealed. */
static ms_game_access access_of(const ms_call *call, ms_format format) {
    ms_game_access access = {.read_only = call->grant.right == MS_RIGHT_WATCH,
                             .deal = ms_stored_game_deal(call->game)};
    ms_call_name_game(call, access.id);
    const ms_grant watch = {.right = MS_RIGHT_WATCH, .id = *ms_stored_game_id(call->game)};
    if (format == MS_FORMAT_JSON)
        ms_grant_format(call->api->store, &watch, access.watch_id);
    return access;
}

static game_reply *answer_board(ms_call *call, unsigned status, ms_format format,
                                ms_summary shown) {
    const ms_game_access access = access_of(call, format);
    const ms_grid grid = ms_call_game_grid(call);
    game_reply *self = start_reply(call, status, format);
    self->changes.after = shown;
    self->shows_board = true;
    self->write_json = format == MS_FORMAT_TEXT ? NULL : ms_write_board;
    if (format == MS_FORMAT_TEXT)
        self->view = ms_format_text_view(call, grid);

    ms_stored_game *stored = self->held.stored;
    const ms_game *game = ms_stored_game_lock(stored).game;
    if (format == MS_FORMAT_TEXT)
        put_text_head(&call->response->body, game, access.id, shown, self->view);
    else
        ms_put_game_head(&call->response->body, game, &access, shown);
    ms_stored_game_unlock(stored);
    return self;
}

void ms_answer_game(ms_call *call, unsigned status, ms_format format) {
    answer_board(call, status, format, ms_call_game_summary(call));
}

void ms_answer_game_with_footer(ms_call *call, unsigned status, ms_format format, char *footer) {
    answer_board(call, status, format, ms_call_game_summary(call))->footer = footer;
}

void ms_answer_earlier_game(ms_call *call, ms_format format, uint32_t version) {
    const ms_grid grid = ms_call_game_grid(call);
    if (!ms_call_require_board(call, grid))
        return;
    game_reply *self = answer_board(call, 200, format, ms_stored_game_summary(call->game, version));
    if (!ms_reply_memory_reserve(call, ms_grid_cells(grid), &self->memory))
        return;
    ms_stored_game *stored = self->held.stored;
    const bool kept = keep_board(self, ms_stored_game_lock(stored).game, 0);
    ms_stored_game_unlock(stored);
    if (!kept)
        ms_problem_no_memory(call->response);
}

void ms_answer_outcome(ms_call *call, ms_format format, const ms_batch *batch,
                       const ms_batch_outcome *outcome, bool says_applied) {
    game_reply *self = format == MS_FORMAT_TEXT ? answer_board(call, 200, format, outcome->after)
                                                : start_reply(call, 200, format);
    self->of_moves = true;
    self->move_count = batch->count;
    self->ignored = outcome->ignored;
    if (format == MS_FORMAT_TEXT)
        return;
    self->changes = (ms_changes){.before = outcome->before, .after = outcome->after};
    self->shows_board = ms_query_is_true(call, "board");
    self->write_json = self->shows_board ? ms_write_revealed_and_board : ms_write_revealed;

    ms_buffer *out = &call->response->body;
    ms_put_outcome_head(out, &self->changes);
    if (says_applied) {
        ms_put(out, ",\"applied\":");
        ms_put_number(out, outcome->reached);
    }
    if (batch->seen)
        ms_put_repeats(out, outcome);
    ms_put_ignored_json(out, &outcome->ignored);
}

const ms_id *ms_answer_again_as_text(ms_call *call) {
    game_reply *self = MS_RESPONSE_STATE(call->response, game_reply);
    ms_stored_game *stored = self->held.stored;
    const ms_grid grid = ms_stored_game_settings(stored)->grid;
    if (!self->shows_board)
        call->cost += ms_price(MS_WORK_SENT_CELLS, ms_grid_cells(grid));
    free(self->changes.board); /* It may lack the rows that the JSON had written by then. */
    ms_reply_memory_release(&self->memory);
    self->changes = (ms_changes){.after = self->changes.after};
    self->shows_board = true;
    self->write_json = NULL;
    self->view = ms_format_text_view(call, grid);

    char own_id[MS_ID_TEXT_SIZE];
    ms_id_format(ms_stored_game_id(stored), own_id);
    const char *id = call->grant.right == MS_RIGHT_WATCH ? call->watch_id : own_id;
    put_text_head(&call->response->body, ms_stored_game_lock(stored).game, id, self->changes.after,
                  self->view);
    ms_stored_game_unlock(stored);
    return ms_stored_game_id(stored);
}
