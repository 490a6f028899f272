/* A game's recorded moves, as pages and as a live stream. Both are a cursor, `after`, that moves
 * through the game's own history: however far behind a reader is, nothing is queued for it. */
#include "api/game_json.h"
#include "api/handlers.h"
#include "api/problem.h"
#include "api/rate_limit.h"
#include "minesweeper/system.h"

enum {
    DEFAULT_PAGE_MOVES = 1000,
    MAX_PAGE_MOVES = 10000,
    PAGE_CELLS = 100000,
};

/* Sets the cursor to the version that `text` names, and returns where the game stands. */
static bool seek(ms_call *call, const char *name, const char *text, ms_summary *latest) {
    ms_response *response = call->response;
    uint32_t since = 0;
    *latest = ms_call_game_summary(call);
    if (!ms_call_read_number(call, name, text, 0, latest->version, &since))
        return false;
    response->after = ms_entry_summary(response->entry, since);
    return true;
}

/* Listing a move costs as much as listing ten cells. */
static uint64_t cost_of_listing(ms_summary from, ms_summary to) {
    return (to.opened - from.opened + 10 * (uint64_t)(to.version - from.version)) /
           MS_CELLS_PER_COST;
}

static ms_summary end_of_page(ms_response *response, uint32_t latest, uint32_t limit) {
    const ms_summary start = response->after;
    const ms_game *game = ms_entry_lock(response->entry).game;
    ms_summary end = start;
    while (end.version < latest && end.version - start.version < limit &&
           end.opened - start.opened <= PAGE_CELLS)
        end = ms_game_summary(game, end.version + 1);
    ms_entry_unlock(response->entry);
    return end;
}

static ms_step_result close_page_at_its_end(ms_response *response) {
    if (response->after.version < response->last_version)
        return MS_STEP_DONE;
    ms_put(response, "]}\n");
    return MS_STEP_STOP;
}

static ms_step_result separate_moves(ms_response *response) {
    if (response->after.version < response->last_version)
        ms_put(response, ",");
    return MS_STEP_REPEAT;
}

void ms_handle_history(ms_call *call) {
    static ms_step *const steps[] = {close_page_at_its_end, MS_RECORDED_MOVE_STEPS, separate_moves};
    ms_response *response = call->response;
    ms_summary latest;
    uint32_t limit = DEFAULT_PAGE_MOVES;
    if (!ms_call_open_game(call, MS_TO_READ) ||
        !seek(call, "since", ms_call_query(call, "since"), &latest) ||
        !ms_call_read_number(call, "limit", ms_call_query(call, "limit"), 1, MAX_PAGE_MOVES,
                             &limit))
        return;

    const ms_summary end = end_of_page(response, latest.version, limit);
    call->cost = cost_of_listing(response->after, end);
    response->last_version = end.version;
    ms_response_start(response, 200, "application/json", steps);
    ms_put_format(response, "{\"version\":%u,\"next_since\":%u,\"moves\":[", latest.version,
                  end.version);
}

static ms_step_result await_move(ms_response *response) {
    if (response->after.version < response->view.version) {
        ms_put(response, "event: move\nid: ");
        ms_put_number(response, response->after.version + 1);
        ms_put(response, "\ndata: ");
        return MS_STEP_DONE;
    }
    if (response->view.gone || ms_status_ended(response->after.status))
        return MS_STEP_STOP;
    /* With nothing else to send, a comment gets the headers out and keeps proxies from closing. */
    if (response->size == 0)
        ms_put(response, ": waiting\n\n");
    return MS_STEP_WAIT;
}

/* A stream is paid for as it is sent, or many streams of one game would multiply a click for free.
 */
static ms_step_result end_event(ms_response *response) {
    ms_put(response, "\n\n");
    const uint64_t cost = cost_of_listing(response->paid, response->after);
    if (cost > 0 && response->client.rate_limited) {
        ms_rate_limiter_charge(response->api->rate_limiter, response->client.key, cost,
                               ms_system_steady_us());
        response->paid = response->after;
    }
    return MS_STEP_REPEAT;
}

static bool watch(ms_call *call) {
    ms_api *api = call->api;
    ms_response *response = call->response;
    if (!ms_pool_take(&api->streams, call->client, 1))
        return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                          "Too many streams are open: the server holds %zu, and one address half "
                          "of that. Try again shortly, or poll the game's moves.",
                          api->streams.capacity);
    response->client = call->client;
    response->paid = response->after;
    response->watcher.wake = call->request->wake;
    response->watcher.context = call->request->wake_context;
    const ms_result result = ms_store_watch(api->store, response->entry, &response->watcher);
    if (result != MS_OK) {
        response->watcher.wake = NULL;
        ms_pool_give_back(&api->streams, call->client, 1);
    }
    return ms_problem_unless_ok(call, result);
}

void ms_handle_events(ms_call *call) {
    static ms_step *const steps[] = {await_move, MS_RECORDED_MOVE_STEPS, end_event};
    ms_response *response = call->response;
    const char *last_event = ms_call_header(call, "Last-Event-ID");
    const bool resumes = last_event && *last_event;
    ms_summary latest;
    if (!ms_call_open_game(call, MS_TO_READ) ||
        !seek(call, resumes ? "Last-Event-ID" : "since",
              resumes ? last_event : ms_call_query(call, "since"), &latest))
        return;

    if (ms_status_ended(response->after.status)) {
        ms_response_start(response, 204, NULL, NULL);
    } else if (watch(call)) {
        ms_response_start(response, 200, "text/event-stream", steps);
        ms_response_add_header(response, "X-Accel-Buffering", "no");
    }
}
