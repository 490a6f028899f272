#include "api/metrics.h"

#include <stdlib.h>

#include "api/names.h"

static const int64_t bucket_us[] = {
    100, 250, 500, 1000, 2500, 5000, 10000, 25000, 100000, 250000, 1000000, 5000000,
};

enum {
    BUCKETS = sizeof bucket_us / sizeof *bucket_us,
    FIRST_STATUS = 200,
    STATUSES = 400,
};

typedef struct {
    atomic_ullong by_status[STATUSES];
    atomic_ullong by_duration[BUCKETS + 1];
    atomic_ullong total_us;
} route_counts;

/* One for each route, and a last one for requests that have none. */
struct ms_metrics {
    route_counts counts;
};

ms_metrics *ms_metrics_new(void) {
    return calloc(ms_route_count + 1, sizeof(ms_metrics));
}

void ms_metrics_free(ms_metrics *metrics) {
    free(metrics);
}

void ms_metrics_count(ms_metrics *metrics, const ms_route *route, unsigned status,
                      int64_t duration_us) {
    route_counts *counts = &metrics[route ? (size_t)(route - ms_routes) : ms_route_count].counts;
    size_t bucket = 0;
    while (bucket < BUCKETS && duration_us > bucket_us[bucket])
        bucket++;
    atomic_fetch_add(&counts->by_status[status - FIRST_STATUS], 1);
    atomic_fetch_add(&counts->by_duration[bucket], 1);
    atomic_fetch_add(&counts->total_us, (unsigned long long)duration_us);
}

static void put_family(ms_response *response, const char *name, const char *type,
                       const char *help) {
    ms_put_format(response, "# HELP minesweeper_%s %s\n# TYPE minesweeper_%s %s\n", name, help,
                  name, type);
}

static void put_single(ms_response *response, const char *name, const char *type, const char *help,
                       unsigned long long value) {
    put_family(response, name, type, help);
    ms_put_format(response, "minesweeper_%s %llu\n", name, value);
}

/* Up to the last label of the route at the cursor; the caller adds its own and the value. */
static void put_route_series(ms_response *response, const char *name) {
    const ms_route *route = response->cursor < ms_route_count ? &ms_routes[response->cursor] : NULL;
    ms_put_format(response, "minesweeper_%s{method=\"%s\",route=\"%s\"", name,
                  route ? route->method : "other", route ? route->pattern : "other");
}

static void put_statuses(ms_response *response, route_counts *counts) {
    for (unsigned i = 0; i < STATUSES; i++) {
        const unsigned long long count = atomic_load(&counts->by_status[i]);
        if (count == 0)
            continue;
        put_route_series(response, "requests_total");
        ms_put_format(response, ",status=\"%u\"} %llu\n", FIRST_STATUS + i, count);
    }
}

static void put_histogram(ms_response *response, route_counts *counts) {
    unsigned long long total = 0;
    for (size_t i = 0; i <= BUCKETS; i++) {
        total += atomic_load(&counts->by_duration[i]);
        put_route_series(response, "request_duration_seconds_bucket");
        if (i < BUCKETS)
            ms_put_format(response, ",le=\"%g\"} %llu\n", (double)bucket_us[i] / 1e6, total);
        else
            ms_put_format(response, ",le=\"+Inf\"} %llu\n", total);
    }
    put_route_series(response, "request_duration_seconds_sum");
    ms_put_format(response, "} %.6f\n", (double)atomic_load(&counts->total_us) / 1e6);
    put_route_series(response, "request_duration_seconds_count");
    ms_put_format(response, "} %llu\n", total);
}

static ms_step_result for_each_route(ms_response *response,
                                     void (*put)(ms_response *, route_counts *)) {
    for (; response->cursor <= ms_route_count; response->cursor++) {
        if (ms_response_room(response) < MS_STEP_ROOM - 256)
            return MS_STEP_FULL;
        put(response, &response->api->metrics[response->cursor].counts);
    }
    return MS_STEP_DONE;
}

static ms_step_result write_requests(ms_response *response) {
    if (response->cursor == 0)
        put_family(response, "requests_total", "counter", "Requests answered.");
    return for_each_route(response, put_statuses);
}

static ms_step_result write_durations(ms_response *response) {
    if (response->cursor == 0)
        put_family(response, "request_duration_seconds", "histogram",
                   "Time from a request's last byte to the start of its reply.");
    return for_each_route(response, put_histogram);
}

static ms_step_result write_state(ms_response *response) {
    static const char *const lanes[] = {
        [MS_LANE_JOURNAL] = "journal",
        [MS_LANE_BULK] = "bulk",
        [MS_LANE_SOLVER] = "solver",
    };
    ms_api *api = response->api;
    const ms_store_stats store = ms_store_read_stats(api->store);

    put_family(response, "games", "gauge", "Games in memory.");
    for (int status = 0; status < MS_STATUS_COUNT; status++)
        ms_put_format(response, "minesweeper_games{status=\"%s\"} %zu\n", ms_status_names[status],
                      store.games[status]);
    put_family(response, "queued_requests", "gauge", "Requests that wait for a worker.");
    for (int lane = MS_LANE_JOURNAL; lane < MS_LANE_COUNT; lane++)
        ms_put_format(response, "minesweeper_queued_requests{lane=\"%s\"} %zu\n", lanes[lane],
                      atomic_load(&api->gauges.queued[lane]));

    put_single(response, "memory_bytes", "gauge", "Memory that games hold.", store.bytes);
    put_single(response, "memory_limit_bytes", "gauge", "The budget for games.", store.max_bytes);
    put_single(response, "body_bytes", "gauge", "Memory that large request bodies hold.",
               atomic_load(&api->bodies.used));
    put_single(response, "connections", "gauge", "Open connections.",
               atomic_load(&api->gauges.connections));
    put_single(response, "streams", "gauge", "Open event streams.",
               atomic_load(&api->streams.used));
    put_single(response, "journal_errors_total", "counter", "Calls to the journal that failed.",
               store.journal_errors);
    return MS_STEP_DONE;
}

void ms_handle_metrics(ms_call *call) {
    static ms_step *const steps[] = {write_state, write_requests, write_durations, NULL};
    ms_response_start(call->response, 200, "text/plain; version=0.0.4; charset=utf-8", steps);
}
