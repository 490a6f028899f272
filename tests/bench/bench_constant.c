/* The yardstick for a click: libmicrohttpd answers every request with a constant, and does nothing
 * else. It takes the server's --port and --threads, and gives each connection the server's pool.
 *
 * It accepts connections itself, as the server does, and the library deals them out to its threads
 * in turn. If those threads accepted, one would often take a whole burst, and the cost of a request
 * would depend on that chance. */
#include <microhttpd.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "http/listener.h"
#include "minesweeper/http.h"
#include "options.h"

/* A reply that is queued in the first call would close the connection, so this one waits for the
 * last call, which comes after the body. */
static enum MHD_Result answer(void *response, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request_context) {
    (void)path;
    (void)method;
    (void)version;
    (void)upload;
    if (*request_context && *upload_size == 0)
        return MHD_queue_response(connection, MHD_HTTP_OK, response);
    *request_context = connection;
    *upload_size = 0;
    return MHD_YES;
}

static struct MHD_Daemon *start_daemon(unsigned threads) {
    static char body[] = "{\"status\":\"playing\"}";
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof body - 1, body, MHD_RESPMEM_PERSISTENT);
    if (!response ||
        MHD_add_response_header(response, "Content-Type", "application/json") != MHD_YES)
        return NULL;
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC | MHD_USE_NO_LISTEN_SOCKET,
        0, NULL, NULL, answer, response,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MS_HTTP_CONNECTION_MEMORY,
        MHD_OPTION_END);
    // clang-format on
}

static void exit_now(int signal_number) {
    (void)signal_number;
    _exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
    ms_options options;
    char error[256] = "libmicrohttpd did not start";
    char url[MS_URL_SIZE];
    const int listener =
        ms_options_parse(&options, argc, argv, environ, error, sizeof error)
            ? ms_listener_open(options.host, (uint16_t)options.port, url, error, sizeof error)
            : -1;
    struct MHD_Daemon *daemon = listener >= 0 ? start_daemon(options.threads) : NULL;
    if (!daemon) {
        (void)fprintf(stderr, "bench_constant: %s\n", error);
        return EXIT_FAILURE;
    }
    (void)signal(SIGTERM, exit_now);
    if (printf("listening on %s\n", url) < 0 || fflush(stdout) != 0)
        return EXIT_FAILURE;

    while (poll(&(struct pollfd){listener, POLLIN, 0}, 1, -1) > 0) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        const int fd = accept4(listener, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK);
        /* A connection that cannot be added is closed, and wrk counts that as a failure. */
        if (fd >= 0)
            (void)MHD_add_connection(daemon, fd, (struct sockaddr *)&peer, size);
    }
    perror("bench_constant: poll");
    return EXIT_FAILURE;
}
