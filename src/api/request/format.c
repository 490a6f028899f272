/* Chooses the format of a reply, from the query or the Accept header. */
#include "api/request/format.h"

#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/accept.h"
#include "api/request/query.h"

/* Text can win only by its name or by a quality. Most clicks come with neither, and rating their
 * Accept header would be a tenth of their work. */
static bool may_prefer_text(ms_pairs headers) {
    for (size_t i = 0; i < headers.count; i++) {
        const ms_pair *header = &headers.items[i];
        if (strcasecmp(header->name, "Accept") == 0 &&
            (strchr(header->value, ';') || strcasestr(header->value, "text/")))
            return true;
    }
    return false;
}

/* At equal quality, the type that is named more closely wins. The other type wins a full tie, since
 * some libraries list both by default. It is also what a client gets that accepts neither. */
static bool prefers_text(const ms_call *call, const char *other_type) {
    if (!may_prefer_text(call->request->headers))
        return false;
    const ms_acceptance text = ms_accept_rate(call->request->headers, "text/plain");
    const ms_acceptance other = ms_accept_rate(call->request->headers, other_type);
    if (text.quality == 0 || text.quality < other.quality)
        return false;
    return text.quality > other.quality || text.match > other.match;
}

static bool query_names(const ms_call *call, const char *format) {
    const char *name = ms_query_get(call, "format");
    return name && strcasecmp(name, format) == 0;
}

bool ms_format_prefers_text_to_page(const ms_call *call) {
    if (ms_query_get(call, "format"))
        return query_names(call, "text");
    return prefers_text(call, "text/html") && prefers_text(call, "application/json");
}

/* The view is checked here, before a move is made, and read again for the reply. */
static bool choose(ms_call *call, bool text, ms_format *format) {
    *format = text ? MS_FORMAT_TEXT : MS_FORMAT_JSON;
    bool unused;
    return !text || (ms_query_boolean(call, "compact", &unused) &&
                     ms_query_boolean(call, "frontier", &unused));
}

bool ms_format_read(ms_call *call, ms_format *format) {
    const char *name = ms_query_get(call, "format");
    if (!name)
        return choose(call, prefers_text(call, "application/json"), format);
    if (query_names(call, "text") || query_names(call, "json"))
        return ms_format_read_query(call, format);
    return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "format is \"%.40s\", but must be one of json, text.", name);
}

bool ms_format_read_query(ms_call *call, ms_format *format) {
    return choose(call, query_names(call, "text"), format);
}

ms_text_view ms_format_text_view(const ms_call *call, ms_grid grid) {
    return (ms_text_view){grid, ms_query_is_true(call, "compact"),
                          ms_query_is_true(call, "frontier")};
}
