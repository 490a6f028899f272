/* Finds out who is asking. Each proxy adds the address that it heard from to X-Forwarded-For, so
 * the list is read from the right for as long as it names proxies that the host trusts. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "api/state.h"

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

ms_client ms_api_identify(const ms_api *api, ms_address peer, ms_pairs headers) {
    const ms_api_config *config = &api->config;
    ms_address address = peer;
    bool exempt = config->exempt_loopback && ms_address_is_loopback(&address);
    bool trusted = is_trusted(config, &address);
    for (size_t i = headers.count; i-- > 0;) {
        const ms_pair *header = &headers.items[i];
        if (strcasecmp(header->name, "X-Forwarded-For") != 0)
            continue;
        exempt = false;
        trusted = trusted && follow_hops(config, header->value, &address);
    }
    return (ms_client){address, ms_address_client_key(&address), config->rate_limit > 0 && !exempt};
}
