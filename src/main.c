/* Reads the settings, wires the parts together, and tidies the store until a signal says to stop.
 */
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "minesweeper/heap.h"
#include "minesweeper/http.h"
#include "minesweeper/store.h"
#include "minesweeper/system.h"
#include "options.h"

enum {
    EXIT_USAGE = 2,
    ERROR_SIZE = 512,
    MAX_DEFAULT_THREADS = 256,
    STOP_WITHIN_S = 10,
};

#define UNFLUSHED "the store's last writes may not have reached the disk"

/* These two are shared with the signal handlers. */
static atomic_bool stopping;
static atomic_bool needs_flush;

static unsigned count_cores(void) {
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < MAX_DEFAULT_THREADS ? (unsigned)count : MAX_DEFAULT_THREADS;
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

/* Threads inherit the mask, so these signals reach only the main thread, where it asks for them. */
static sigset_t block_signals(void) {
    sigset_t signals = stop_signals();
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    /* A closed socket or a full disk is an error to report, not a reason to die. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return signals;
}

/* A signal handler may not use stdio, and must not wait for a log that nobody reads. */
static void log_from_handler(const char *line) {
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0)
        (void)!write(STDERR_FILENO, line, strlen(line));
}

/* A stop that is held up, as by a hung journal, ends here. Every answered move is recorded, but a
 * journal that has not made its last flush could lose some in a power cut. */
static void exit_now(int signal_number) {
    (void)signal_number;
    log_from_handler("minesweeperd: forced exit, since the stop took too long\n");
    if (!needs_flush)
        _exit(EXIT_SUCCESS);
    log_from_handler("minesweeperd: " UNFLUSHED "\n");
    _exit(EXIT_FAILURE);
}

/* The time for the stop counts from the first call. */
static void begin_stop(int signal_number) {
    (void)signal_number;
    if (!atomic_exchange(&stopping, true))
        alarm(STOP_WITHIN_S);
}

/* Waits up to a second. Hosts send SIGHUP to reload a daemon or rotate its log, and expect it to go
 * on serving. */
static bool is_asked_to_stop(const sigset_t *signals) {
    const int received = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = 1});
    if (received == SIGHUP)
        ms_system_log("SIGHUP ignored: settings are read only at the start");
    return received == SIGINT || received == SIGTERM;
}

/* Tidying may hang with the journal, so meanwhile a handler takes the signal to stop. */
static void tidy_until_stopped(ms_store *store, const sigset_t *signals) {
    const sigset_t handled = stop_signals();
    (void)signal(SIGINT, begin_stop);
    (void)signal(SIGTERM, begin_stop);
    ms_heap heap = {0};
    while (!stopping && !is_asked_to_stop(signals)) {
        pthread_sigmask(SIG_UNBLOCK, &handled, NULL);
        ms_store_tidy(store, ms_system_wall_ms());
        pthread_sigmask(SIG_BLOCK, &handled, NULL);
        ms_store_set_stranded(store, ms_heap_trim(&heap, ms_store_read_stats(store).bytes));
    }
}

/* Returns false, with errno set, if anything that was printed could not be written. */
static bool flush_output(void) {
    return fflush(stdout) == 0 && !ferror(stdout);
}

static bool serve(ms_options *options, char error[ERROR_SIZE]) {
    if (!ms_system_open_standard_streams()) {
        (void)snprintf(error, ERROR_SIZE, "cannot open /dev/null: %m");
        return false;
    }
    const sigset_t signals = block_signals();
    const unsigned threads = options->threads ? options->threads : count_cores();
    const ms_http_config http_config = {
        .host = options->host,
        .port = (uint16_t)options->port,
        .threads = threads,
        .timeout_s = options->timeout_s,
        .max_connections = ms_http_connection_limit(threads),
        .has_journal = options->journal != NULL,
    };
    const ms_store_config store_config = {
        .journal = options->journal,
        .redis_ca = options->redis_ca,
        .ttl_ms = (int64_t)options->ttl_s * 1000,
        .max_bytes = (size_t)options->max_memory_mib << 20,
        .max_disk_bytes = (int64_t)options->max_disk_mib << 20,
    };
    /* A stream never times out, so streams alone must not be able to take every connection. */
    options->api.max_streams = http_config.max_connections / 4 * 3;

    ms_store *store = ms_store_new(&store_config, error, ERROR_SIZE);
    ms_api *api = store ? ms_api_new(store, &options->api) : NULL;
    ms_http *http = api ? ms_http_start(api, &http_config, error, ERROR_SIZE) : NULL;
    const bool started = http != NULL;
    if (store && !api)
        (void)snprintf(error, ERROR_SIZE, "out of memory");
    if (started) {
        printf("listening on %s\n", ms_http_url(http));
        if (!flush_output())
            ms_system_log("listening on %s, but cannot write to standard output: %m",
                          ms_http_url(http));
        needs_flush = ms_store_needs_flush(store);
        (void)signal(SIGALRM, exit_now);
        tidy_until_stopped(store, &signals);
        begin_stop(SIGTERM);
        ms_http_stop(http);
    }
    ms_api_free(api);
    const bool flushed = ms_store_free(store);
    if (started && !flushed)
        (void)snprintf(error, ERROR_SIZE, UNFLUSHED);
    alarm(0); /* The stop is over, and a leak check at the exit may take its time. */
    return started && flushed;
}

int main(int argc, char **argv) {
    ms_options options;
    char error[ERROR_SIZE];
    if (!ms_options_parse(&options, argc, argv, environ, error, sizeof error)) {
        (void)fprintf(stderr, "minesweeperd: %s\n", error);
        return EXIT_USAGE;
    }
    if (options.help || options.version) {
        if (options.help)
            ms_options_print_help(stdout);
        else
            puts("minesweeperd " MS_VERSION);
        if (flush_output())
            return EXIT_SUCCESS;
        perror("minesweeperd: cannot write to standard output");
        return EXIT_FAILURE;
    }

    ms_heap_tune();
    if (serve(&options, error))
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "minesweeperd: %s\n", error);
    return EXIT_FAILURE;
}
