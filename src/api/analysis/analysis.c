/* GET /games/{id}/hint and POST /analysis: what the solver makes of a game, or of any position.
 * In both it is given only what a player sees. */
#include <stdlib.h>

#include "api/analysis/analysis_json.h"
#include "api/analysis/analysis_text.h"
#include "api/analysis/handlers.h"
#include "api/analysis/impossible.h"
#include "api/analysis/position_echo.h"
#include "api/games/held_game.h"
#include "api/limits/billing.h"
#include "api/limits/reply_memory.h"
#include "api/reply/problem.h"
#include "api/request/format.h"
#include "api/request/query.h"

enum {
    RESULT_BYTES_A_CELL = sizeof(float) + sizeof(uint8_t),
};

typedef struct {
    ms_reply_memory memory;
    ms_reply_memory explanation_memory;
    ms_analysis_json json;
} analysis_reply;

/* What a request asks for beside the analysis itself. */
typedef struct {
    ms_format format;
    bool probabilities;
    bool explain;
    uint32_t cell;     /* The one to explain, or MS_NO_CELL for the easiest. */
    uint32_t near;     /* Where to look first for the easiest, or MS_NO_CELL. */
    bool looks_spaced; /* To be said if the position is impossible. */
} extras;

static ms_flow write_reply(void *state, ms_buffer *out) {
    analysis_reply *self = state;
    return ms_write_analysis(out, &self->json) ? MS_FLOW_END : MS_FLOW_MORE;
}

static void close_reply(void *state) {
    analysis_reply *self = state;
    if (self->json.analysis.verdicts)
        ms_solver_close_analysis(&self->json.analysis);
    free(self->json.coach.explanation);
    ms_reply_memory_release(&self->explanation_memory);
    ms_reply_memory_release(&self->memory);
}

static bool explain(ms_call *call, const ms_position *position, extras wanted,
                    analysis_reply *self) {
    ms_explanation *explanation =
        wanted.cell != MS_NO_CELL
            ? ms_coach_explain_cell(position, &self->json.analysis, wanted.cell)
            : ms_coach_explain(position, &self->json.analysis, wanted.near);
    if (!explanation)
        return ms_problem_no_memory(call->response);
    self->json.coach.explanation = explanation;
    return ms_reply_memory_reserve(call, explanation->bytes, &self->explanation_memory);
}

/* Returns the reply for `answer`, or NULL where the call is answered with a problem. The producer
 * is set first, so that a problem closes it and gives back what was reserved. */
static analysis_reply *analyse(ms_call *call, const ms_position *position, extras wanted) {
    ms_response *response = call->response;
    analysis_reply *self = MS_RESPONSE_STATE(response, analysis_reply);
    *self = (analysis_reply){
        .json = {.grid = position->grid, .with_probabilities = wanted.probabilities}};
    ms_response_produce(response, (ms_producer){write_reply, close_reply, self});
    const size_t bytes = (size_t)ms_grid_cells(position->grid) * RESULT_BYTES_A_CELL;
    if (!ms_billing_admit_board(call, position->grid) ||
        !ms_reply_memory_reserve(call, bytes, &self->memory))
        return NULL;

    ms_analysis analysis;
    const ms_result solved = ms_solver_analyse(position, &analysis);
    if (solved == MS_IMPOSSIBLE_POSITION) {
        ms_refuse_impossible(call, position, wanted.looks_spaced);
        return NULL;
    }
    if (!ms_call_require_ok(call, solved))
        return NULL;
    self->json.analysis = analysis;
    if (wanted.explain && !explain(call, position, wanted, self))
        return NULL;
    return self;
}

/* The caller fills in the position of `findings`, and its game if it has one. For text, a new
 * producer replaces the one for JSON that `analyse` has set. */
static void answer(ms_call *call, const analysis_reply *self, extras wanted, ms_findings findings) {
    if (wanted.format == MS_FORMAT_JSON) {
        ms_response_start(call->response, 200, "application/json");
        return;
    }
    findings.analysis = &self->json.analysis;
    findings.explanation = self->json.coach.explanation;
    findings.chosen = wanted.explain ? wanted.cell : MS_NO_CELL;
    findings.with_probabilities = self->json.with_probabilities;
    ms_answer_analysis_text(call, &findings);
}

/* Text is for people, so it explains unless it is told not to. So does a call that names a cell. */
static bool read_format(ms_call *call, extras *wanted) {
    if (!ms_format_read_query(call, &wanted->format))
        return false;
    wanted->explain = wanted->format == MS_FORMAT_TEXT || ms_query_get(call, "cell") ||
                      ms_query_get(call, "near");
    return ms_query_boolean(call, "explain", &wanted->explain);
}

static bool read_cells(ms_call *call, ms_grid grid, extras *wanted) {
    return ms_query_cell(call, "cell", grid, &wanted->cell) &&
           ms_query_cell(call, "near", grid, &wanted->near);
}

void ms_handle_hint(ms_call *call) {
    extras wanted = {.cell = MS_NO_CELL, .near = MS_NO_CELL};
    if (!ms_query_boolean(call, "probabilities", &wanted.probabilities) ||
        !read_format(call, &wanted) || !ms_call_require_lane(call, MS_LANE_SOLVER) ||
        !ms_call_open_game(call, MS_TO_READ))
        return;
    const ms_deal *deal = ms_stored_game_deal(call->game);
    if (deal && !deal->hints_allowed) {
        ms_problem(call->response, MS_PROBLEM_HINTS_DISABLED,
                   "The challenge that dealt this game allows no hints. The game can be reviewed "
                   "once it has ended.");
        return;
    }
    const ms_summary summary = ms_call_game_summary(call);
    if (ms_status_ended(summary.status)) {
        ms_problem_game_over(call->response, summary);
        return;
    }

    const ms_settings settings = *ms_stored_game_settings(call->game);
    const uint32_t cells = ms_grid_cells(settings.grid);
    char *symbols = ms_scratch_take(&call->scratch, cells);
    if (!symbols) {
        ms_problem_no_memory(call->response);
        return;
    }
    const ms_game *game = ms_stored_game_lock(call->game).game;
    ms_game_draw(game, summary.version, 0, cells, symbols);
    if (summary.version > 0)
        wanted.near = ms_game_move(game, summary.version).cell;
    ms_stored_game_unlock(call->game);
    char id[MS_ID_TEXT_SIZE];
    ms_call_name_game(call, id);
    ms_call_close_game(call); /* From here on, the game and its mines are out of reach. */

    const ms_position position = {settings.grid, settings.mines, symbols};
    analysis_reply *reply =
        read_cells(call, settings.grid, &wanted) ? analyse(call, &position, wanted) : NULL;
    if (!reply)
        return;
    if (summary.status == MS_STATUS_READY)
        reply->json.analysis.best = ms_solver_first_choice(&settings, symbols);
    answer(call, reply, wanted,
           (ms_findings){&position, .game_id = id, .game_status = summary.status,
                         .may_play = call->grant.right == MS_RIGHT_PLAY && !call->tool_arguments});
}

void ms_handle_analysis(ms_call *call) {
    ms_sent_position sent = {0};
    extras wanted = {.probabilities = true, .cell = MS_NO_CELL, .near = MS_NO_CELL};
    const bool read = read_format(call, &wanted) && ms_call_require_lane(call, MS_LANE_SOLVER) &&
                      ms_position_read(call, &sent) && read_cells(call, sent.grid, &wanted);
    ms_scratch_clear(&call->scratch); /* The solver needs the memory. */
    wanted.looks_spaced = sent.looks_spaced;
    const ms_position position = {sent.grid, sent.mines, sent.symbols};
    const analysis_reply *reply = read ? analyse(call, &position, wanted) : NULL;
    if (reply)
        answer(call, reply, wanted, (ms_findings){.position = &position});
    if (sent.from_text && wanted.format == MS_FORMAT_JSON)
        ms_echo_position(call, &sent);
    free(sent.symbols);
}
