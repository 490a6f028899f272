/* Keeps the count of the memory that large replies hold. */
#include "api/reply/holding.h"

#include "api/reply/problem.h"

enum {
    SMALL_BYTES = 4 << 10 /* Fits in a connection's own allowance. */
};

/* A reply is let in only if as much again stays free, so that the largest cannot shut out the
 * rest. */
bool ms_holding_reserve(ms_call *call, size_t bytes, ms_holding *holding) {
    if (bytes <= SMALL_BYTES)
        return true;
    ms_quota *quota = &call->api->holdings;
    const ms_client *client = &call->request->client;
    if (!ms_quota_take(quota, *client, 2 * bytes))
        return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                          "The server is still sending other large replies. Try again "
                          "shortly.");
    ms_quota_give_back(quota, *client, bytes);
    *holding = (ms_holding){quota, client, bytes};
    return true;
}

void ms_holding_release(ms_holding *holding) {
    if (holding->bytes > 0)
        ms_quota_give_back(holding->quota, *holding->client, holding->bytes);
    holding->bytes = 0;
}
