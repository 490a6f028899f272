/* Keeps the count of the memory that large replies hold. */
#include "api/limits/reply_memory.h"

#include "api/reply/problem.h"

enum {
    SMALL_BYTES = 4 << 10 /* Fits in a connection's own allowance. */
};

/* A reply is let in only if as much again stays free, so that the largest cannot shut out the
 * rest. */
bool ms_holding_try(ms_api *api, const ms_client *client, size_t bytes, ms_holding *holding) {
    if (bytes <= SMALL_BYTES)
        return true;
    ms_quota *quota = &api->holdings;
    if (!ms_quota_take(quota, *client, 2 * bytes))
        return false;
    ms_quota_give_back(quota, *client, bytes);
    *holding = (ms_holding){quota, client, bytes};
    return true;
}

bool ms_holding_reserve(ms_call *call, size_t bytes, ms_holding *holding) {
    return ms_holding_try(call->api, &call->request->client, bytes, holding) ||
           ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                      "The server is still sending other large replies. Try again shortly.");
}

void ms_holding_release(ms_holding *holding) {
    if (holding->bytes > 0)
        ms_quota_give_back(holding->quota, *holding->client, holding->bytes);
    holding->bytes = 0;
}
