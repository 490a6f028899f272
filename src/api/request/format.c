/* Chooses the format of a reply, from the query or the Accept header. */
#include "api/request/format.h"

#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/accept.h"
#include "api/request/query.h"

/* At equal quality, the type that is named more closely wins. JSON wins a full tie, since some
 * libraries list both types by default. It is also what a client gets that accepts neither. */
static bool prefers_text(ms_pairs headers) {
    const ms_acceptance text = ms_accept_rate(headers, "text/plain");
    const ms_acceptance json = ms_accept_rate(headers, "application/json");
    if (text.quality == 0 || text.quality < json.quality)
        return false;
    return text.quality > json.quality || text.match > json.match;
}

bool ms_format_read(ms_call *call, ms_format *format) {
    const char *name = ms_query_get(call, "format");
    if (!name) {
        *format = prefers_text(call->request->headers) ? MS_FORMAT_TEXT : MS_FORMAT_JSON;
        return true;
    }
    *format = strcasecmp(name, "text") == 0 ? MS_FORMAT_TEXT : MS_FORMAT_JSON;
    if (*format == MS_FORMAT_JSON && strcasecmp(name, "json") != 0)
        return ms_problem(call, MS_PROBLEM_INVALID_REQUEST,
                          "format is \"%.40s\", but must be one of json, text.", name);
    return true;
}
