/* The thread that accepts connections, enforces their deadlines and ends abandoned streams. */
#include "http/acceptor.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "minesweeper/system.h"

enum {
    TICK_MS = 500,       /* How often the deadlines are checked. */
    FULL_TICK_MS = 20,   /* How soon a full server tries again to accept a waiting client. */
    PAUSED_TICK_MS = 50, /* So that paused replies go on a few at a time, and not all at once. */
    BATCH = 64,
};

struct ms_acceptor {
    ms_acceptor_config config;
    ms_loops *loops;
    int hang_ups; /* An epoll set that reports the streams whose clients have hung up. */
    pthread_t thread;
    bool started;
    atomic_bool stopping;

    /* Guards the list. While it is held, no listed connection is freed or has its socket closed. */
    pthread_mutex_t lock;
    LIST_HEAD(, ms_connection) connections;
};

ms_acceptor *ms_acceptor_new(const ms_acceptor_config *config) {
    ms_acceptor *acceptor = calloc(1, sizeof *acceptor);
    if (acceptor)
        acceptor->hang_ups = epoll_create1(EPOLL_CLOEXEC);
    if (!acceptor || acceptor->hang_ups < 0) {
        close(config->listener);
        free(acceptor);
        return NULL;
    }
    acceptor->config = *config;
    pthread_mutex_init(&acceptor->lock, NULL);
    return acceptor;
}

void ms_acceptor_free(ms_acceptor *acceptor) {
    if (!acceptor)
        return;
    close(acceptor->config.listener);
    close(acceptor->hang_ups);
    pthread_mutex_destroy(&acceptor->lock);
    free(acceptor);
}

static ms_connection *add_connection(ms_acceptor *acceptor, struct MHD_Connection *handle) {
    ms_connection *connection =
        ms_connection_new(handle, acceptor->loops, acceptor->config.timeout_us, acceptor->hang_ups);
    if (!connection) {
        /* A connection that is not listed has no deadline, so it could stay open for ever. */
        shutdown(MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                 SHUT_RDWR);
        return NULL;
    }
    pthread_mutex_lock(&acceptor->lock);
    connection->closing = connection->stopping = atomic_load(&acceptor->stopping);
    LIST_INSERT_HEAD(&acceptor->connections, connection, link);
    pthread_mutex_unlock(&acceptor->lock);
    return connection;
}

void ms_acceptor_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                        enum MHD_ConnectionNotificationCode event) {
    ms_acceptor *acceptor = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *socket_context = add_connection(acceptor, handle);
        return;
    }

    ms_connection *connection = *socket_context;
    if (connection) {
        pthread_mutex_lock(&acceptor->lock);
        LIST_REMOVE(connection, link);
        ms_connection_free(connection);
        pthread_mutex_unlock(&acceptor->lock);
    }
}

/* Returns true if the server is full: a client is left waiting, because there are too many
 * connections, or too few files or too little memory for another. */
static bool accept_waiting(ms_acceptor *acceptor) {
    const ms_acceptor_config *config = &acceptor->config;
    for (int i = 0; i < BATCH; i++) {
        if (atomic_load(config->connection_count) >= config->max_connections)
            return poll(&(struct pollfd){config->listener, POLLIN, 0}, 1, 0) > 0;

        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        const int fd = accept4(config->listener, (struct sockaddr *)&peer, &size,
                               SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0)
            return errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
        ms_loops_add(acceptor->loops, fd, &peer, size);
    }
    return false;
}

static void notice_hang_ups(ms_acceptor *acceptor) {
    struct epoll_event events[BATCH];
    pthread_mutex_lock(&acceptor->lock);
    const int count = epoll_wait(acceptor->hang_ups, events, BATCH, 0);
    for (int i = 0; i < count; i++)
        ms_connection_on_hang_up(events[i].data.ptr, events[i].events);
    pthread_mutex_unlock(&acceptor->lock);
}

/* Returns the time until the next check. */
static int check_deadlines(ms_acceptor *acceptor, int64_t now_us, bool full) {
    bool any_paused = false;
    pthread_mutex_lock(&acceptor->lock);
    for (ms_connection *connection = LIST_FIRST(&acceptor->connections); connection;
         connection = LIST_NEXT(connection, link))
        any_paused |= ms_connection_check(connection, now_us, full);
    pthread_mutex_unlock(&acceptor->lock);
    return any_paused ? PAUSED_TICK_MS : TICK_MS;
}

static void *run(void *context) {
    ms_acceptor *acceptor = context;
    int64_t next_check_us = 0;
    int tick_ms = TICK_MS;
    bool full = false;
    while (!atomic_load(&acceptor->stopping)) {
        /* While the server is full the listener stays readable, and polling it would spin. */
        struct pollfd polled[] = {
            {acceptor->hang_ups, POLLIN, 0},
            {full ? -1 : acceptor->config.listener, POLLIN, 0},
        };
        poll(polled, 2, full ? FULL_TICK_MS : tick_ms);
        if (polled[0].revents)
            notice_hang_ups(acceptor);
        if (polled[1].revents || full)
            full = accept_waiting(acceptor);

        const int64_t now_us = ms_system_steady_us();
        if (now_us >= next_check_us) {
            tick_ms = check_deadlines(acceptor, now_us, full);
            next_check_us = now_us + (int64_t)tick_ms * 1000;
        }
    }
    return NULL;
}

bool ms_acceptor_start(ms_acceptor *acceptor, ms_loops *loops) {
    acceptor->loops = loops;
    acceptor->started = pthread_create(&acceptor->thread, NULL, run, acceptor) == 0;
    return acceptor->started;
}

void ms_acceptor_stop(ms_acceptor *acceptor) {
    atomic_store(&acceptor->stopping, true);
    /* This refuses new clients, and wakes the thread. */
    shutdown(acceptor->config.listener, SHUT_RDWR);
    if (acceptor->started)
        pthread_join(acceptor->thread, NULL);

    pthread_mutex_lock(&acceptor->lock);
    for (ms_connection *connection = LIST_FIRST(&acceptor->connections); connection;
         connection = LIST_NEXT(connection, link))
        ms_connection_stop(connection);
    pthread_mutex_unlock(&acceptor->lock);
}
