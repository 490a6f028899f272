/* Writes a Location that climbs from the request's path to the root, and goes down from there. */
#include "api/reply/location.h"

void ms_location_add(ms_call *call, const char *resource, const char *id) {
    char climb[64] = ""; /* Far deeper than any route. */
    ms_buffer out = ms_buffer_over(climb, sizeof climb - 1);
    for (size_t depth = ms_path_depth(call->request->path); depth > 0; depth--)
        ms_put(&out, "../");
    ms_response_format_header(call->response, "Location", "%s%s%s%s", climb, resource,
                              id ? "/" : "", id ? id : "");
}
