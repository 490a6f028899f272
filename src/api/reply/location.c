/* Writes a Location, under the path prefix that a proxy has stripped. */
#include "api/reply/location.h"

#include "api/request/query.h"

enum {
    MAX_PREFIX = 128
};

/* The prefix without its final slash, or an empty one. Anyone may send the header, since it changes
 * only their own reply. But it must be a plain path, so that it cannot lead to another host. */
static ms_span read_prefix(const ms_call *call) {
    static const char path_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                          "0123456789-._~%/@+";
    const char *prefix = ms_header_get(call, "X-Forwarded-Prefix");
    const size_t length = prefix ? strspn(prefix, path_characters) : 0;
    if (length == 0 || length > MAX_PREFIX || prefix[length] != '\0' || prefix[0] != '/' ||
        strstr(prefix, "//"))
        return (ms_span){"", 0};
    return (ms_span){prefix, length - (prefix[length - 1] == '/')};
}

void ms_location_add(ms_call *call, const char *resource, const char *id) {
    const ms_span prefix = read_prefix(call);
    ms_response_format_header(call->response, "Location", "%.*s/%s%s%s", (int)prefix.length,
                              prefix.text, resource, id ? "/" : "", id ? id : "");
}
