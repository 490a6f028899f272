/* The path that every request takes:
 *
 *     find the route -> check the client's balance -> check its origin -> run the handler
 *                    -> charge the client -> count the request and log it */
#include "minesweeper/api.h"

#include <stdlib.h>

#include "api/access_log.h"
#include "api/notices.h"
#include "api/reply/problem.h"
#include "api/request/origin.h"
#include "api/request/parser.h"
#include "api/request_counts.h"
#include "minesweeper/system.h"

enum {
    MAX_BODY_MEMORY = 64 << 20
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
    api->route_counts = ms_request_counts_new();
    if (!api->rate_limiter || !api->route_counts) {
        ms_api_free(api);
        return NULL;
    }
    ms_parser_set_up();
    return api;
}

void ms_api_free(ms_api *api) {
    if (!api)
        return;
    ms_rate_limiter_free(api->rate_limiter);
    free(api->route_counts);
    free(api);
}

ms_gauges *ms_api_gauges(ms_api *api) {
    return &api->gauges;
}

bool ms_api_take_body_memory(ms_api *api, ms_client client, size_t bytes) {
    return ms_quota_take(&api->bodies, client, bytes);
}

void ms_api_give_back_body_memory(ms_api *api, ms_client client, size_t bytes) {
    ms_quota_give_back(&api->bodies, client, bytes);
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
    case MS_FAULT_NONE:
        break;
    }
    return true;
}

static bool check_balance(ms_call *call) {
    const int64_t wait_s = ms_rate_limiter_wait_s(call->api->rate_limiter,
                                                  call->request->client.key, ms_system_steady_us());
    if (wait_s == 0)
        return true;

    ms_notice_rate_limited(&call->request->client);
    ms_problem(call, MS_PROBLEM_RATE_LIMITED,
               "This address has used its %u units a minute. Try again in %lld s.",
               call->api->config.rate_limit, (long long)wait_s);
    ms_response_format_header(call->response, "Retry-After", "%lld", (long long)wait_s);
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
    uint64_t cost = ms_price(MS_WORK_WORKER_US, spent_us);
    if (call->response->status != 0)
        cost += call->cost > 0 ? call->cost : ms_price(MS_WORK_REQUESTS, 1);
    ms_rate_limiter_charge(call->api->rate_limiter, call->request->client.key, cost,
                           ms_system_steady_us());
}

static void finish(const ms_call *call, const ms_route *route) {
    ms_origin_add_headers(call);
    const unsigned status = call->response->status;
    const int64_t duration_us = ms_system_steady_us() - call->request->received_us;
    ms_request_counts_add(call->api->route_counts, route, status, duration_us);
    if (call->api->config.access_log)
        ms_access_log(call->request, status, duration_us);
}

bool ms_api_handle(ms_api *api, const ms_request *request, ms_response *response) {
    ms_call call;
    ms_call_begin(&call, api, request, response);
    const ms_route *route = ms_routes_find(&call);
    if (route && route->rate_limited && request->client.rate_limited)
        dispatch_within_rate(&call, route);
    else
        dispatch(&call, route);

    const bool answered = response->status != 0;
    if (answered)
        finish(&call, route);
    ms_call_end(&call);
    return answered;
}
