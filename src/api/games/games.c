/* POST /games, and GET and DELETE /games/{id}: creating, reading and deleting a game. */
#include "api/games/games.h"

#include <stdlib.h>

#include "api/games/game_reply.h"
#include "api/games/handlers.h"
#include "api/games/held_game.h"
#include "api/games/new_game.h"
#include "api/limits/billing.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "api/request/query.h"
#include "minesweeper/system.h"

bool ms_games_admit_new(ms_call *call, const ms_new_game *wanted) {
    const ms_grid grid = wanted->settings.grid;
    if (!ms_billing_admit_board(call, grid) || !ms_call_require_board(call, grid) ||
        !ms_call_require_store(call))
        return false;
    call->cost += ms_price(MS_WORK_BOARD_CELLS, ms_grid_cells(grid));
    return true;
}

void ms_games_answer_created(ms_call *call, ms_format format) {
    char id[MS_ID_TEXT_SIZE];
    ms_call_name_game(call, id);
    ms_answer_game(call, 201, format);
    ms_location_add(call, "games", id);
}

void ms_handle_create_game(ms_call *call) {
    ms_format format;
    ms_new_game wanted = {0};
    const bool created =
        ms_format_read(call, &format) && ms_new_game_read(call, NULL, &wanted) &&
        ms_games_admit_new(call, &wanted) &&
        ms_call_require_ok(
            call, ms_play_create(call->api->store, &wanted, ms_call_patience(call), &call->game));
    free(wanted.layout);
    if (created)
        ms_games_answer_created(call, format);
}

void ms_handle_read_game(ms_call *call) {
    ms_format format;
    if (!ms_call_open_game(call, MS_TO_READ) || !ms_format_read(call, &format))
        return;
    call->cost += ms_price(MS_WORK_SENT_CELLS, ms_grid_cells(ms_call_game_grid(call)));
    uint32_t version = 0;
    if (!ms_query_get(call, "version"))
        ms_answer_game(call, 200, format);
    else if (ms_query_number(call, "version", 0, ms_call_game_summary(call).version, &version))
        ms_answer_earlier_game(call, format, version);
}

void ms_handle_delete_game(ms_call *call) {
    if (ms_call_require_store(call) &&
        ms_call_require_ok(
            call, ms_store_delete_game(call->api->store, &call->grant.id, ms_system_wall_ms())))
        ms_response_start(call->response, 204, NULL);
}
