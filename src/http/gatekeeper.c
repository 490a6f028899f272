/* The thread that accepts connections, enforces their deadlines and ends abandoned streams. */
#include "http/gatekeeper.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "minesweeper/system.h"

enum {
    TICK_MS = 500,
    CROWDED_TICK_MS = 20,
    PAUSED_TICK_MS = 50, /* So that paused replies go on a few at a time, and not all at once. */
    BATCH = 64,
};

struct ms_gatekeeper {
    ms_gatekeeper_config config;
    ms_loops *loops;
    int hang_ups;
    pthread_t thread;
    bool started;
    atomic_bool stopping;

    pthread_mutex_t lock; /* A listed connection is alive, and its descriptor is still its own. */
    LIST_HEAD(, ms_connection) connections;
};

ms_gatekeeper *ms_gatekeeper_new(const ms_gatekeeper_config *config) {
    ms_gatekeeper *gatekeeper = calloc(1, sizeof *gatekeeper);
    if (gatekeeper)
        gatekeeper->hang_ups = epoll_create1(EPOLL_CLOEXEC);
    if (!gatekeeper || gatekeeper->hang_ups < 0) {
        close(config->listener);
        free(gatekeeper);
        return NULL;
    }
    gatekeeper->config = *config;
    pthread_mutex_init(&gatekeeper->lock, NULL);
    return gatekeeper;
}

void ms_gatekeeper_free(ms_gatekeeper *gatekeeper) {
    if (!gatekeeper)
        return;
    close(gatekeeper->config.listener);
    close(gatekeeper->hang_ups);
    pthread_mutex_destroy(&gatekeeper->lock);
    free(gatekeeper);
}

static ms_connection *enlist(ms_gatekeeper *gatekeeper, struct MHD_Connection *handle) {
    ms_connection *connection = ms_connection_new(
        handle, gatekeeper->loops, gatekeeper->config.timeout_us, gatekeeper->hang_ups);
    if (!connection) {
        /* Without a deadline it could stay for ever. */
        shutdown(MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                 SHUT_RDWR);
        return NULL;
    }
    pthread_mutex_lock(&gatekeeper->lock);
    connection->closing = connection->stopping = atomic_load(&gatekeeper->stopping);
    LIST_INSERT_HEAD(&gatekeeper->connections, connection, link);
    pthread_mutex_unlock(&gatekeeper->lock);
    return connection;
}

void ms_gatekeeper_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                          enum MHD_ConnectionNotificationCode event) {
    ms_gatekeeper *gatekeeper = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *socket_context = enlist(gatekeeper, handle);
        return;
    }

    ms_connection *connection = *socket_context;
    if (connection) {
        pthread_mutex_lock(&gatekeeper->lock);
        LIST_REMOVE(connection, link);
        ms_connection_free(connection);
        pthread_mutex_unlock(&gatekeeper->lock);
    }
}

/* Returns true where a client is left waiting for lack of room. */
static bool accept_waiting(ms_gatekeeper *gatekeeper) {
    const ms_gatekeeper_config *config = &gatekeeper->config;
    for (int i = 0; i < BATCH; i++) {
        if (atomic_load(config->connection_count) >= config->max_connections)
            return poll(&(struct pollfd){config->listener, POLLIN, 0}, 1, 0) > 0;

        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        const int fd = accept4(config->listener, (struct sockaddr *)&peer, &size,
                               SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0)
            return errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
        ms_loops_add(gatekeeper->loops, fd, &peer, size);
    }
    return false;
}

static void notice_hang_ups(ms_gatekeeper *gatekeeper) {
    struct epoll_event events[BATCH];
    pthread_mutex_lock(&gatekeeper->lock);
    const int count = epoll_wait(gatekeeper->hang_ups, events, BATCH, 0);
    for (int i = 0; i < count; i++)
        ms_connection_on_hang_up(events[i].data.ptr, events[i].events);
    pthread_mutex_unlock(&gatekeeper->lock);
}

/* Returns the time until the next check. */
static int check_deadlines(ms_gatekeeper *gatekeeper, int64_t now_us, bool crowded) {
    bool any_paused = false;
    pthread_mutex_lock(&gatekeeper->lock);
    for (ms_connection *connection = LIST_FIRST(&gatekeeper->connections); connection;
         connection = LIST_NEXT(connection, link))
        any_paused |= ms_connection_check(connection, now_us, crowded);
    pthread_mutex_unlock(&gatekeeper->lock);
    return any_paused ? PAUSED_TICK_MS : TICK_MS;
}

static void *keep_gate(void *context) {
    ms_gatekeeper *gatekeeper = context;
    int64_t next_check_us = 0;
    int tick_ms = TICK_MS;
    bool crowded = false;
    while (!atomic_load(&gatekeeper->stopping)) {
        /* While there is no room the listener stays readable, and polling it would spin. */
        struct pollfd polled[] = {
            {gatekeeper->hang_ups, POLLIN, 0},
            {crowded ? -1 : gatekeeper->config.listener, POLLIN, 0},
        };
        poll(polled, 2, crowded ? CROWDED_TICK_MS : tick_ms);
        if (polled[0].revents)
            notice_hang_ups(gatekeeper);
        if (polled[1].revents || crowded)
            crowded = accept_waiting(gatekeeper);

        const int64_t now_us = ms_system_steady_us();
        if (now_us >= next_check_us) {
            tick_ms = check_deadlines(gatekeeper, now_us, crowded);
            next_check_us = now_us + (int64_t)tick_ms * 1000;
        }
    }
    return NULL;
}

bool ms_gatekeeper_start(ms_gatekeeper *gatekeeper, ms_loops *loops) {
    gatekeeper->loops = loops;
    gatekeeper->started = pthread_create(&gatekeeper->thread, NULL, keep_gate, gatekeeper) == 0;
    return gatekeeper->started;
}

void ms_gatekeeper_stop(ms_gatekeeper *gatekeeper) {
    atomic_store(&gatekeeper->stopping, true);
    /* This refuses new clients, and wakes the thread. */
    shutdown(gatekeeper->config.listener, SHUT_RDWR);
    if (gatekeeper->started)
        pthread_join(gatekeeper->thread, NULL);

    pthread_mutex_lock(&gatekeeper->lock);
    for (ms_connection *connection = LIST_FIRST(&gatekeeper->connections); connection;
         connection = LIST_NEXT(connection, link))
        ms_connection_stop(connection);
    pthread_mutex_unlock(&gatekeeper->lock);
}
