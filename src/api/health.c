#include "api/handlers.h"
#include "api/problem.h"

void ms_handle_health(ms_call *call) {
    if (!ms_call_require_store(call))
        return;
    if (ms_store_check(call->api->store) != MS_OK) {
        ms_problem(call, MS_PROBLEM_STORE_UNAVAILABLE,
                   "The store is not available. The server's log has the cause.");
        return;
    }
    ms_response_start(call->response, 200, "application/json", NULL);
    ms_put(call->response, "{\"status\":\"ok\"}\n");
}
