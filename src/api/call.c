/* What every handler needs: getting to the right lane, and waiting for the store. */
#include "api/call.h"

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

static bool send_to_lane(ms_call *call, ms_lane lane) {
    ms_response_reset(call->response);
    call->response->lane = lane;
    return false;
}

/* Has the call run again once the game or the challenge of its grant is free. */
static bool await_store(ms_call *call) {
    send_to_lane(call, call->request->lane);
    call->response->awaits_store = true;
    call->response->waiter.id = call->grant.id;
    return false;
}

bool ms_call_require_lane(ms_call *call, ms_lane lane) {
    return call->request->lane >= lane || send_to_lane(call, lane);
}

void ms_call_take_another_turn(ms_call *call) {
    call->response->lane = call->request->lane;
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

static void log_damage(const ms_call *call) {
    char id[MS_ID_LENGTH + 1];
    ms_id_format(&call->grant.id, id);
    ms_system_log("%s %.*s... is damaged in the store",
                  call->grant.right & MS_GAME_RIGHTS ? "game" : "challenge", MS_ID_LOGGED, id);
}

bool ms_call_require_ok(ms_call *call, ms_result result) {
    if (result == MS_OK)
        return true;
    if (result == MS_NEEDS_SEARCH)
        return send_to_lane(call, MS_LANE_SOLVER);
    if (result == MS_BUSY)
        return await_store(call);
    if (result == MS_DAMAGED)
        log_damage(call);
    return ms_problem_of_result(call->response, result);
}

void ms_call_close_game(ms_call *call) {
    ms_store_release_game(call->api->store, call->game);
    call->game = NULL;
}
