/* Keeps the count of the memory that large replies hold. */
#include "api/reply/holding.h"

#include "api/reply/problem.h"

enum {
    SMALL_BYTES = 4 << 10, /* Fits in a connection's own allowance. */
    MAX_BYTES = 32 << 20,
};

/* A reply is let in only if as much again stays free, so that the largest cannot shut out the
 * rest. */
bool ms_holding_reserve(ms_call *call, size_t bytes, ms_holding *holding) {
    if (bytes <= SMALL_BYTES)
        return true;
    *holding = (ms_holding){call->api, bytes};
    if (atomic_fetch_add(&call->api->analysis_bytes, bytes) + 2 * bytes <= MAX_BYTES)
        return true;
    ms_holding_release(holding);
    return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                      "The server is still sending other large analyses and boards. Try again "
                      "shortly.");
}

void ms_holding_release(ms_holding *holding) {
    if (holding->bytes > 0)
        atomic_fetch_sub(&holding->api->analysis_bytes, holding->bytes);
    holding->bytes = 0;
}
