/* Keeps one connection's deadline, and puts its stream to sleep or wakes it. */
#include "http/connection.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>

#include "minesweeper/system.h"

enum {
    SECOND_US = 1000000,
    HEARTBEAT_US = 15 * SECOND_US,
    WAIT_WHEN_FULL_US = 2 * SECOND_US, /* How long a full server waits for a request. */
    IDLE_TIMEOUTS = 3,                 /* A connection may be idle for this many times --timeout. */
    LEAST_BYTES_A_SECOND = 8 << 10,
};

ms_connection *ms_connection_new(struct MHD_Connection *handle, ms_loops *loops, int64_t timeout_us,
                                 int hang_ups) {
    ms_connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return NULL;
    connection->handle = handle;
    connection->loops = loops;
    connection->fd = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->resumption = (ms_resumption){.handle = handle, .fd = connection->fd};
    connection->peer = ms_address_from_socket(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    connection->timeout_us = timeout_us;
    connection->hang_ups = hang_ups;
    pthread_mutex_init(&connection->lock, NULL);
    ms_connection_enter(connection, MS_PHASE_RECEIVING);
    return connection;
}

void ms_connection_free(ms_connection *connection) {
    if (connection->in_hang_ups)
        epoll_ctl(connection->hang_ups, EPOLL_CTL_DEL, connection->fd, NULL);
    pthread_mutex_destroy(&connection->lock);
    free(connection);
}

static void set_phase(ms_connection *connection, ms_phase phase) {
    const int64_t allowed_us = phase == MS_PHASE_ASLEEP ? HEARTBEAT_US
                               : phase == MS_PHASE_IDLE ? IDLE_TIMEOUTS * connection->timeout_us
                                                        : connection->timeout_us;
    connection->phase = phase;
    connection->end_unchecked = phase == MS_PHASE_IDLE;
    connection->phase_began_us = ms_system_steady_us();
    connection->deadline_us = connection->phase_began_us + allowed_us;
}

void ms_connection_enter(ms_connection *connection, ms_phase phase) {
    pthread_mutex_lock(&connection->lock);
    set_phase(connection, phase);
    pthread_mutex_unlock(&connection->lock);
}

void ms_connection_progress(ms_connection *connection, size_t bytes) {
    const int64_t latest_us = ms_system_steady_us() + connection->timeout_us;
    pthread_mutex_lock(&connection->lock);
    connection->deadline_us += (int64_t)bytes * SECOND_US / LEAST_BYTES_A_SECOND;
    if (connection->deadline_us > latest_us)
        connection->deadline_us = latest_us;
    pthread_mutex_unlock(&connection->lock);
}

ms_sleep ms_connection_sleep(ms_connection *connection) {
    pthread_mutex_lock(&connection->lock);
    /* If this fails, a client that has gone is still noticed when its heartbeats cannot be sent. */
    if (!connection->in_hang_ups) {
        struct epoll_event event = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = connection}};
        connection->in_hang_ups =
            epoll_ctl(connection->hang_ups, EPOLL_CTL_ADD, connection->fd, &event) == 0;
    }

    const ms_sleep sleep = connection->woken     ? MS_SLEEP_WOKEN
                           : connection->closing ? MS_SLEEP_CLOSING
                                                 : MS_SLEEP_ASLEEP;
    connection->woken = false;
    if (sleep == MS_SLEEP_ASLEEP) {
        set_phase(connection, MS_PHASE_ASLEEP);
        MHD_suspend_connection(connection->handle);
    }
    pthread_mutex_unlock(&connection->lock);
    return sleep;
}

bool ms_connection_pause(ms_connection *connection, int64_t until_us) {
    pthread_mutex_lock(&connection->lock);
    const bool pauses = !connection->stopping && ms_system_steady_us() < until_us;
    if (pauses) {
        set_phase(connection, MS_PHASE_PAUSED);
        connection->deadline_us = until_us;
        MHD_suspend_connection(connection->handle);
    }
    pthread_mutex_unlock(&connection->lock);
    return pauses;
}

void ms_connection_resume(ms_connection *connection) {
    ms_loops_resume(connection->loops, &connection->resumption);
}

static void resume_from(ms_connection *connection, ms_phase phase) {
    if (connection->phase != phase)
        return;
    set_phase(connection, MS_PHASE_SENDING);
    ms_connection_resume(connection);
}

void ms_connection_wake(void *context) {
    ms_connection *connection = context;
    pthread_mutex_lock(&connection->lock);
    connection->woken = true;
    resume_from(connection, MS_PHASE_ASLEEP);
    pthread_mutex_unlock(&connection->lock);
}

void ms_connection_stop(ms_connection *connection) {
    pthread_mutex_lock(&connection->lock);
    connection->closing = true;
    connection->stopping = true;
    resume_from(connection, MS_PHASE_ASLEEP);
    resume_from(connection, MS_PHASE_PAUSED);
    pthread_mutex_unlock(&connection->lock);
}

static void end_stream(ms_connection *connection) {
    pthread_mutex_lock(&connection->lock);
    connection->closing = true;
    resume_from(connection, MS_PHASE_ASLEEP);
    pthread_mutex_unlock(&connection->lock);
}

/* A client that has gone and one that has only finished sending look the same until something is
 * sent to them. So the stream is woken to send a heartbeat. If the client has gone, its system
 * answers with a reset, and that is reported here next. */
void ms_connection_on_hang_up(ms_connection *connection, uint32_t events) {
    if (events & (EPOLLHUP | EPOLLERR)) {
        end_stream(connection);
        return;
    }
    struct epoll_event reset = {EPOLLHUP | EPOLLONESHOT, {.ptr = connection}};
    epoll_ctl(connection->hang_ups, EPOLL_CTL_MOD, connection->fd, &reset);
    ms_connection_wake(connection);
}

/* libmicrohttpd does not notice that a client has finished sending if that arrives together with a
 * request. Shutting down our receiving side makes epoll report the socket again, and loses no
 * bytes. */
static void report_missed_end(ms_connection *connection) {
    connection->end_unchecked = false;
    if (poll(&(struct pollfd){connection->fd, POLLRDHUP, 0}, 1, 0) > 0)
        shutdown(connection->fd, SHUT_RD);
}

bool ms_connection_check(ms_connection *connection, int64_t now_us, bool server_full) {
    pthread_mutex_lock(&connection->lock);
    const ms_phase phase = connection->phase;
    const bool awaited = phase == MS_PHASE_RECEIVING || phase == MS_PHASE_IDLE;
    const bool late =
        now_us >= connection->deadline_us ||
        (server_full && awaited && now_us - connection->phase_began_us >= WAIT_WHEN_FULL_US);
    if (late && (phase == MS_PHASE_ASLEEP || phase == MS_PHASE_PAUSED)) {
        connection->woken = true;
        resume_from(connection, phase);
    } else if (late && phase != MS_PHASE_WORKING) {
        /* libmicrohttpd sees a dead socket and cleans up as usual. */
        shutdown(connection->fd, SHUT_RDWR);
    } else if (connection->end_unchecked) {
        report_missed_end(connection);
    }
    pthread_mutex_unlock(&connection->lock);
    return phase == MS_PHASE_PAUSED;
}
