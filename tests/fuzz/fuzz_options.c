/* A line for each argument, or for each variable where it starts with 'M'.
 *
 * Settings that are taken are within their ranges. A refusal is one line, and never holds the
 * password of a Redis address. */
#include "fuzz.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"

enum {
    MAX_LINES = 80
};

static void check_settings(const ms_options *options) {
    assert(options->host[0] && memchr(options->host, '\0', sizeof options->host));
    assert(options->port <= 65535 && options->threads <= 256);
    assert(options->ttl_s > 0 && options->max_memory_mib > 0 && options->timeout_s > 0);
    assert(!options->journal || strcmp(options->journal, "memory") != 0);

    const ms_api_config *api = &options->api;
    assert(api->trusted_proxy_count <= MS_API_MAX_LISTED);
    assert(api->cors_origins.count <= MS_API_MAX_LISTED);
    for (size_t i = 0; i < api->trusted_proxy_count; i++) {
        const ms_network *network = &api->trusted_proxies[i];
        assert(network->prefix_bits <= 128 && ms_address_in_network(&network->address, network));
    }
    for (size_t i = 0; i < api->cors_origins.count; i++) {
        const char *origin = api->cors_origins.items[i];
        assert(strcmp(origin, "*") == 0 || strstr(origin, "://"));
        /* After a scheme, a star is the whole port, and follows a host. */
        const char *host = strstr(origin, "://");
        const char *star = host ? strchr(host, '*') : NULL;
        assert(!star || (star > host + 4 && strcmp(star - 1, ":*") == 0));
        for (const char *c = origin; *c; c++)
            assert(isgraph((unsigned char)*c) && !isupper((unsigned char)*c));
    }
}

static void check_error(const char *error) {
    assert(error[0] && !strstr(error, ":secret@"));
    for (const char *c = error; *c; c++)
        assert(!iscntrl((unsigned char)*c));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *arguments[MAX_LINES + 2] = {"minesweeperd"};
    char *variables[MAX_LINES + 1] = {0};
    int argument_count = 1;
    int variable_count = 0;
    char *text = terminated_copy(data, size);
    char *rest = text;
    while (rest && *rest && argument_count + variable_count <= MAX_LINES) {
        /* Each has its own block, so that a sanitizer sees a read past its end. */
        char *line = strdup(strsep(&rest, "\n"));
        assert(line);
        if (line[0] == 'M')
            variables[variable_count++] = line;
        else
            arguments[argument_count++] = line;
    }

    ms_options options;
    char error[512] = "";
    if (ms_options_parse(&options, argument_count, arguments, variables, error, sizeof error))
        check_settings(&options);
    else
        check_error(error);

    while (argument_count > 1)
        free(arguments[--argument_count]);
    while (variable_count > 0)
        free(variables[--variable_count]);
    free(text);
    return 0;
}
