/* GET /metrics: the server's state and its counts of requests, in Prometheus's text format. Every
 * label comes from a table in this program, and none from a client. */
#include "api/names.h"
#include "api/reply/location.h"
#include "api/site/handlers.h"
#include "api/site/request_counts.h"

enum {
    LONGEST_ROUTE = 4000 /* All the lines of one route, in one family. */
};

typedef struct {
    const ms_api *api;
    ms_list requests;
    ms_list durations;
} report;

static void put_family(ms_buffer *out, const char *name, const char *type, const char *help) {
    ms_put_format(out, "# HELP minesweeper_%s %s\n# TYPE minesweeper_%s %s\n", name, help, name,
                  type);
}

static void put_single(ms_buffer *out, const char *name, const char *type, const char *help,
                       unsigned long long value) {
    put_family(out, name, type, help);
    ms_put_format(out, "minesweeper_%s %llu\n", name, value);
}

/* Writes a series up to its label for the route. The caller adds any other label, and the value. */
static void put_route_series(ms_buffer *out, const char *name, const ms_route_counts *counts) {
    ms_put_format(out, "minesweeper_%s{method=\"%s\",route=\"%s\"", name, counts->method,
                  counts->pattern);
}

static void put_statuses(ms_buffer *out, ms_route_counts *counts, bool first) {
    if (first)
        put_family(out, "requests_total", "counter", "Requests answered.");
    for (unsigned i = 0; i < MS_STATUSES; i++) {
        const unsigned long long count = atomic_load(&counts->by_status[i]);
        if (count == 0)
            continue;
        put_route_series(out, "requests_total", counts);
        ms_put_format(out, ",status=\"%u\"} %llu\n", MS_FIRST_STATUS + i, count);
    }
}

static void put_histogram(ms_buffer *out, ms_route_counts *counts, bool first) {
    if (first)
        put_family(out, "request_duration_seconds", "histogram",
                   "Time from a request's last byte to the start of its reply.");
    unsigned long long total = 0;
    for (size_t i = 0; i <= MS_DURATION_BOUNDS; i++) {
        total += atomic_load(&counts->by_duration[i]);
        put_route_series(out, "request_duration_seconds_bucket", counts);
        if (i < MS_DURATION_BOUNDS)
            ms_put_format(out, ",le=\"%g\"} %llu\n", (double)ms_duration_bounds_us[i] / 1e6, total);
        else
            ms_put_format(out, ",le=\"+Inf\"} %llu\n", total);
    }
    put_route_series(out, "request_duration_seconds_sum", counts);
    ms_put_format(out, "} %.6f\n", (double)atomic_load(&counts->total_us) / 1e6);
    put_route_series(out, "request_duration_seconds_count", counts);
    ms_put_format(out, "} %llu\n", total);
}

static bool write_routes(ms_buffer *out, ms_list *list, const ms_api *api,
                         void (*put)(ms_buffer *, ms_route_counts *, bool)) {
    for (; list->written < api->counted_routes; list->written++) {
        if (ms_buffer_fitting(out, LONGEST_ROUTE) == 0)
            return false;
        put(out, &api->route_counts[list->written], list->written == 0);
    }
    return true;
}

static ms_flow write_counts(void *state, ms_buffer *out) {
    report *self = state;
    const bool finished = write_routes(out, &self->requests, self->api, put_statuses) &&
                          write_routes(out, &self->durations, self->api, put_histogram);
    return finished ? MS_FLOW_END : MS_FLOW_MORE;
}

static void put_state(ms_buffer *out, ms_api *api) {
    static const char *const lanes[] = {
        [MS_LANE_JOURNAL] = "journal",
        [MS_LANE_BULK] = "bulk",
        [MS_LANE_SOLVER] = "solver",
    };
    const ms_store_stats store = ms_store_read_stats(api->store);

    put_family(out, "games", "gauge", "Games in memory.");
    for (int status = 0; status < MS_STATUS_COUNT; status++)
        ms_put_format(out, "minesweeper_games{status=\"%s\"} %zu\n", ms_status_names[status],
                      store.games[status]);
    put_family(out, "games_finished_total", "counter", "Games that ended on this server.");
    for (int status = 0; status < MS_STATUS_COUNT; status++) {
        if (ms_status_ended((ms_status)status))
            ms_put_format(out, "minesweeper_games_finished_total{result=\"%s\"} %llu\n",
                          ms_status_names[status], (unsigned long long)store.endings[status]);
    }
    put_family(out, "queued_requests", "gauge", "Requests that wait for a worker.");
    for (int lane = MS_LANE_JOURNAL; lane < MS_LANE_COUNT; lane++)
        ms_put_format(out, "minesweeper_queued_requests{lane=\"%s\"} %zu\n", lanes[lane],
                      atomic_load(&api->gauges.queued[lane]));

    put_single(out, "memory_bytes", "gauge", "Memory that games hold.", store.bytes);
    put_single(out, "memory_limit_bytes", "gauge", "The budget for games.", store.max_bytes);
    put_single(out, "memory_stranded_bytes", "gauge",
               "Gaps in the heap that are taken off the budget.", store.stranded_bytes);
    put_single(out, "challenges", "gauge", "Challenges in memory.", store.challenges);
    put_single(out, "challenge_bytes", "gauge", "The part of the memory that challenges hold.",
               store.challenge_bytes);
    put_single(out, "challenge_limit_bytes", "gauge", "The most that challenges may hold.",
               store.max_challenge_bytes);
    put_single(out, "body_bytes", "gauge", "Memory that large request bodies hold.",
               atomic_load(&api->bodies.used));
    put_single(out, "connections", "gauge", "Open connections.",
               atomic_load(&api->gauges.connections));
    put_single(out, "streams", "gauge", "Open event streams.", atomic_load(&api->streams.used));
    put_single(out, "journal_errors_total", "counter", "Calls to the journal that failed.",
               store.journal_errors);
    if (store.knows_usage) {
        put_single(out, "stored_games", "gauge", "Games in the store's file.", store.usage.games);
        put_single(out, "disk_bytes", "gauge", "Room that the store takes on its disk.",
                   store.usage.disk_bytes);
        put_single(out, "disk_limit_bytes", "gauge", "The most room that the store could take.",
                   store.usage.max_disk_bytes);
    }
}

void ms_handle_metrics(ms_call *call) {
    ms_response *response = call->response;
    /* A proxy keeps the metrics private by a rule for this one path. Any other spelling is sent
     * back, so that it has to pass that rule. */
    if (call->request->path_had_escapes || strcmp(call->request->path, "/metrics") != 0) {
        ms_response_start(response, 308, NULL);
        ms_location_add(call, "metrics", NULL);
        return;
    }

    report *self = MS_RESPONSE_STATE(response, report);
    *self = (report){.api = call->api};
    ms_response_start(response, 200, "text/plain; version=0.0.4; charset=utf-8");
    put_state(&response->body, call->api);
    ms_response_produce(response, (ms_producer){.next = write_counts, .state = self});
}
