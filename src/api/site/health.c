/* GET /healthz: whether games can be read and written now. */
#include "api/reply/json.h"
#include "api/reply/problem.h"
#include "api/site/handlers.h"

void ms_handle_health(ms_call *call) {
    if (!ms_call_require_store(call))
        return;
    if (ms_store_check(call->api->store) == MS_OK)
        ms_json_answer(call->response, 200, "application/json", json_pack("{ss}", "status", "ok"));
    else
        ms_problem(call->response, MS_PROBLEM_STORE_UNAVAILABLE,
                   "The store is not available. The server's log has the cause.");
}
