/* The program's settings, from its flags and its variables. A flag wins over its variable. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdio.h>

#include "minesweeper/api.h"

typedef struct {
    bool help;
    bool version;
    char host[256];
    uint32_t port;
    uint32_t threads;    /* 0 for one a core. */
    const char *journal; /* NULL for memory. It points into `argv` or `environment`. */
    uint32_t ttl_s;
    uint32_t max_memory_mib;
    uint32_t timeout_s;
    ms_api_config api;
} ms_options;

/* `environment` is as `environ`. On failure writes one line that names the cause to `error`. */
bool ms_options_parse(ms_options *options, int argc, char *const *argv, char *const *environment,
                      char *error, size_t error_size);

void ms_options_print_help(FILE *out);

#endif
