/* GET /games/{id}/hint and POST /analysis: what the solver makes of a game, or of any position.
 * In both it is given only what a player sees. */
#include <stdlib.h>

#include "api/endpoints/endpoints.h"
#include "api/limits/billing.h"
#include "api/reply/holding.h"
#include "api/reply/position/analysis_json.h"
#include "api/reply/position/impossible.h"
#include "api/reply/position/position_echo.h"
#include "api/reply/problem.h"
#include "api/request/query.h"

enum {
    RESULT_BYTES_A_CELL = sizeof(float) + sizeof(uint8_t),
};

typedef struct {
    ms_holding holding;
    ms_holding explanation_holding;
    ms_analysis_json json;
} analysis_reply;

/* What a request asks for beside the analysis itself. */
typedef struct {
    bool probabilities;
    bool explain;
    uint32_t last_move; /* Its cell, or MS_NO_CELL. */
    bool looks_spaced;  /* To be said if the position is impossible. */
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
    ms_holding_release(&self->explanation_holding);
    ms_holding_release(&self->holding);
}

static bool explain(ms_call *call, const ms_position *position, uint32_t last_move,
                    analysis_reply *self) {
    ms_explanation *explanation = ms_coach_explain(position, &self->json.analysis, last_move);
    if (!explanation)
        return ms_problem_unless_ok(call, MS_NO_MEMORY);
    self->json.coach.explanation = explanation;
    return ms_holding_reserve(call, explanation->bytes, &self->explanation_holding);
}

/* Returns the analysis that the call is answered with, or NULL where it is answered with a problem.
 * The producer is set first, so that a problem closes it and gives back what was reserved. */
static ms_analysis *answer_analysis(ms_call *call, const ms_position *position, extras wanted) {
    ms_response *response = call->response;
    analysis_reply *self = MS_RESPONSE_STATE(response, analysis_reply);
    *self = (analysis_reply){
        .json = {.grid = position->grid, .with_probabilities = wanted.probabilities}};
    ms_response_produce(response, (ms_producer){write_reply, close_reply, self});
    const size_t bytes = (size_t)ms_grid_cells(position->grid) * RESULT_BYTES_A_CELL;
    if (!ms_billing_admit_board(call, position->grid) ||
        !ms_holding_reserve(call, bytes, &self->holding))
        return NULL;

    ms_analysis analysis;
    const ms_result solved = ms_solver_analyse(position, &analysis);
    if (solved == MS_IMPOSSIBLE_POSITION) {
        ms_problem_impossible(call, position, wanted.looks_spaced);
        return NULL;
    }
    if (!ms_problem_unless_ok(call, solved))
        return NULL;
    self->json.analysis = analysis;
    if (wanted.explain && !explain(call, position, wanted.last_move, self))
        return NULL;
    ms_response_start(response, 200, "application/json");
    return &self->json.analysis;
}

void ms_handle_hint(ms_call *call) {
    extras wanted = {.last_move = MS_NO_CELL};
    if (!ms_query_boolean(call, "probabilities", &wanted.probabilities) ||
        !ms_query_boolean(call, "explain", &wanted.explain) ||
        !ms_call_require_lane(call, MS_LANE_SOLVER) || !ms_call_open_game(call, MS_TO_READ))
        return;
    const ms_summary summary = ms_call_game_summary(call);
    if (ms_status_ended(summary.status)) {
        ms_problem_game_over(call, summary);
        return;
    }

    const ms_settings settings = *ms_entry_settings(call->entry);
    const uint32_t cells = ms_grid_cells(settings.grid);
    char *symbols = ms_scratch_take(&call->scratch, cells);
    if (!symbols) {
        ms_problem_unless_ok(call, MS_NO_MEMORY);
        return;
    }
    const ms_game *game = ms_entry_lock(call->entry).game;
    ms_game_draw(game, summary.version, 0, cells, symbols);
    if (summary.version > 0)
        wanted.last_move = ms_game_move(game, summary.version).cell;
    ms_entry_unlock(call->entry);
    ms_call_close_game(call); /* From here on, the game and its mines are out of reach. */

    const ms_position position = {settings.grid, settings.mines, symbols};
    ms_analysis *analysis = answer_analysis(call, &position, wanted);
    if (analysis && summary.status == MS_STATUS_READY)
        analysis->best = ms_solver_first_choice(&settings, symbols);
}

void ms_handle_analysis(ms_call *call) {
    ms_sent_position sent = {0};
    extras wanted = {.probabilities = true, .last_move = MS_NO_CELL};
    const bool read = ms_query_boolean(call, "explain", &wanted.explain) &&
                      ms_call_require_lane(call, MS_LANE_SOLVER) && ms_position_read(call, &sent);
    ms_scratch_clear(&call->scratch); /* The solver needs the room. */
    wanted.looks_spaced = sent.looks_spaced;
    if (read)
        answer_analysis(call, &(ms_position){sent.grid, sent.mines, sent.symbols}, wanted);
    if (sent.from_text)
        ms_echo_position(call, &sent);
    free(sent.symbols);
}
