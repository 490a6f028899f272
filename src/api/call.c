/* What every handler needs: getting to the right lane, and opening the game that the path names. */
#include "api/call.h"

#include "api/limits/billing.h"
#include "api/reply/problem.h"
#include "minesweeper/system.h"

void ms_call_begin(ms_call *call, ms_api *api, const ms_request *request, ms_response *response) {
    memset(call, 0, offsetof(ms_call, watch_id));
    call->api = api;
    call->request = request;
    call->response = response;
    ms_scratch_init(&call->scratch);
}

void ms_call_end(ms_call *call) {
    ms_call_close_game(call);
    ms_scratch_clear(&call->scratch);
}

bool ms_call_send_to_lane(ms_call *call, ms_lane lane) {
    ms_response_reset(call->response);
    call->response->lane = lane;
    return false;
}

bool ms_call_await_game(ms_call *call) {
    ms_call_send_to_lane(call, call->request->lane);
    call->response->awaits_game = true;
    call->response->waiter.id = call->grant.id;
    return false;
}

bool ms_call_require_lane(ms_call *call, ms_lane lane) {
    return call->request->lane >= lane || ms_call_send_to_lane(call, lane);
}

bool ms_call_require_store(ms_call *call) {
    return !ms_store_has_journal(call->api->store) || ms_call_require_lane(call, MS_LANE_JOURNAL);
}

bool ms_call_require_board(ms_call *call, ms_grid grid) {
    return ms_grid_cells(grid) <= MS_BRIEF_CELLS || ms_call_require_lane(call, MS_LANE_BULK);
}

ms_patience ms_call_patience(const ms_call *call) {
    return call->request->lane >= MS_LANE_SOLVER ? MS_FULL_SEARCH : MS_BRIEF_SEARCH;
}

static bool refuse_malformed_id(ms_call *call) {
    const ms_span given = ms_parameters_get(&call->parameters, "id");
    return ms_problem(call, MS_PROBLEM_GAME_NOT_FOUND,
                      "\"%.*s\" is not a game's id. Use the id that POST /games gave.",
                      given.length < MS_MAX_ID_LENGTH ? (int)given.length : MS_MAX_ID_LENGTH,
                      given.text);
}

bool ms_call_require_game_id(ms_call *call) {
    return call->grant.right == MS_NO_RIGHT ? refuse_malformed_id(call)
                                            : ms_call_require_store(call);
}

bool ms_call_open_game(ms_call *call, ms_purpose purpose) {
    return ms_call_require_game_id(call) &&
           ms_problem_unless_ok(call, ms_store_open(call->api->store, &call->grant.id, purpose,
                                                    ms_system_wall_ms(), &call->entry)) &&
           ms_billing_admit_board(call, ms_call_game_grid(call));
}

void ms_call_name_game(const ms_call *call, char text[MS_ID_TEXT_SIZE]) {
    if (call->grant.right == MS_RIGHT_WATCH)
        memcpy(text, call->watch_id, strlen(call->watch_id) + 1);
    else
        ms_id_format(ms_entry_id(call->entry), text);
}

ms_grid ms_call_game_grid(const ms_call *call) {
    return ms_entry_settings(call->entry)->grid;
}

ms_summary ms_call_game_summary(ms_call *call) {
    const ms_view view = ms_entry_lock(call->entry);
    const ms_summary summary = ms_game_summary_now(view.game, view.version, ms_system_wall_ms());
    ms_entry_unlock(call->entry);
    return summary;
}

void ms_call_close_game(ms_call *call) {
    ms_store_release(call->api->store, call->entry);
    call->entry = NULL;
}

ms_held_game ms_call_take_game(ms_call *call) {
    call->response->meter.game = call->entry;
    const ms_held_game held = {call->api->store, call->entry};
    call->entry = NULL;
    return held;
}

void ms_held_game_release(ms_held_game *held) {
    ms_store_release(held->store, held->entry);
    held->entry = NULL;
}
