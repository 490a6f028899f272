/* GET /games/{id}/review: a page of the coach's verdicts on the moves of a game that has ended. */
#include <stdlib.h>

#include "api/analysis/analysis_json.h"
#include "api/analysis/handlers.h"
#include "api/analysis/review_text.h"
#include "api/games/held_game.h"
#include "api/limits/reply_memory.h"
#include "api/names.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/format.h"
#include "api/request/query.h"

enum {
    DEFAULT_PAGE_MOVES = 1000,
    MAX_PAGE_MOVES = 10000,
    PAGE_STEPS = 400000000,
    LONGEST_MOVE = 400,
};

static const char *const verdict_names[] = {
    [MS_MOVE_SAFE] = "safe",
    [MS_MOVE_FORCED_GUESS] = "forced_guess",
    [MS_MOVE_NEEDLESS_GUESS] = "needless_guess",
    [MS_MOVE_KNOWN_MINE] = "known_mine",
};

typedef struct {
    ms_reply_memory memory;
    ms_format format;
    ms_grid grid;
    ms_judgement *moves;
    uint32_t count;
    ms_list list;
} review_page;

static void put_move(ms_buffer *out, ms_grid grid, const ms_judgement *move) {
    const ms_point at = ms_grid_point(grid, move->move.cell);
    ms_put_format(out,
                  "{\"version\":%u,\"action\":\"%s\",\"x\":%u,\"y\":%u,\"verdict\":\"%s\","
                  "\"mine_probability\":",
                  move->version, ms_action_names[move->move.action], at.x, at.y,
                  verdict_names[move->verdict]);
    ms_put_probability(out, move->mine_probability);
    ms_put(out, ",\"think_ms\":");
    ms_put_number(out, (uint64_t)move->think_ms);
    if (move->seen_version + 1 < move->version)
        ms_put_format(out, ",\"seen_version\":%u", move->seen_version);
    if (move->verdict != MS_MOVE_SAFE)
        ms_put_best(out, grid, &move->best);
    ms_put(out, move->exact ? "}" : ",\"exact\":false}");
}

static ms_flow write_page(void *state, ms_buffer *out) {
    review_page *self = state;
    for (; self->list.written < self->count; self->list.written++) {
        if (ms_buffer_fitting(out, LONGEST_MOVE) == 0)
            return MS_FLOW_MORE;
        const ms_judgement *move = &self->moves[self->list.written];
        if (self->format == MS_FORMAT_TEXT) {
            ms_put_review_row(out, self->grid, move);
        } else {
            ms_put(out, self->list.written > 0 ? "," : "");
            put_move(out, self->grid, move);
        }
    }
    ms_put(out, self->format == MS_FORMAT_TEXT ? "" : "]}\n");
    return MS_FLOW_END;
}

static void close_page(void *state) {
    review_page *self = state;
    free(self->moves);
    ms_reply_memory_release(&self->memory);
}

static void add_up(ms_review_totals *totals, const ms_judgement *move) {
    totals->counts[move->verdict]++;
    totals->survival *= 1 - move->mine_probability;
    totals->exact &= move->exact;
    if (move->verdict != MS_MOVE_SAFE)
        totals->last_unsafe = *move;
}

/* Writes all that comes before the first move. */
static void put_head(ms_buffer *out, const ms_review_totals *totals) {
    ms_put_format(out, "{\"version\":%u,\"next_since\":%u,\"exact\":%s,", totals->end.version,
                  totals->next_since, totals->exact ? "true" : "false");
    ms_put(out, totals->mines_moved ? "\"mines_moved\":true," : "");
    if (totals->zini > 0)
        ms_put_format(out, "\"zini\":%u,", totals->zini);
    ms_put(out, "\"totals\":{");
    for (unsigned verdict = 0; verdict < MS_MOVE_VERDICT_COUNT; verdict++)
        ms_put_format(out, "\"%s\":%u,", verdict_names[verdict], totals->counts[verdict]);
    ms_put(out, "\"survival\":");
    ms_put_probability(out, totals->survival);
    ms_put(out, "},\"moves\":[");
}

/* Judges the moves after `totals->since`, and fills in the rest of the totals. A page ends with the
 * game, with `limit` verdicts, or with the move that passes PAGE_STEPS. */
static ms_result judge_moves(ms_stored_game *stored, uint32_t limit, review_page *self,
                             ms_review_totals *totals) {
    ms_reviewer reviewer;
    ms_result result = ms_reviewer_open(&reviewer, ms_stored_game_lock(stored).game, totals->since);
    ms_stored_game_unlock(stored);
    while (result == MS_OK && reviewer.version < totals->end.version && self->count < limit &&
           reviewer.steps < PAGE_STEPS) {
        const bool clicks = ms_reviewer_read(&reviewer, ms_stored_game_lock(stored).game);
        ms_stored_game_unlock(stored);
        if (clicks)
            result = ms_reviewer_judge(&reviewer, &self->moves[self->count]);
        if (clicks && result == MS_OK)
            add_up(totals, &self->moves[self->count++]);
    }
    totals->next_since = reviewer.version;
    ms_reviewer_close(&reviewer);
    return result;
}

static ms_result find_zini(ms_stored_game *stored, ms_grid grid, uint32_t *zini) {
    uint8_t layout[MS_MAX_ZINI_CELLS];
    if (ms_grid_cells(grid) > MS_MAX_ZINI_CELLS)
        return MS_OK;
    ms_game_layout(ms_stored_game_lock(stored).game, 0, ms_grid_cells(grid), layout);
    ms_stored_game_unlock(stored);
    return ms_coach_zini(grid, layout, zini);
}

static bool did_mines_move(ms_stored_game *stored) {
    const ms_recording *recording = ms_game_recording(ms_stored_game_lock(stored).game);
    const bool moved = recording && recording->mines_moved;
    ms_stored_game_unlock(stored);
    return moved;
}

void ms_handle_review(ms_call *call) {
    if (!ms_call_open_game(call, MS_TO_READ))
        return;
    const ms_summary end = ms_call_game_summary(call);
    uint32_t version = 0;
    uint32_t limit = DEFAULT_PAGE_MOVES;
    ms_format format;
    if (!ms_format_read_query(call, &format) ||
        !ms_query_number(call, "since", 0, end.version, &version) ||
        !ms_query_number(call, "limit", 1, MAX_PAGE_MOVES, &limit))
        return;
    if (!ms_status_ended(end.status)) {
        ms_problem_game_not_over(call->response, end);
        return;
    }
    if (!ms_call_require_lane(call, MS_LANE_SOLVER))
        return;

    /* The producer is set first, so that a problem closes it and gives back what it holds. */
    ms_response *response = call->response;
    review_page *self = MS_RESPONSE_STATE(response, review_page);
    *self = (review_page){.format = format, .grid = ms_call_game_grid(call)};
    ms_response_produce(response, (ms_producer){write_page, close_page, self});
    const uint32_t capacity = end.version - version < limit ? end.version - version + 1 : limit;
    if (!ms_reply_memory_reserve(call, capacity * sizeof *self->moves, &self->memory))
        return;

    ms_review_totals totals = {.end = end, .since = version, .survival = 1, .exact = true};
    totals.mines_moved = did_mines_move(call->game);
    self->moves = malloc(capacity * sizeof *self->moves);
    const ms_result result =
        self->moves ? judge_moves(call->game, limit, self, &totals) : MS_NO_MEMORY;
    if (!ms_call_require_ok(call, result) ||
        !ms_call_require_ok(call, find_zini(call->game, self->grid, &totals.zini)))
        return;
    call->cost += ms_price(MS_WORK_MOVES, self->count);
    ms_response_start(response, 200, format == MS_FORMAT_TEXT ? MS_TEXT_TYPE : "application/json");
    if (format == MS_FORMAT_TEXT)
        ms_put_review_head(&response->body, call, &totals);
    else
        put_head(&response->body, &totals);
}
