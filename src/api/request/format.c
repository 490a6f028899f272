/* Chooses the format of a reply, from the query or the Accept header. */
#include "api/request/format.h"

#include <stdlib.h>
#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/query.h"

/* The quality that an Accept header gives to exactly this type, or -1 where it is not listed. */
static double quality_of(const char *accept, const char *type) {
    for (const char *item = accept; *item; item += strcspn(item, ",")) {
        item += strspn(item, ", \t");
        const size_t length = strcspn(item, ",; \t");
        if (length != strlen(type) || strncasecmp(item, type, length) != 0)
            continue;
        const char *quality = memmem(item, strcspn(item, ","), "q=", 2);
        return quality ? strtod(quality + 2, NULL) : 1;
    }
    return -1;
}

/* JSON wins a tie, since some libraries list both types by default. */
static bool prefers_text(const char *accept) {
    const double text = quality_of(accept, "text/plain");
    if (!(text > 0))
        return false;
    const double json = quality_of(accept, "application/json");
    return json >= 0 ? text > json : text >= quality_of(accept, "*/*");
}

bool ms_format_read(ms_call *call, ms_format *format) {
    const char *name = ms_query_get(call, "format");
    if (!name) {
        const char *accept = ms_header_get(call, "Accept");
        *format = accept && prefers_text(accept) ? MS_FORMAT_TEXT : MS_FORMAT_JSON;
        return true;
    }
    *format = strcasecmp(name, "text") == 0 ? MS_FORMAT_TEXT : MS_FORMAT_JSON;
    if (*format == MS_FORMAT_JSON && strcasecmp(name, "json") != 0)
        return ms_problem(call, MS_PROBLEM_INVALID_REQUEST,
                          "format is \"%.40s\", but must be one of json, text.", name);
    return true;
}
