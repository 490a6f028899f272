/* Writes a Location or the root of a URL, under the path prefix that a proxy has stripped. */
#include "api/reply/location.h"

#include <strings.h>

#include "api/request/query.h"

enum {
    MAX_PREFIX = 128,
    MAX_HOST = 200,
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

/* The first of a list of hosts, or an empty one unless that is only a name and a port. */
static ms_span read_host(const ms_call *call, const char *header) {
    static const char host_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                          "0123456789-._:[]";
    const char *host = ms_header_get(call, header);
    const size_t length = host ? strspn(host, host_characters) : 0;
    if (length == 0 || length > MAX_HOST || (host[length] != '\0' && host[length] != ','))
        return (ms_span){"", 0};
    return (ms_span){host, length};
}

void ms_location_put_root(ms_buffer *out, const ms_call *call) {
    const char *scheme = ms_header_get(call, "X-Forwarded-Proto");
    ms_put(out, scheme && strncasecmp(scheme, "https", 5) == 0 ? "https://" : "http://");
    ms_span host = read_host(call, "X-Forwarded-Host");
    if (host.length == 0)
        host = read_host(call, "Host");
    ms_put_bytes(out, host.text, host.length);
    ms_put(out, host.length == 0 ? "localhost:8080" : "");
    const ms_span prefix = read_prefix(call);
    ms_put_bytes(out, prefix.text, prefix.length);
}
