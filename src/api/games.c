/* Creating, reading and deleting a game. */
#include <stdlib.h>

#include "api/game_json.h"
#include "api/handlers.h"
#include "api/mines.h"
#include "api/new_game.h"
#include "api/problem.h"
#include "api/text_view.h"
#include "minesweeper/system.h"

/* The first reveal is made before the store sees the game, so a failure leaves no game behind. */
static bool create(ms_call *call, const ms_new_game *wanted) {
    ms_call_charge_board(call, wanted->settings.grid);
    uint8_t *laid = NULL;
    if (wanted->has_start && !wanted->layout &&
        !ms_mines_lay(call, &wanted->settings, wanted->start, &laid))
        return false;

    const int64_t now = ms_system_wall_ms();
    ms_game *game = ms_game_new(&wanted->settings, wanted->layout, now);
    ms_result result = game ? MS_OK : MS_NO_MEMORY;
    if (game && wanted->has_start)
        result = ms_game_play(game, (ms_move){MS_ACTION_REVEAL, .cell = wanted->start}, laid, now);
    free(laid);
    if (result == MS_OK)
        result = ms_store_create(call->api->store, game, &call->response->entry);
    else
        ms_game_free(game);
    return ms_problem_unless_ok(call, result);
}

void ms_handle_create_game(ms_call *call) {
    bool text;
    ms_new_game wanted = {0};
    const bool created = ms_text_view_wanted(call, &text) && ms_new_game_read(call, &wanted) &&
                         ms_call_require_board(call, wanted.settings.grid) &&
                         ms_call_require_store(call) && create(call, &wanted);
    free(wanted.layout);
    if (!created)
        return;

    ms_response *response = call->response;
    response->after = ms_call_game_summary(call);
    ms_text_view_answer(response, 201, text, ms_game_steps);
    ms_id_format(ms_entry_id(response->entry), ms_copy_text(response->header_text, "/games/"));
    ms_response_add_header(response, "Location", response->header_text);
}

void ms_handle_read_game(ms_call *call) {
    ms_response *response = call->response;
    bool text;
    if (!ms_call_open_game(call, MS_TO_READ) || !ms_text_view_wanted(call, &text))
        return;
    call->cost = ms_grid_cells(ms_entry_settings(response->entry)->grid) / MS_CELLS_PER_COST;
    response->after = ms_call_game_summary(call);
    ms_text_view_answer(response, 200, text, ms_game_steps);
}

void ms_handle_delete_game(ms_call *call) {
    ms_id id;
    if (ms_call_read_id(call, &id) &&
        ms_problem_unless_ok(call, ms_store_delete(call->api->store, &id, ms_system_wall_ms())))
        ms_response_start(call->response, 204, NULL, NULL);
}
