/* GET /puzzles. A long list is made over several turns on the solver's lane, so that another client
 * waits for a few puzzles at most. The reply begins once all of them are there. */
#include <stdlib.h>

#include "api/analysis/explanation_json.h"
#include "api/analysis/handlers.h"
#include "api/analysis/puzzle_writer.h"
#include "api/limits/billing.h"
#include "api/limits/reply_memory.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/format.h"
#include "api/request/members.h"
#include "api/request/query.h"
#include "minesweeper/system.h"

enum {
    MAX_PUZZLES = 1000,
    MAX_SMALL_LIST = 20, /* A longer one is large work under the rate limit. */
    PUZZLES_A_TURN = 2,
};

typedef enum {
    AS_JSON,
    AS_TEXT,
    AS_LINES,
} list_format;

static const char *const format_names[] = {
    [AS_JSON] = "json", [AS_TEXT] = "text", [AS_LINES] = "jsonl", NULL};

static const struct {
    const char *type;
    const char *opening, *between, *closing;
} formats[] = {
    [AS_JSON] = {"application/json", "{\"puzzles\":[", ",", "]}\n"},
    [AS_TEXT] =
        {MS_TEXT_TYPE, "", "\n",
         "\nFor the answers, ask again with format=json, and a puzzle's number as the seed.\n"},
    [AS_LINES] = {"application/jsonl", "", "\n", "\n"},
};

typedef struct {
    ms_puzzle_kind kind;
    uint64_t seed; /* Of the first. */
    uint32_t count;
    list_format format;
    const char *closing;
    bool frontier; /* Text then writes each 0. */

    ms_puzzle *puzzles;
    uint32_t made;
    size_t bytes; /* Of the puzzles and their explanations. */
    ms_reply_memory memory;

    ms_list list;
    ms_explanation_json current; /* Its explanation is NULL between two puzzles. */
} puzzle_list;

/* Writes the next puzzle, or as much of it as fits. */
static bool write_puzzle(puzzle_list *self, ms_buffer *out) {
    const ms_puzzle *puzzle = &self->puzzles[self->list.written];
    const uint64_t seed = self->seed + self->list.written;
    if (!self->current.explanation) {
        if (ms_buffer_fitting(out, MS_LONGEST_PUZZLE) == 0)
            return false;
        ms_put(out, self->list.written > 0 ? formats[self->format].between : "");
        if (self->format == AS_TEXT) {
            ms_put_puzzle_text(out, puzzle, seed, self->frontier);
            return true;
        }
        ms_put_puzzle_members(out, puzzle, seed, self->kind.rule);
        if (self->format == AS_LINES)
            ms_put_puzzle_prompt(out, puzzle);
        self->current = (ms_explanation_json){.explanation = puzzle->explanation};
    }
    if (!ms_write_explanation(out, puzzle->grid, &self->current))
        return false;
    ms_put(out, "}");
    self->current.explanation = NULL;
    return true;
}

static ms_flow write_list(void *state, ms_buffer *out) {
    puzzle_list *self = state;
    ms_list_open(&self->list, out, formats[self->format].opening);
    for (; self->list.written < self->count; self->list.written++)
        if (!write_puzzle(self, out))
            return MS_FLOW_MORE;
    ms_put(out, self->closing);
    return MS_FLOW_END;
}

static void close_list(void *state) {
    puzzle_list *self = state;
    for (uint32_t i = 0; i < self->made; i++)
        free(self->puzzles[i].explanation);
    free(self->puzzles);
    ms_reply_memory_release(&self->memory);
}

static bool read_kind(ms_call *call, ms_puzzle_kind *kind) {
    int rule = MS_RULE_TWO_NUMBERS;
    int pattern = -1;
    kind->flags = true;
    if (!ms_query_choice(call, "rule", ms_rule_names, &rule) ||
        !ms_query_choice(call, "pattern", &ms_pattern_names[1], &pattern) ||
        !ms_query_boolean(call, "flags", &kind->flags))
        return false;
    kind->rule = (ms_rule)rule;
    kind->pattern = (ms_named_pattern)(pattern + 1);
    return kind->pattern == MS_PATTERN_NONE || kind->rule == MS_RULE_TWO_NUMBERS ||
           ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "rule is \"%s\", but must be two_numbers or left out, since a pattern is "
                      "a step of two numbers.",
                      ms_rule_names[rule]);
}

static bool read_format(ms_call *call, list_format *format) {
    int named = -1;
    ms_format usual = MS_FORMAT_JSON;
    if (!ms_query_choice(call, "format", format_names, &named) ||
        (named < 0 && !ms_format_read(call, &usual)))
        return false;
    *format = named >= 0 ? (list_format)named : usual == MS_FORMAT_TEXT ? AS_TEXT : AS_JSON;
    return true;
}

/* The producer is set at once, so that a problem on any turn closes it and frees what it holds. */
static bool start_list(ms_call *call, puzzle_list *self) {
    uint32_t random_seed;
    ms_system_random(&random_seed, sizeof random_seed);
    *self = (puzzle_list){.seed = random_seed, .count = 1};
    if (!read_kind(call, &self->kind) || !read_format(call, &self->format) ||
        !ms_query_boolean(call, "frontier", &self->frontier) ||
        !ms_query_number(call, "count", 1, MAX_PUZZLES, &self->count) ||
        !ms_query_wide_number(call, "seed", 0, (uint64_t)MS_MAX_JSON_INTEGER - (self->count - 1),
                              &self->seed) ||
        !ms_call_require_lane(call, MS_LANE_SOLVER))
        return false;
    self->closing = call->tool_arguments && self->format == AS_TEXT
                        ? "\nFor the answers, call analyse with this board.\n"
                        : formats[self->format].closing;
    ms_response_produce(call->response, (ms_producer){write_list, close_list, self});
    self->bytes = self->count * sizeof *self->puzzles;
    self->puzzles = malloc(self->bytes);
    return self->puzzles || ms_problem_no_memory(call->response);
}

static bool make_some(ms_call *call, puzzle_list *self) {
    for (int i = 0; i < PUZZLES_A_TURN && self->made < self->count; i++) {
        ms_puzzle *puzzle = &self->puzzles[self->made];
        if (!ms_call_require_ok(call, ms_puzzle_make(self->kind, self->seed + self->made, puzzle)))
            return false;
        self->made++;
        self->bytes += puzzle->explanation->bytes;
    }
    ms_reply_memory_release(&self->memory);
    return ms_reply_memory_reserve(call, self->bytes, &self->memory);
}

void ms_handle_puzzles(ms_call *call) {
    puzzle_list *self = MS_RESPONSE_STATE(call->response, puzzle_list);
    const bool started = call->response->producer.state == self;
    if ((!started && !start_list(call, self)) ||
        (self->count > MAX_SMALL_LIST && !ms_billing_admit(call, MS_LARGE_WORK)) ||
        !make_some(call, self))
        return;
    if (self->made < self->count)
        ms_call_take_another_turn(call);
    else
        ms_response_start(call->response, 200, formats[self->format].type);
}
