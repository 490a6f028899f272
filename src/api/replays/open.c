/* POST /replays: makes an ended game from a recording. The game is whole before the store sees it,
 * and is kept in one record, so it is stored whole or not at all. */
#include <stdlib.h>

#include "api/games/game_reply.h"
#include "api/games/games.h"
#include "api/games/held_game.h"
#include "api/replays/handlers.h"
#include "api/replays/saved_game.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/body.h"
#include "minesweeper/system.h"

enum {
    FOOTER_SIZE = 256 + MS_LONGEST_COMMAND
};

static bool is_json_object(ms_span body) {
    size_t first = 0;
    while (first < body.length && body.text[first] && strchr(" \t\r\n", body.text[first]))
        first++;
    return first < body.length && body.text[first] == '{';
}

static bool read_replay(ms_call *call, ms_replay *replay) {
    ms_span body;
    ms_problem_recode_bad_requests(call->response, MS_PROBLEM_INVALID_REPLAY);
    if (!ms_body_take(call, &body))
        return false;
    if (!is_json_object(body))
        ms_replay_read_file(replay, (const uint8_t *)body.text, body.length);
    else if (!ms_saved_game_read(call, replay))
        return false;
    if (replay->result == MS_DAMAGED)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REPLAY, "%s", replay->fault);
    return ms_call_require_ok(call, replay->result);
}

/* The store takes the replay's game over. */
static bool store_game(ms_call *call, ms_replay *replay) {
    ms_game *game = replay->game;
    if (!ms_games_admit_new(call, &(ms_new_game){.settings = *ms_game_settings(game)}))
        return false;
    call->cost += ms_price(MS_WORK_MOVES, ms_game_version(game));
    replay->game = NULL;
    return ms_call_require_ok(
        call, ms_store_create_game(call->api->store, game, NULL, NULL, &call->game));
}

/* Writes what follows the board in a terminal: the figures, and the command for the review. */
static void put_footer(ms_buffer *out, const ms_call *call, const char *id) {
    const ms_view view = ms_stored_game_lock(call->game);
    const ms_summary end = ms_game_summary(view.game, view.version);
    const ms_stats stats = ms_game_stats(view.game);
    const ms_recording recording = *ms_game_recording(view.game);
    ms_stored_game_unlock(call->game);

    ms_put_format(out, "Time %.3f s, 3BV %u of %u", (double)end.elapsed_ms / 1000,
                  stats.bbbv_solved, stats.bbbv);
    if (ms_recording_is_of_mouse(&recording))
        ms_put_format(out, ", clicks %u left, %u right and %u double", recording.left_clicks,
                      recording.right_clicks, recording.double_clicks);
    ms_put(out, ".\nTo review the game:\n  curl '");
    ms_location_put_root(out, call);
    ms_put_format(out, "/games/%s/review?format=text'\n", id);
}

/* The footer's memory is taken first, so that a stored game is always answered. */
static void store_and_answer(ms_call *call, ms_replay *replay, ms_format format) {
    char *footer = calloc(1, FOOTER_SIZE);
    if (!(footer ? store_game(call, replay) : ms_problem_no_memory(call->response))) {
        free(footer);
        return;
    }
    char id[MS_ID_TEXT_SIZE];
    ms_call_name_game(call, id);
    ms_buffer out = ms_buffer_over(footer, FOOTER_SIZE - 1);
    put_footer(&out, call, id);
    ms_answer_game_with_footer(call, 201, format, footer);
    ms_location_add(call, "games", id);
}

void ms_handle_open_replay(ms_call *call) {
    ms_format format;
    ms_replay replay = {.now = ms_system_wall_ms()};
    if (ms_format_read(call, &format) && ms_call_require_store(call) && read_replay(call, &replay))
        store_and_answer(call, &replay, format);
    ms_game_free(replay.game);
}
