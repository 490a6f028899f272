/* The path that every request takes: who is asking, may they, the handler, and the accounts. */
#include "minesweeper/api.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/body.h"
#include "api/metrics.h"
#include "api/origin.h"
#include "api/problem.h"
#include "api/rate_limit.h"
#include "minesweeper/system.h"

enum {
    WORKER_US_PER_COST = 10000 / MS_COST_UNIT,
    MAX_BODY_MEMORY = 64 << 20,
};

ms_api *ms_api_new(ms_store *store, const ms_api_config *config) {
    ms_api *api = calloc(1, sizeof *api);
    if (!api)
        return NULL;
    api->store = store;
    api->config = *config;
    api->streams.capacity = config->max_streams;
    api->bodies.capacity = MAX_BODY_MEMORY;
    api->rate_limiter = ms_rate_limiter_new(config->rate_limit);
    api->metrics = ms_metrics_new();
    if (!api->rate_limiter || !api->metrics) {
        ms_api_free(api);
        return NULL;
    }
    ms_body_set_up();
    return api;
}

void ms_api_free(ms_api *api) {
    if (!api)
        return;
    ms_rate_limiter_free(api->rate_limiter);
    ms_metrics_free(api->metrics);
    free(api);
}

ms_gauges *ms_api_gauges(ms_api *api) {
    return &api->gauges;
}

bool ms_api_take_body_memory(ms_api *api, ms_client client, size_t bytes) {
    return ms_pool_take(&api->bodies, client, bytes);
}

void ms_api_give_back_body_memory(ms_api *api, ms_client client, size_t bytes) {
    ms_pool_give_back(&api->bodies, client, bytes);
}

static bool refuse_fault(ms_call *call) {
    switch (call->request->fault) {
    case MS_FAULT_BODY_TOO_LARGE:
        return ms_problem(call, MS_PROBLEM_BODY_TOO_LARGE,
                          "The body is larger than the limit of 2 MiB (%d bytes).",
                          MS_API_MAX_BODY);
    case MS_FAULT_TOO_MANY_BODIES:
        return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                          "The server is receiving too many large bodies. Try again shortly.");
    case MS_FAULT_QUEUE_FULL:
        return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                          "Too much work is waiting for the server's workers. Try again shortly.");
    case MS_FAULT_NO_MEMORY:
        return ms_problem_unless_ok(call, MS_NO_MEMORY);
    default:
        return true;
    }
}

static bool check_balance(ms_call *call) {
    const int64_t wait_s =
        ms_rate_limiter_wait_s(call->api->rate_limiter, call->client.key, ms_system_steady_us());
    if (wait_s == 0)
        return true;

    ms_response *response = call->response;
    ms_problem(call, MS_PROBLEM_RATE_LIMITED,
               "This address has used its %u units a minute. Try again in %lld s.",
               call->api->config.rate_limit, (long long)wait_s);
    (void)snprintf(response->header_text, sizeof response->header_text, "%lld", (long long)wait_s);
    ms_response_add_header(response, "Retry-After", response->header_text);
    return false;
}

static void dispatch(ms_call *call, const ms_route *route) {
    if (!route)
        ms_routes_answer_other(call);
    else if (ms_origin_check(call) && refuse_fault(call))
        route->handler(call);
}

/* The balance is checked again on each lane, so a client cannot queue work that it cannot pay. */
static void dispatch_within_rate(ms_call *call, const ms_route *route) {
    if (!check_balance(call))
        return;
    const bool timed = call->request->lane != MS_LANE_NETWORK;
    const int64_t started_us = timed ? ms_system_thread_cpu_us() : 0;
    dispatch(call, route);

    const uint64_t spent_us = timed ? (uint64_t)(ms_system_thread_cpu_us() - started_us) : 0;
    uint64_t cost = spent_us / WORKER_US_PER_COST;
    if (call->response->status != 0)
        cost += call->cost > 0 ? call->cost : 1;
    ms_rate_limiter_charge(call->api->rate_limiter, call->client.key, cost, ms_system_steady_us());
}

/* An id may stand anywhere in a mistyped request, so every long run of hex digits is cut short. */
static void mask(const char *text, char *out, size_t size) {
    size_t run = 0;
    char *const last = &out[size - sizeof "..."];
    for (; *text && out < last; text++) {
        run = isxdigit((unsigned char)*text) ? run + 1 : 0;
        if (run == MS_ID_LOGGED + 1)
            out = ms_copy_text(out, "...");
        else if (run <= MS_ID_LOGGED)
            *out++ = (char)(isgraph((unsigned char)*text) ? *text : '?');
    }
    *out = '\0';
}

static void log_access(const ms_call *call, int64_t duration_us) {
    char address[INET6_ADDRSTRLEN];
    char method[24];
    char path[160];
    ms_address_format(&call->client.address, address);
    mask(call->request->method, method, sizeof method);
    mask(call->request->path, path, sizeof path);
    ms_system_log("%s %s %s %u %.3fms", address, method, path, call->response->status,
                  (double)duration_us / 1000);
}

bool ms_api_handle(ms_api *api, const ms_request *request, ms_response *response) {
    ms_call call;
    memset(&call, 0, offsetof(ms_call, scratch));
    call.api = api;
    call.request = request;
    call.client = ms_api_identify(api, request);
    call.response = response;
    ms_scratch_init(&call.scratch);

    const ms_route *route = ms_routes_find(&call);
    if (route && route->rate_limited && call.client.rate_limited)
        dispatch_within_rate(&call, route);
    else
        dispatch(&call, route);
    ms_scratch_clear(&call.scratch);

    if (response->status == 0) {
        const ms_lane lane = response->lane;
        ms_response_reset(response);
        response->lane = lane;
        return false;
    }

    ms_origin_add_headers(&call);
    const int64_t duration_us = ms_system_steady_us() - request->received_us;
    ms_metrics_count(api->metrics, route, response->status, duration_us);
    if (api->config.access_log)
        log_access(&call, duration_us);
    return true;
}
