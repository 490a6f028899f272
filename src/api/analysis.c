/* Hints for a game, and the analysis of any position. Both see only what a player sees. */
#include <stdlib.h>
#include <strings.h>

#include "api/analysis_json.h"
#include "api/body.h"
#include "api/handlers.h"
#include "api/problem.h"
#include "api/rows.h"

enum {
    RESULT_BYTES_A_CELL = sizeof(float) + sizeof(uint8_t),
    SMALL_RESULT = 4 << 10, /* Fits in a connection's own allowance. */
    MAX_RESULT_BYTES = 32 << 20,
};

/* A result is held until its reader has taken it all, so the large ones share a budget. Each must
 * leave as much again free, which keeps the largest from shutting out the rest. */
static bool reserve_result(ms_call *call, ms_grid grid) {
    const size_t bytes = (size_t)ms_grid_cells(grid) * RESULT_BYTES_A_CELL;
    if (bytes <= SMALL_RESULT)
        return true;
    call->response->analysis_bytes = bytes;
    if (atomic_fetch_add(&call->api->analysis_bytes, bytes) + 2 * bytes <= MAX_RESULT_BYTES)
        return true;
    return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                      "The server is still sending other large analyses. Try again shortly.");
}

static bool analyse(ms_call *call, const ms_position *position) {
    ms_analysis analysis;
    if (!reserve_result(call, position->grid))
        return false;
    ms_call_charge_board(call, position->grid);
    if (!ms_problem_unless_ok(call, ms_solver_analyse(position, &analysis)))
        return false;
    call->response->analysis = analysis;
    call->response->analysis_grid = position->grid;
    return true;
}

static bool read_probabilities_flag(ms_call *call, bool *wanted) {
    const char *text = ms_call_query(call, "probabilities");
    *wanted = text && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
    if (!text || *wanted || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return true;
    return ms_problem(call, MS_PROBLEM_INVALID_REQUEST,
                      "probabilities is \"%.40s\", but must be true or false.", text);
}

void ms_handle_hint(ms_call *call) {
    ms_response *response = call->response;
    bool with_probabilities;
    if (!read_probabilities_flag(call, &with_probabilities) ||
        !ms_call_require_lane(call, MS_LANE_SOLVER) || !ms_call_open_game(call, MS_TO_READ))
        return;
    const ms_summary summary = ms_call_game_summary(call);
    if (ms_status_ended(summary.status)) {
        ms_problem_game_over(call, summary);
        return;
    }

    const ms_settings settings = *ms_entry_settings(response->entry);
    const uint32_t cells = ms_grid_cells(settings.grid);
    char *symbols = ms_scratch_take(&call->scratch, cells);
    if (!symbols) {
        ms_problem_unless_ok(call, MS_NO_MEMORY);
        return;
    }
    const ms_view view = ms_entry_lock(response->entry);
    ms_game_draw(view.game, summary.version, 0, cells, symbols);
    ms_entry_unlock(response->entry);
    ms_response_reset(response); /* From here on, the game and its mines are out of reach. */

    if (!analyse(call, &(ms_position){settings.grid, settings.mines, symbols}))
        return;
    if (summary.status == MS_STATUS_READY)
        response->analysis.best = ms_solver_first_choice(&settings, symbols);
    ms_analysis_json_answer(response, with_probabilities);
}

void ms_handle_analysis(ms_call *call) {
    static const char *const names[] = {"board", "mines", NULL};
    static const ms_alphabet alphabet = {
        .symbols = "012345678 *Ff?",
        .values = "0123456780*FF?",
        .help = "0 to 8 or a space for a revealed cell and *, F or ? for a hidden one",
    };
    ms_members body;
    ms_grid grid;
    char *symbols = NULL;
    int64_t mines = MS_REQUIRED;
    const bool read = ms_call_require_lane(call, MS_LANE_SOLVER) &&
                      ms_body_read(call, names, &body) &&
                      ms_rows_read(&body, "board", &alphabet, &grid, &symbols) &&
                      ms_members_integer(&body, "mines", 0, ms_grid_cells(grid), &mines);
    ms_scratch_clear(&call->scratch); /* The solver needs the room. */
    if (read && analyse(call, &(ms_position){grid, (uint32_t)mines, symbols}))
        ms_analysis_json_answer(call->response, true);
    free(symbols);
}
