/* Reads a saved game: its settings, its layout and its timed moves. */
#include "api/replays/saved_game.h"

#include <stdlib.h>

#include "api/games/new_game.h"
#include "api/names.h"
#include "api/replays/recording_json.h"
#include "api/request/body.h"

/* `*settings` come in as those of the layout. `game` says how that was laid, which a review needs.
 */
static bool read_settings(const ms_members *body, ms_settings *settings) {
    static const char *const names[] = {"width",    "height", "mines", "first_click",
                                        "no_guess", "logic",  NULL};
    json_t *value = ms_members_get(body, "game");
    ms_members game = {.call = body->call, .parent = "game", .index = -1};
    ms_new_game stated;
    if (!value)
        return true;
    if (!ms_members_open(&game, value, names) || !ms_new_game_from(&game, settings, &stated))
        return false;
    *settings = stated.settings;
    return true;
}

static bool read_move(const ms_members *members, ms_grid grid, ms_move *move) {
    int action = MS_REQUIRED;
    int mark = MS_MARK_FLAG;
    if (!ms_members_choice(members, "action", ms_action_names, &action) ||
        !ms_members_choice(members, "mark", ms_mark_names, &mark))
        return false;
    *move = (ms_move){(ms_action)action, (ms_mark)mark, 0};
    return action == MS_ACTION_RESIGN || ms_members_cell(members, grid, &move->cell);
}

/* `*time` ends as that of the last move. */
static bool play_moves(const ms_members *body, ms_grid grid, ms_replay *replay, int64_t *time) {
    static const char *const names[] = {"action",       "x", "y", "mark", "elapsed_ms", "batched",
                                        "seen_version", NULL};
    const json_t *list = ms_members_get(body, "moves");
    if (!json_is_array(list) || json_array_size(list) > MS_MAX_REPLAY_MOVES)
        return ms_members_refuse(body, "moves", "an array of at most %d moves",
                                 MS_MAX_REPLAY_MOVES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        ms_members members = {.call = body->call, .parent = "moves", .index = (long)i};
        ms_move move;
        bool batched = false;
        int64_t seen = MS_SEEN_UNSTATED;
        if (!ms_members_open(&members, json_array_get(list, i), names) ||
            !read_move(&members, grid, &move) ||
            !ms_members_integer(&members, "elapsed_ms", *time, MS_MAX_RECORDED_MS, time) ||
            !ms_members_boolean(&members, "batched", &batched) ||
            !ms_members_integer(&members, "seen_version", 0, (int64_t)i, &seen))
            return false;
        ms_replay_move(replay, move, *time, batched, (uint32_t)seen);
    }
    return true;
}

bool ms_saved_game_read(ms_call *call, ms_replay *replay) {
    static const char *const names[] = {"game", "replay", "layout", "moves", NULL};
    ms_members body;
    if (!ms_body_read(call, names, &body))
        return false;
    if (!ms_members_get(&body, "layout"))
        return ms_members_refuse(&body, "layout", "the rows of the game's mines");

    ms_new_game board;
    const bool has_board =
        ms_new_game_from(&body, NULL, &board) && read_settings(&body, &board.settings);
    if (has_board)
        ms_replay_begin(replay, &board.settings, board.layout);
    free(board.layout);

    ms_recording recording;
    int64_t time = 0;
    if (!has_board || !ms_recording_read(&body, &recording) ||
        !play_moves(&body, board.settings.grid, replay, &time))
        return false;
    ms_replay_finish(replay, &recording, time);
    return true;
}
