/* Refuses the calls of a client that is over its limit, and charges for the others. */
#include "api/limits/billing.h"

#include "api/log.h"
#include "api/reply/problem.h"
#include "minesweeper/system.h"

enum {
    MAX_SMALL_CELLS = 50 * 50,
};

static const int64_t minute_us = INT64_C(60) * 1000 * 1000;

static const int64_t growth_refill_us = INT64_C(60) * 24 * 60 * 60 * 1000 * 1000; /* 60 days. */

/* The balances are parts of the share that challenges have of the memory. A game that is played one
 * move at a time takes up to 23 times as much on a disk, where the share is at least a third. So a
 * small disk makes the balances smaller, until one client's fit in it too. */
bool ms_billing_set_up(ms_api *api, ms_store_stats store) {
    const uint64_t on_disk = store.knows_usage ? store.usage.max_disk_bytes / 3 / 4 : UINT64_MAX;
    const uint64_t share =
        on_disk < store.max_challenge_bytes ? on_disk : store.max_challenge_bytes;
    ms_rate_limiter **growth = api->growth_limiters;
    api->rate_limiter = ms_rate_limiter_new((uint64_t)api->config.rate_limit * MS_UNIT, minute_us);
    growth[MS_GROWTH_BY_ENTERING] = ms_rate_limiter_new(share / 64, growth_refill_us);
    growth[MS_GROWTH_BY_PLAYING] = ms_rate_limiter_new(share / 8, growth_refill_us);
    return api->rate_limiter && growth[MS_GROWTH_BY_ENTERING] && growth[MS_GROWTH_BY_PLAYING];
}

/* What the request itself has taken from a balance so far: for its body, and on earlier lanes. */
static uint64_t paid_already(const ms_call *call, ms_scale scale) {
    const uint64_t *paid = call->response->paid;
    if (scale == MS_SMALL_WORK)
        return paid[MS_SMALL_WORK];
    return paid[MS_SMALL_WORK] + paid[MS_LARGE_WORK] +
           ms_price(MS_WORK_BYTES, call->request->body_size);
}

/* A request is not refused for a debt of its own making. If it were, it could meet the same refusal
 * each time that it came back after Retry-After. */
static bool check_balance(ms_call *call, ms_scale scale) {
    ms_rate_limiter *limiter = call->api->rate_limiter;
    const uint64_t client = call->request->client.key;
    const int64_t now = ms_system_steady_us();
    const int64_t own_debt_us = ms_rate_limiter_refill_us(limiter, paid_already(call, scale));
    const long long wait_s = ms_rate_limiter_wait_s(limiter, client, scale, now);
    if (wait_s == 0 || ms_rate_limiter_wait_s(limiter, client, scale, now + own_debt_us) == 0)
        return true;

    ms_log_rate_limited(&call->request->client);
    ms_problem(call->response, MS_PROBLEM_RATE_LIMITED,
               "This address has used its %u units a minute. Try again in %lld s%s.",
               call->api->config.rate_limit, wait_s,
               scale == MS_LARGE_WORK ? ", or with a board of up to 2500 cells, or up to 20 puzzles"
                                      : "");
    ms_response_format_header(call->response, "Retry-After", "%lld", wait_s);
    return false;
}

/* Long replies can be asked for faster than they are paced, so they could fill every connection. */
static bool check_unfinished_replies(ms_call *call, ms_scale scale) {
    const ms_client client = call->request->client;
    if (ms_quota_is_passed_by(&call->api->unfinished_replies, client))
        return ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                          "This address is still reading too many long replies. Finish or close "
                          "those, and try again.");
    if (scale == MS_LARGE_WORK && ms_quota_is_passed_by(&call->api->games_being_sent, client))
        return ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                          "This address is still reading replies about other large games. Finish "
                          "or close those, and try again.");
    return true;
}

bool ms_billing_admit(ms_call *call, ms_scale scale) {
    if (!call->request->client.rate_limited)
        return true;
    if (!check_balance(call, scale) || !check_unfinished_replies(call, scale))
        return false;
    call->scale = scale;
    return true;
}

bool ms_billing_admit_board(ms_call *call, ms_grid grid) {
    return ms_grid_cells(grid) <= MAX_SMALL_CELLS || ms_billing_admit(call, MS_LARGE_WORK);
}

void ms_billing_charge(ms_call *call, int64_t cpu_us) {
    const ms_client *client = &call->request->client;
    uint64_t cost = ms_price(MS_WORK_CPU_US, (uint64_t)cpu_us);
    if (call->response->status != 0) {
        const uint64_t price = call->cost > 0 ? call->cost : ms_price(MS_WORK_REQUESTS, 1);
        cost = price > cost ? price : cost;
        call->response->meter.api = call->api;
        call->response->meter.client = client;
    }
    call->response->paid[call->scale] += cost;
    ms_rate_limiter_charge(call->api->rate_limiter, client->key, call->scale, cost,
                           ms_system_steady_us());
}

bool ms_billing_admit_growth(ms_call *call, ms_growth growth) {
    const ms_client *client = &call->request->client;
    if (!client->rate_limited)
        return true;
    const long long wait_s = ms_rate_limiter_wait_s(call->api->growth_limiters[growth], client->key,
                                                    MS_SMALL_WORK, ms_system_steady_us());
    if (wait_s == 0)
        return true;
    ms_log_growth_limited(client);
    ms_problem(
        call->response, MS_PROBLEM_RATE_LIMITED,
        "This address has added as much to challenges as it may for now, since they are kept "
        "for weeks. Try again in %lld s. The server's host can raise the limit with --max-memory.",
        wait_s);
    ms_response_format_header(call->response, "Retry-After", "%lld", wait_s);
    return false;
}

void ms_billing_charge_growth(ms_call *call, ms_growth growth, size_t bytes) {
    const ms_client *client = &call->request->client;
    if (client->rate_limited && bytes > 0)
        ms_rate_limiter_charge(call->api->growth_limiters[growth], client->key, MS_SMALL_WORK,
                               bytes, ms_system_steady_us());
}

/* Only a body that is large work has enough bytes to cost anything. */
void ms_api_charge_for_body(ms_api *api, ms_client client, size_t before, size_t after) {
    const uint64_t cost = ms_price(MS_WORK_BYTES, after) - ms_price(MS_WORK_BYTES, before);
    if (cost > 0 && client.rate_limited)
        ms_rate_limiter_charge(api->rate_limiter, client.key, MS_LARGE_WORK, cost,
                               ms_system_steady_us());
}
