/* Starts, runs and stops the daemons of one network thread. */
#include "http/daemons.h"

#include <poll.h>
#include <unistd.h>

static bool start(const ms_daemons *daemons, ms_daemon *daemon) {
    daemon->handle = daemons->start(daemons->context);
    if (daemon->handle)
        daemon->epoll_fd = MHD_get_daemon_info(daemon->handle, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    return daemon->handle != NULL;
}

static void stop(ms_daemon *daemon) {
    if (daemon->handle)
        MHD_stop_daemon(daemon->handle);
    *daemon = (ms_daemon){0};
}

bool ms_daemons_start(ms_daemons *daemons) {
    daemons->used = 1;
    return start(daemons, &daemons->all[0]);
}

/* A connection that cannot be added is closed, by libmicrohttpd or here. It is counted all the
 * same, so that ms_daemons_run reports it like any other that has closed. */
void ms_daemons_add(ms_daemons *daemons, size_t index, int fd, const struct sockaddr *peer,
                    socklen_t peer_size) {
    ms_daemon *daemon = &daemons->all[index];
    if (daemon->handle || start(daemons, daemon))
        (void)MHD_add_connection(daemon->handle, fd, peer, peer_size);
    else
        close(fd);
    daemon->connections++;
    daemon->due = true;
    if (daemons->used <= index)
        daemons->used = index + 1;
}

void ms_daemons_resume(ms_daemons *daemons, size_t index, struct MHD_Connection *connection) {
    MHD_resume_connection(connection);
    daemons->all[index].due = true;
}

bool ms_daemons_wait(ms_daemons *daemons, int wake_fd) {
    struct pollfd polled[MS_MAX_DAEMONS + 1];
    bool any_due = false;
    for (size_t i = 0; i < daemons->used; i++) {
        const ms_daemon *daemon = &daemons->all[i];
        polled[i] = (struct pollfd){daemon->handle ? daemon->epoll_fd : -1, POLLIN, 0};
        any_due |= daemon->due;
    }
    polled[daemons->used] = (struct pollfd){wake_fd, POLLIN, 0};

    poll(polled, daemons->used + 1, any_due ? 0 : -1);
    for (size_t i = 0; i < daemons->used; i++)
        daemons->all[i].due |= polled[i].revents != 0;
    return polled[daemons->used].revents != 0;
}

/* Takes each of the daemon's connections one step further, and returns how many are still open.
 * libmicrohttpd is given no timeouts, so MHD_get_timeout succeeds only if it has more to do at
 * once. */
static unsigned run(ms_daemon *daemon) {
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    MHD_run(daemon->handle);
    daemon->due = MHD_get_timeout(daemon->handle, &timeout_ms) == MHD_YES;
    return MHD_get_daemon_info(daemon->handle, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)
        ->num_connections;
}

size_t ms_daemons_run(ms_daemons *daemons) {
    size_t closed = 0;
    for (size_t i = 0; i < daemons->used; i++) {
        ms_daemon *daemon = &daemons->all[i];
        if (!daemon->due)
            continue;
        const unsigned left = daemon->handle ? run(daemon) : 0;
        closed += daemon->connections - left;
        daemon->connections = left;
        if (left == 0 && i > 0)
            stop(daemon);
    }
    while (!daemons->all[daemons->used - 1].handle)
        daemons->used--;
    return closed;
}

void ms_daemons_stop(ms_daemons *daemons) {
    for (size_t i = 0; i < daemons->used; i++)
        stop(&daemons->all[i]);
}
