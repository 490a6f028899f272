/* Keeps the count of the memory that large replies hold. */
#include "api/limits/reply_memory.h"

#include "api/reply/problem.h"

enum {
    SMALL_BYTES = 4 << 10 /* Fits in a connection's own allowance. */
};

/* A reply is let in only if as much again stays free, so that the largest cannot shut out the
 * rest. */
bool ms_reply_memory_try(ms_api *api, const ms_client *client, size_t bytes,
                         ms_reply_memory *memory) {
    if (bytes <= SMALL_BYTES)
        return true;
    ms_quota *quota = &api->reply_memory;
    if (!ms_quota_take(quota, *client, 2 * bytes))
        return false;
    ms_quota_give_back(quota, *client, bytes);
    *memory = (ms_reply_memory){quota, client, bytes};
    return true;
}

bool ms_reply_memory_reserve(ms_call *call, size_t bytes, ms_reply_memory *memory) {
    return ms_reply_memory_try(call->api, &call->request->client, bytes, memory) ||
           ms_problem(call->response, MS_PROBLEM_SERVER_BUSY,
                      "The server is still sending other large replies. Try again shortly.");
}

void ms_reply_memory_release(ms_reply_memory *memory) {
    if (memory->bytes > 0)
        ms_quota_give_back(memory->quota, *memory->client, memory->bytes);
    memory->bytes = 0;
}
