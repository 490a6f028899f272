/* Starts and stops the server's threads: the network threads, the workers and the acceptor. */
#include "minesweeper/http.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "http/acceptor.h"
#include "http/exchange.h"
#include "http/listener.h"
#include "minesweeper/system.h"

enum {
    MAX_CONNECTIONS = 16384,
    LEAST_CONNECTIONS = 8,
    SPARE_FILES = 40,       /* For the journal, the listener and the standard streams. */
    MAX_SOLVER_THREADS = 4, /* Each may hold 32 MiB. */

    /* Both count from when a stop is asked for. The gap between them is for the jobs that are
     * already running, which may need a second or two. */
    CANCEL_QUEUED_AFTER_MS = 7000,
    GIVE_UP_AFTER_MS = 9500,
};

struct ms_http {
    ms_exchanges exchanges;
    ms_acceptor *acceptor;
    ms_loops *loops;
    char url[MS_URL_SIZE];
};

/* Raises the limit on open files as far as the system allows, and returns it. */
static size_t raise_file_limit(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    const struct rlimit raised = {files.rlim_max, files.rlim_max};
    const rlim_t limit = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? files.rlim_max : files.rlim_cur;
    return limit < INT_MAX ? (size_t)limit : INT_MAX;
}

/* Each connection takes a file, and the server's own files come off the limit first. */
size_t ms_http_connection_limit(unsigned threads) {
    const size_t files = raise_file_limit();
    const size_t own = SPARE_FILES + ms_loops_files_needed(threads, files);
    if (files < own + LEAST_CONNECTIONS)
        return LEAST_CONNECTIONS;
    return files - own < MAX_CONNECTIONS ? files - own : MAX_CONNECTIONS;
}

static bool start_lanes(ms_http *http, const ms_http_config *config) {
    const unsigned solvers =
        config->threads < MAX_SOLVER_THREADS ? config->threads : MAX_SOLVER_THREADS;
    const ms_workers_config lanes[MS_LANE_COUNT] = {
        [MS_LANE_JOURNAL] = {.threads = config->has_journal ? 16 : 0, .capacity = 4096},
        [MS_LANE_BULK] = {.threads = 2, .capacity = 256, .niceness = 5, .fair = true},
        [MS_LANE_SOLVER] = {.threads = solvers, .capacity = 256, .niceness = 10, .fair = true},
    };
    ms_gauges *gauges = ms_api_gauges(http->exchanges.api);
    for (int lane = MS_LANE_JOURNAL; lane < MS_LANE_COUNT; lane++) {
        http->exchanges.lanes[lane] = ms_workers_start(&lanes[lane], &gauges->queued[lane]);
        if (!http->exchanges.lanes[lane])
            return false;
    }
    return true;
}

static struct MHD_Daemon *start_daemon(void *context) {
    ms_http *http = context;
    /* libmicrohttpd's error log stays off, since it quotes what clients send, ids included.
     * A daemon needs no channel between threads (ITC), for which version 1.0 would open a file. */
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | (MHD_ALLOW_SUSPEND_RESUME & ~MHD_USE_ITC) | MHD_USE_NO_LISTEN_SOCKET,
        0, NULL, NULL, ms_exchange_handle, &http->exchanges,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX, /* The acceptor has the limit. */
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MS_HTTP_CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, ms_acceptor_notify, http->acceptor,
        MHD_OPTION_URI_LOG_CALLBACK, ms_exchange_on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, ms_exchange_on_completed, &http->exchanges,
        MHD_OPTION_UNESCAPE_CALLBACK, ms_exchange_unescape, NULL,
        MHD_OPTION_END);
    // clang-format on
}

static bool start_loops(ms_http *http, const ms_http_config *config) {
    http->loops = ms_loops_start(&(ms_loops_config){
        .threads = config->threads,
        .start_daemon = start_daemon,
        .context = http,
        .connection_count = &ms_api_gauges(http->exchanges.api)->connections,
    });
    return http->loops != NULL;
}

ms_http *ms_http_start(ms_api *api, const ms_http_config *config, char *error, size_t error_size) {
    ms_http *http = calloc(1, sizeof *http);
    if (!http) {
        (void)snprintf(error, error_size, "out of memory");
        return NULL;
    }
    const int listener = ms_listener_open(config->host, config->port, http->url, error, error_size);
    if (listener < 0) {
        free(http);
        return NULL;
    }

    http->exchanges.api = api;
    http->acceptor = ms_acceptor_new(&(ms_acceptor_config){
        .listener = listener,
        .max_connections = config->max_connections,
        .timeout_us = (int64_t)config->timeout_s * 1000000,
        .connection_count = &ms_api_gauges(api)->connections,
    });
    if (http->acceptor && start_lanes(http, config) && start_loops(http, config) &&
        ms_acceptor_start(http->acceptor, http->loops))
        return http;

    (void)snprintf(error, error_size,
                   "cannot start %u threads: the system allows too few threads or open files, or "
                   "too little memory",
                   config->threads);
    ms_http_stop(http);
    return NULL;
}

const char *ms_http_url(const ms_http *http) {
    return http->url;
}

static void await_requests(ms_http *http, int64_t asked_us, int64_t until_ms) {
    while (atomic_load(&http->exchanges.in_flight) > 0 &&
           ms_system_steady_us() - asked_us < until_ms * 1000)
        usleep(5000);
}

/* The order matters, because libmicrohttpd aborts if it is stopped while a connection is suspended.
 * None is suspended once the acceptor has ended the streams, and the lanes have finished or
 * cancelled their jobs. */
void ms_http_stop(ms_http *http) {
    const int64_t asked_us = ms_system_steady_us();
    atomic_store(&http->exchanges.stopping, true);
    if (http->acceptor)
        ms_acceptor_stop(http->acceptor);
    await_requests(http, asked_us, CANCEL_QUEUED_AFTER_MS);
    for (int lane = MS_LANE_COUNT - 1; lane >= 0; lane--)
        ms_workers_stop(http->exchanges.lanes[lane]);
    await_requests(http, asked_us, GIVE_UP_AFTER_MS);

    ms_loops_stop(http->loops);
    for (int lane = 0; lane < MS_LANE_COUNT; lane++)
        ms_workers_free(http->exchanges.lanes[lane]);
    ms_acceptor_free(http->acceptor);
    free(http);
}
