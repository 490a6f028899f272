/* The program's settings, which come from its flags and from environment variables. Where both are
 * given, the flag wins. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdio.h>

#include "minesweeper/api.h"

typedef struct {
    bool help;
    bool version;
    char host[256];
    uint32_t port;
    uint32_t threads; /* 0 means one for each core. */
    /* The journal's address, which points into `argv` or `environment`. NULL if games are kept only
     * in memory. */
    const char *journal;
    const char *redis_ca; /* A path that points there too, or NULL. */
    uint32_t ttl_s;
    uint32_t max_memory_mib;
    uint32_t max_disk_mib; /* 0 is no limit. */
    uint32_t timeout_s;
    ms_api_config api;
} ms_options;

/* `environment` is a list of NAME=VALUE that ends with NULL, like `environ`. On failure it returns
 * false, and writes one line that names the cause to `error`. */
bool ms_options_parse(ms_options *options, int argc, char *const *argv, char *const *environment,
                      char *error, size_t error_size);

/* The caller finds out from `out` whether it could be written. */
void ms_options_print_help(FILE *out);

#endif
