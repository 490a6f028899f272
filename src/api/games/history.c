/* GET /games/{id}/moves: a page of a game's recorded moves. */
#include "api/games/game_json.h"
#include "api/games/handlers.h"
#include "api/games/held_game.h"
#include "api/request/query.h"

enum {
    DEFAULT_PAGE_MOVES = 1000,
    MAX_PAGE_MOVES = 10000,
    PAGE_CELLS = 100000,
};

typedef struct {
    ms_held_game held;
    ms_move_list moves;
    uint32_t last_version;
} history_page;

static void put_comma(ms_buffer *out, uint32_t version, bool first) {
    (void)version;
    ms_put(out, first ? "" : ",");
}

static ms_flow write_page(void *state, ms_buffer *out) {
    history_page *self = state;
    const ms_game *game = ms_stored_game_lock(self->held.stored).game;
    const bool finished = ms_write_moves(out, game, &self->moves, self->last_version);
    ms_stored_game_unlock(self->held.stored);
    if (!finished)
        return MS_FLOW_MORE;
    ms_put(out, "]}\n");
    return MS_FLOW_END;
}

static void close_page(void *state) {
    history_page *self = state;
    ms_held_game_release(&self->held);
}

/* A page ends at `latest`, after `limit` moves, or with the move that passes PAGE_CELLS. */
static ms_summary find_end_of_page(ms_stored_game *stored, ms_summary start, uint32_t latest,
                                   uint32_t limit) {
    const ms_game *game = ms_stored_game_lock(stored).game;
    ms_summary end = start;
    while (end.version < latest && end.version - start.version < limit &&
           end.opened - start.opened <= PAGE_CELLS)
        end = ms_game_summary(game, end.version + 1);
    ms_stored_game_unlock(stored);
    return end;
}

void ms_handle_history(ms_call *call) {
    if (!ms_call_open_game(call, MS_TO_READ))
        return;
    const uint32_t latest = ms_call_game_summary(call).version;
    uint32_t since = 0;
    uint32_t limit = DEFAULT_PAGE_MOVES;
    if (!ms_query_number(call, "since", 0, latest, &since) ||
        !ms_query_number(call, "limit", 1, MAX_PAGE_MOVES, &limit))
        return;

    const ms_summary start = ms_stored_game_summary(call->game, since);
    const ms_summary end = find_end_of_page(call->game, start, latest, limit);

    ms_response *response = call->response;
    history_page *self = MS_RESPONSE_STATE(response, history_page);
    *self = (history_page){
        .held = ms_call_take_game(call),
        .moves = {.put_before = put_comma, .after = "", .move.after = start},
        .last_version = end.version,
    };
    ms_response_start(response, 200, "application/json");
    ms_put_format(&response->body, "{\"version\":%u,\"next_since\":%u,\"moves\":[", latest,
                  end.version);
    ms_response_produce(response, (ms_producer){write_page, close_page, self});
}
