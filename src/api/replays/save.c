/* GET /games/{id}/replay: an ended game as JSON that POST /replays opens again, on any server. It
 * holds no id, so the file gives no right to the game that it came from. */
#include "api/games/game_json.h"
#include "api/games/held_game.h"
#include "api/replays/handlers.h"
#include "api/replays/recording_json.h"
#include "api/reply/problem.h"
#include "minesweeper/replay.h"

enum {
    LONGEST_MOVE = 128
};

typedef struct {
    ms_held_game held;
    ms_changes layout;
    ms_list moves;
} saved_game;

static void put_move(ms_buffer *out, const ms_game *game, uint32_t version) {
    ms_put_move(out, ms_game_settings(game)->grid, ms_game_move(game, version));
    ms_put(out, ",\"elapsed_ms\":");
    ms_put_number(out, (uint64_t)ms_game_summary(game, version).elapsed_ms);
    if (ms_game_move_unseen(game, version) > 0)
        ms_put_format(out, ",\"seen_version\":%u", ms_game_move_seen(game, version));
    ms_put(out, ms_game_move_is_batched(game, version) ? ",\"batched\":true}" : "}");
}

static bool write_moves(ms_buffer *out, const ms_game *game, ms_list *list) {
    ms_list_open(list, out, ",\"moves\":[\n");
    while (list->written < ms_game_version(game)) {
        if (ms_buffer_fitting(out, LONGEST_MOVE) == 0)
            return false;
        ms_put(out, list->written > 0 ? ",\n" : "");
        put_move(out, game, ++list->written);
    }
    return ms_list_close(list, out, "]}\n");
}

static ms_flow write_saved_game(void *state, ms_buffer *out) {
    saved_game *self = state;
    const ms_game *game = ms_stored_game_lock(self->held.stored).game;
    const bool finished =
        ms_write_layout(out, game, &self->layout) && write_moves(out, game, &self->moves);
    ms_stored_game_unlock(self->held.stored);
    return finished ? MS_FLOW_END : MS_FLOW_MORE;
}

static void close_saved_game(void *state) {
    saved_game *self = state;
    ms_held_game_release(&self->held);
}

static void put_head(ms_buffer *out, ms_stored_game *stored) {
    ms_put(out, "{\"game\":{");
    ms_put_settings(out, ms_stored_game_settings(stored));
    ms_put(out, "}");
    const ms_recording *recording = ms_game_recording(ms_stored_game_lock(stored).game);
    if (recording && (ms_recording_is_of_mouse(recording) || recording->mines_moved))
        ms_put_recording(out, recording);
    ms_stored_game_unlock(stored);
}

void ms_handle_save_replay(ms_call *call) {
    if (!ms_call_open_game(call, MS_TO_READ))
        return;
    const ms_summary end = ms_call_game_summary(call);
    ms_response *response = call->response;
    if (!ms_status_ended(end.status)) {
        ms_problem_game_not_over(response, end);
        return;
    }
    if (end.version > MS_MAX_REPLAY_MOVES) {
        ms_problem(response, MS_PROBLEM_GAME_TOO_LONG,
                   "The game has %u moves, but a saved game may have at most %d.", end.version,
                   MS_MAX_REPLAY_MOVES);
        return;
    }
    call->cost += ms_price(MS_WORK_REQUESTS, 1) +
                  ms_price(MS_WORK_SENT_CELLS, ms_grid_cells(ms_call_game_grid(call)));
    saved_game *self = MS_RESPONSE_STATE(response, saved_game);
    *self = (saved_game){.held = ms_call_take_game(call)};
    ms_response_start(response, 200, "application/json");
    put_head(&response->body, self->held.stored);
    ms_response_produce(response, (ms_producer){write_saved_game, close_saved_game, self});
}
