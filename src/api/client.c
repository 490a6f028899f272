#include "api/client.h"

#include <ctype.h>
#include <strings.h>

static const char forwarded_for[] = "X-Forwarded-For";

static bool is_trusted(const ms_api_config *config, const ms_address *address) {
    for (size_t i = 0; i < config->trusted_proxy_count; i++) {
        if (ms_address_in_network(address, &config->trusted_proxies[i]))
            return true;
    }
    return false;
}

/* Steps from proxy to proxy, right to left through one header line. Returns false at a hop that is
 * untrusted or unreadable: whatever stands to its left could have been made up. */
static bool follow_hops(const ms_api_config *config, const char *list, ms_address *client) {
    const char *end = list + strlen(list);
    while (end > list) {
        const char *start = end;
        while (start > list && start[-1] != ',' && !isspace((unsigned char)start[-1]))
            start--;
        if (start == end) {
            end--;
            continue;
        }
        ms_address hop;
        if (!ms_address_parse(start, (size_t)(end - start), &hop))
            return false;
        *client = hop;
        if (!is_trusted(config, client))
            return false;
        end = start;
    }
    return true;
}

ms_client ms_client_identify(const ms_call *call) {
    const ms_api_config *config = &call->api->config;
    const ms_fields headers = call->request->headers;
    ms_address address = call->request->peer;
    const bool exempt = config->exempt_loopback && ms_address_is_loopback(&address) &&
                        !ms_call_header(call, forwarded_for);

    bool trusted = is_trusted(config, &address);
    for (size_t i = headers.count; trusted && i-- > 0;) {
        if (strcasecmp(headers.items[i].name, forwarded_for) == 0)
            trusted = follow_hops(config, headers.items[i].value, &address);
    }
    return (ms_client){address, config->rate_limit > 0 && !exempt};
}
