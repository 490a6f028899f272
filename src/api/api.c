/* The path that every request takes:
 *
 *     find the route -> check the client's balance -> check its origin -> check the id's right
 *                    -> run the handler -> charge the client -> count the request and log it */
#include "minesweeper/api.h"

#include <stdlib.h>

#include "api/limits/billing.h"
#include "api/log.h"
#include "api/reply/problem.h"
#include "api/request/origin.h"
#include "api/request/parser.h"
#include "api/routes.h"
#include "api/site/policy.h"
#include "api/site/request_counts.h"
#include "minesweeper/system.h"

enum {
    MAX_BODY_MEMORY = 64 << 20,
    MAX_REPLY_MEMORY = 32 << 20,
};

static ms_route_counts *new_route_counts(void) {
    ms_route_counts *counts = calloc(ms_route_count + 1, sizeof *counts);
    for (size_t i = 0; counts && i <= ms_route_count; i++) {
        counts[i].method = i < ms_route_count ? ms_routes[i].method : "other";
        counts[i].pattern = i < ms_route_count ? ms_routes[i].pattern : "other";
    }
    return counts;
}

ms_api *ms_api_new(ms_store *store, const ms_api_config *config) {
    ms_api *api = calloc(1, sizeof *api);
    if (!api)
        return NULL;
    api->store = store;
    api->config = *config;
    const ms_store_stats stats = ms_store_read_stats(store);
    ms_quota_init(&api->streams, config->max_streams);
    ms_quota_init(&api->unfinished_replies, config->max_streams);
    ms_quota_init(&api->bodies, MAX_BODY_MEMORY);
    ms_quota_init(&api->reply_memory, MAX_REPLY_MEMORY);
    ms_quota_init(&api->games_being_sent, stats.max_bytes / 2);
    api->route_counts = new_route_counts();
    api->counted_routes = ms_route_count + 1;
    api->page_policy = ms_policy_for_page(&config->embed_origins);
    if (!ms_billing_set_up(api, stats) || !api->route_counts || !api->page_policy) {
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
    for (int growth = 0; growth < MS_GROWTH_COUNT; growth++)
        ms_rate_limiter_free(api->growth_limiters[growth]);
    free(api->route_counts);
    free(api->page_policy);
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
        return ms_problem(call->response, MS_PROBLEM_BODY_TOO_LARGE,
                          "The body is larger than the limit of 2 MiB (%d bytes).",
                          MS_API_MAX_BODY);
    case MS_FAULT_TOO_MANY_BODIES:
        return ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                          "The server is receiving too many large bodies. Try again shortly.");
    case MS_FAULT_QUEUE_FULL:
        return ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                          "Too much work is waiting for the server's workers. Try again shortly.");
    case MS_FAULT_NO_MEMORY:
        return ms_problem_no_memory(call->response);
    case MS_FAULT_NONE:
        break;
    }
    return true;
}

static void dispatch(ms_call *call, const ms_route *route) {
    if (!route)
        ms_routes_answer_other(call);
    else if (ms_origin_check(call) && refuse_fault(call))
        ms_routes_run(call, route);
}

/* The balance is checked again on each lane, so a client cannot queue work that it cannot pay. */
static void dispatch_within_rate(ms_call *call, const ms_route *route) {
    if (!ms_billing_admit(call, MS_SMALL_WORK))
        return;
    const int64_t began_cpu_us = ms_system_thread_cpu_us();
    dispatch(call, route);
    ms_billing_charge(call, ms_system_thread_cpu_us() - began_cpu_us);
}

static void finish(const ms_call *call, const ms_route *route) {
    ms_origin_add_headers(call);
    const unsigned status = call->response->status;
    const int64_t duration_us = ms_system_steady_us() - call->request->received_us;
    const size_t row = route ? (size_t)(route - ms_routes) : ms_route_count;
    ms_route_counts_add(&call->api->route_counts[row], status, duration_us);
    if (call->api->config.access_log)
        ms_log_request(call->request, status, duration_us);
}

bool ms_api_handle(ms_api *api, const ms_request *request, ms_response *response) {
    ms_call call;
    ms_call_begin(&call, api, request, response);
    const ms_route *route = ms_routes_find(&call);
    if (route && !route->outside_rate_limit && request->client.rate_limited)
        dispatch_within_rate(&call, route);
    else
        dispatch(&call, route);

    const bool answered = response->status != 0;
    if (answered)
        finish(&call, route);
    ms_call_end(&call);
    return answered;
}

bool ms_api_await_store(ms_api *api, ms_response *response, void (*wake)(void *context),
                        void *context) {
    if (!response->awaits_store)
        return false;
    response->awaits_store = false;
    response->waiter.wake = wake;
    response->waiter.context = context;
    return ms_store_await(api->store, &response->waiter, ms_system_wall_ms());
}
