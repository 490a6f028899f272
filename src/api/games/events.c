/* GET /games/{id}/events: a game's moves as server-sent events, live. A stream that has sent every
 * move sleeps, and the store wakes it when another is recorded. */
#include "api/games/game_json.h"
#include "api/games/handlers.h"
#include "api/games/held_game.h"
#include "api/reply/problem.h"
#include "api/request/query.h"

typedef struct {
    ms_api *api;
    const ms_client *client;
    ms_held_game held;
    ms_watcher watcher;
    ms_move_list moves;
} stream;

static void put_event_head(ms_buffer *out, uint32_t version, bool first) {
    (void)first;
    ms_put(out, "event: move\nid: ");
    ms_put_number(out, version);
    ms_put(out, "\ndata: ");
}

static ms_flow write_events(void *state, ms_buffer *out) {
    stream *self = state;
    const char *start = out->next;
    const ms_view view = ms_stored_game_lock(self->held.stored);
    /* There is no game once it has been evicted, and then nothing more can be sent. */
    const bool caught_up = !view.game || ms_write_moves(out, view.game, &self->moves, view.version);
    if (caught_up)
        ms_stored_game_note_idle(self->held.stored, &self->watcher);
    ms_stored_game_unlock(self->held.stored);

    if (!caught_up)
        return MS_FLOW_MORE;
    if (view.gone || ms_status_ended(self->moves.move.after.status))
        return MS_FLOW_END;
    /* With nothing else to send, a comment gets the headers out and keeps proxies from closing. */
    if (out->next == start)
        ms_put(out, ": waiting\n\n");
    return MS_FLOW_WAIT;
}

static void close_stream(void *state) {
    stream *self = state;
    ms_store_unwatch(self->held.store, self->held.stored, &self->watcher);
    ms_quota_give_back(&self->api->streams, *self->client, 1);
    ms_held_game_release(&self->held);
}

static void open_stream(ms_call *call, ms_summary start) {
    ms_api *api = call->api;
    const ms_request *request = call->request;
    if (!ms_quota_take(&api->streams, request->client, 1)) {
        ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                   "Too many streams are open: the server holds %zu, and one address half of that. "
                   "Try again shortly, or poll the game's moves.",
                   api->streams.capacity);
        return;
    }

    ms_response *response = call->response;
    stream *self = MS_RESPONSE_STATE(response, stream);
    *self = (stream){
        .api = api,
        .client = &request->client,
        .watcher = {.wake = request->wake, .context = request->wake_context},
        .moves = {.put_before = put_event_head, .after = "\n\n", .move.after = start},
    };
    if (!ms_call_require_ok(call, ms_store_watch(api->store, call->game, &self->watcher))) {
        ms_quota_give_back(&api->streams, request->client, 1);
        return;
    }
    self->held = ms_call_take_game(call);
    ms_response_start(response, 200, "text/event-stream");
    ms_response_add_header(response, "X-Accel-Buffering", "no");
    ms_response_produce(response, (ms_producer){write_events, close_stream, self});
}

/* A browser that reconnects repeats its first URL, so its Last-Event-ID overrules ?since=. */
static bool read_since(ms_call *call, uint32_t *since) {
    const uint32_t latest = ms_call_game_summary(call).version;
    const char *last_event = ms_header_get(call, "Last-Event-ID");
    if (last_event && *last_event)
        return ms_header_number(call, "Last-Event-ID", 0, latest, since);
    return ms_query_number(call, "since", 0, latest, since);
}

void ms_handle_events(ms_call *call) {
    uint32_t since = 0;
    if (!ms_call_open_game(call, MS_TO_READ) || !read_since(call, &since))
        return;
    const ms_summary start = ms_stored_game_summary(call->game, since);
    if (ms_status_ended(start.status)) /* A 204 tells a browser not to reconnect. */
        ms_response_start(call->response, 204, "text/event-stream");
    else
        open_stream(call, start);
}
