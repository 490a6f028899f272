/* Opens the game that a call names, and hands it on to the reply. */
#include "api/games/held_game.h"

#include "api/limits/billing.h"
#include "minesweeper/system.h"

bool ms_call_open_game(ms_call *call, ms_purpose purpose) {
    return ms_call_require_store(call) &&
           ms_call_require_ok(call, ms_store_open_game(call->api->store, &call->grant.id, purpose,
                                                       ms_system_wall_ms(), &call->game)) &&
           ms_billing_admit_board(call, ms_call_game_grid(call));
}

void ms_call_name_game(const ms_call *call, char text[MS_ID_TEXT_SIZE]) {
    if (call->grant.right == MS_RIGHT_WATCH)
        memcpy(text, call->watch_id, strlen(call->watch_id) + 1);
    else
        ms_id_format(ms_stored_game_id(call->game), text);
}

ms_grid ms_call_game_grid(const ms_call *call) {
    return ms_stored_game_settings(call->game)->grid;
}

ms_summary ms_call_game_summary(ms_call *call) {
    const ms_view view = ms_stored_game_lock(call->game);
    const ms_summary summary = ms_game_summary_now(view.game, view.version, ms_system_wall_ms());
    ms_stored_game_unlock(call->game);
    return summary;
}

ms_held_game ms_call_take_game(ms_call *call) {
    call->response->meter.game = call->game;
    const ms_held_game held = {call->api->store, call->game};
    call->game = NULL;
    return held;
}

void ms_held_game_release(ms_held_game *held) {
    ms_store_release_game(held->store, held->stored);
    held->stored = NULL;
}
