/* POST and GET /games/{id}/rematch: the one game that follows another. Its id is derived from the
 * first game's, so all who ask arrive at one game, and nothing is stored to link the two.
 *
 * The first game has to exist. Deleting it therefore shuts its links out of the games after it. */
#include <stdlib.h>

#include "api/games/game_reply.h"
#include "api/games/games.h"
#include "api/games/handlers.h"
#include "api/games/held_game.h"
#include "api/games/new_game.h"
#include "api/limits/billing.h"
#include "api/reply/problem.h"
#include "minesweeper/system.h"

/* A rematch that is found to exist is gone a moment later only if someone has just deleted it. */
enum {
    MAX_CREATIONS = 4
};

/* A seed would give the same board again, and so would a layout. A game from a layout has
 * `first_click: any` whatever its players like, so its rematch gets the usual opening. */
static ms_settings settings_after(ms_stored_game *first) {
    ms_settings settings = *ms_stored_game_settings(first);
    settings.seeded = false;
    settings.seed = 0;
    if (ms_game_has_fixed_layout(ms_stored_game_lock(first).game))
        settings.first_click = MS_FIRST_CLICK_OPENING;
    ms_stored_game_unlock(first);
    return settings;
}

/* Closes the first game, and gives the call the same right to the rematch as it had to that. */
static void move_to_rematch(ms_call *call) {
    ms_store *store = call->api->store;
    const ms_id first = call->grant.id;
    ms_call_close_game(call);
    ms_rematch_id(store, &first, &call->grant.id);
    if (call->grant.right == MS_RIGHT_WATCH)
        ms_grant_format(store, &call->grant, call->watch_id);
}

static ms_result open_rematch(ms_call *call) {
    return ms_store_open_game(call->api->store, &call->grant.id, MS_TO_READ, ms_system_wall_ms(),
                              &call->game);
}

static void answer_existing(ms_call *call, ms_result opened, ms_format format) {
    if (!ms_call_require_ok(call, opened) || !ms_billing_admit_board(call, ms_call_game_grid(call)))
        return;
    call->cost += ms_price(MS_WORK_SENT_CELLS, ms_grid_cells(ms_call_game_grid(call)));
    ms_answer_game(call, 200, format);
}

void ms_handle_read_rematch(ms_call *call) {
    ms_format format;
    if (!ms_call_open_game(call, MS_TO_READ) || !ms_format_read(call, &format))
        return;
    move_to_rematch(call);
    const ms_result opened = open_rematch(call);
    if (opened == MS_NOT_FOUND)
        ms_problem(call->response, MS_PROBLEM_GAME_NOT_FOUND,
                   "This game has no rematch. A player makes one with POST /games/{id}/rematch.");
    else
        answer_existing(call, opened, format);
}

/* Looking comes first, so that whoever asks second waits for no layout and pays for none. */
static void find_or_create(ms_call *call, const ms_new_game *wanted, ms_format format) {
    ms_result result = open_rematch(call);
    for (int tries = 0; result == MS_NOT_FOUND && tries < MAX_CREATIONS; tries++) {
        if (!ms_games_admit_new(call, wanted))
            return;
        result = ms_play_create(call->api->store, wanted, ms_call_patience(call), &call->game);
        if (result == MS_OK) {
            ms_games_answer_created(call, format);
            return;
        }
        if (result == MS_EXISTS) /* A friend was quicker. */
            result = open_rematch(call);
    }
    answer_existing(call, result == MS_NOT_FOUND ? MS_UNAVAILABLE : result, format);
}

void ms_handle_create_rematch(ms_call *call) {
    ms_format format;
    if (!ms_call_open_game(call, MS_TO_READ) || !ms_format_read(call, &format))
        return;
    const ms_settings kept = settings_after(call->game);
    ms_new_game wanted;
    if (ms_new_game_read(call, &kept, &wanted)) {
        move_to_rematch(call);
        wanted.id = &call->grant.id;
        find_or_create(call, &wanted, format);
    }
    free(wanted.layout);
}
