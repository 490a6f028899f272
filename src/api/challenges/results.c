/* GET /challenges/{id}/results: the result of each finished game.
 *
 * A result never changes or moves, so the reply is written from the challenge itself, a few rows
 * under each lock. Those that come while it is being sent may or may not be in it. */
#include "api/challenges/challenge_head.h"
#include "api/challenges/handlers.h"
#include "api/challenges/table.h"
#include "api/request/query.h"
#include "minesweeper/system.h"

enum {
    DEFAULT_PAGE_RESULTS = 1000,
    MAX_PAGE_RESULTS = 10000,
    ROWS_A_LOCK = MS_PIECE_SIZE / MS_LONGEST_ROW,
};

enum {
    ENTRY_NUMBER,
    NAME,
    BOARD_NUMBER,
    STATUS,
    OPENED,
    ELAPSED_MS,
    SOLVER_WON,
    WATCH_ID,
    RESIGNED,
    COLUMNS,
};

static const ms_column columns[COLUMNS] = {
    [ENTRY_NUMBER] = {"entry_number", "entry", 5},
    [NAME] = {"name", NULL, 0},
    [BOARD_NUMBER] = {"board_number", "board", 5},
    [STATUS] = {"status", "status", 6},
    [OPENED] = {"opened", "opened", 6},
    [ELAPSED_MS] = {"elapsed_ms", "ms", 11},
    [SOLVER_WON] = {"solver_won", "solver won", 10},
    [WATCH_ID] = {"watch_id", NULL, 0},
    [RESIGNED] = {"resigned", "resigned", 8},
};

typedef struct {
    ms_held_challenge held;
    ms_table table;
    ms_results_cursor cursor;
    int64_t now;
    uint32_t limit;
    uint32_t written;
} results_page;

static void put_result(ms_buffer *out, const results_page *self, const ms_game_result *result) {
    ms_value row[COLUMNS] = {
        [ENTRY_NUMBER] = ms_number_value(result->entry_number),
        [NAME] = ms_label_value(result->name),
        [BOARD_NUMBER] = ms_number_value(result->board_number),
        [STATUS] = ms_word_value(result->won ? "won" : "lost"),
        [OPENED] = ms_number_value(result->opened),
        [ELAPSED_MS] = ms_number_value((uint64_t)result->elapsed_ms),
    };
    if (result->solver != MS_SOLVER_UNKNOWN)
        row[SOLVER_WON] = ms_boolean_value(result->solver == MS_SOLVER_WON);
    if (result->resigned)
        row[RESIGNED] = ms_boolean_value(true);
    char watch_id[MS_ID_TEXT_SIZE];
    ms_held_challenge_watch_id(&self->held, &result->game, watch_id);
    row[WATCH_ID] = ms_word_value(watch_id);
    ms_table_put_row(&self->table, out, row);
}

static ms_flow write_page(void *state, ms_buffer *out) {
    results_page *self = state;
    for (bool more = true; more && self->written < self->limit;) {
        const uint32_t fitting = ms_buffer_fitting(out, MS_LONGEST_ROW);
        const uint32_t left = self->limit - self->written;
        const uint32_t wanted = fitting < left ? fitting : left;
        if (wanted == 0)
            return MS_FLOW_MORE;

        ms_game_result results[ROWS_A_LOCK];
        const ms_challenge *challenge = ms_stored_challenge_lock(self->held.stored);
        const uint32_t count = ms_challenge_results(challenge, self->held.viewer, self->now,
                                                    &self->cursor, wanted, results);
        ms_stored_challenge_unlock(self->held.stored);
        for (uint32_t i = 0; i < count; i++) {
            if (self->written++ > 0)
                ms_table_put_between(&self->table, out);
            put_result(out, self, &results[i]);
        }
        more = count == wanted;
    }
    ms_table_put_end(&self->table, out);
    return MS_FLOW_END;
}

static void close_page(void *state) {
    results_page *self = state;
    ms_held_challenge_release(&self->held);
}

static void answer_results(ms_call *call, ms_held_challenge *held) {
    ms_table_query query;
    uint32_t entry_number = 0;
    if (!ms_table_query_read(call, DEFAULT_PAGE_RESULTS, MAX_PAGE_RESULTS, &query) ||
        !ms_query_number(call, "entry_number", 1, MS_MAX_ENTRANTS, &entry_number))
        return;

    const int64_t now = ms_system_wall_ms();
    const ms_challenge *challenge = ms_stored_challenge_lock(held->stored);
    const bool known = entry_number == 0 || ms_challenge_has_entrant(challenge, entry_number);
    const uint32_t total = ms_challenge_count_results(challenge, held->viewer, now, entry_number);
    const ms_challenge_summary summary = ms_challenge_summarise(challenge, now);
    ms_stored_challenge_unlock(held->stored);
    if (!known) {
        ms_challenge_refuse_entry_number(call, entry_number);
        return;
    }

    ms_response *response = call->response;
    results_page *self = MS_RESPONSE_STATE(response, results_page);
    *self = (results_page){
        .held = ms_held_challenge_take(held),
        .table = {query.format, columns, COLUMNS, 0},
        .cursor = {.entry_number = entry_number, .skip = query.offset},
        .now = now,
        .limit = query.limit,
    };
    call->cost += ms_price(MS_WORK_ROWS, total < query.limit ? total : query.limit);
    ms_table_start_response(&self->table, response, 200, "results");
    if (query.format == MS_TABLE_JSON) {
        ms_put_format(&response->body, "{\"total\":%u,\"results\":", total);
    } else if (query.format == MS_TABLE_TEXT) {
        ms_put_challenge_text(&response->body, &self->held, summary);
        if (!summary.closed && !self->held.viewer.owner &&
            ms_stored_challenge_settings(self->held.stored)->same_boards)
            ms_put(&response->body,
                   "Until it closes, you see only the boards that you have finished.\n");
        ms_table_put_extent(&response->body, query, total);
    }
    ms_table_put_start(&self->table, &response->body);
    ms_response_produce(response, (ms_producer){write_page, close_page, self});
}

void ms_handle_results(ms_call *call) {
    ms_with_challenge(call, answer_results);
}
