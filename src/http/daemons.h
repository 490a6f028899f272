/* The daemons of one network thread. A daemon is libmicrohttpd's name for a set of connections that
 * it serves together. These have no thread of their own, and work only when they are run:
 *
 *     for (;;) {
 *         if (ms_daemons_wait(daemons, wake_fd))
 *             ... ms_daemons_add and ms_daemons_resume ...
 *         ms_daemons_run(daemons);
 *     }
 *
 * To resume one connection, a daemon walks all of those that it has suspended, and every idle
 * stream is among them. So that the walk stays short, the connections are shared among several
 * daemons. Each is started when a connection needs it, and stopped once it is empty. Only the first
 * stays. */
#ifndef HTTP_DAEMONS_H
#define HTTP_DAEMONS_H

#include <microhttpd.h>
#include <stdbool.h>

enum {
    MS_MAX_DAEMONS = 64
};

/* Starts a daemon that uses epoll and has no thread. Returns NULL where it cannot. */
typedef struct MHD_Daemon *ms_daemon_starter(void *context);

typedef struct {
    struct MHD_Daemon *handle; /* NULL unless it is started. */
    int epoll_fd;              /* Readable when one of its sockets is ready. */
    unsigned connections;
    bool due; /* It has work to do, even if no socket is ready. */
} ms_daemon;

/* The caller sets the first two members, and starts the others at zero. */
typedef struct {
    ms_daemon_starter *start;
    void *context;
    ms_daemon all[MS_MAX_DAEMONS];
    size_t used; /* One more than the index of the last daemon that is started. */
} ms_daemons;

/* Starts the first daemon. False where it cannot. */
bool ms_daemons_start(ms_daemons *daemons);

/* Gives a new connection to the daemon at `index`. One that cannot be served is closed. */
void ms_daemons_add(ms_daemons *daemons, size_t index, int fd, const struct sockaddr *peer,
                    socklen_t peer_size);

void ms_daemons_resume(ms_daemons *daemons, size_t index, struct MHD_Connection *connection);

/* Waits until a daemon has work to do or `wake_fd` is readable. Returns whether `wake_fd` is. */
bool ms_daemons_wait(ms_daemons *daemons, int wake_fd);

/* Runs each daemon that has work to do. Returns how many connections have been closed since the
 * last call. */
size_t ms_daemons_run(ms_daemons *daemons);

/* Closes every connection. None may be suspended. */
void ms_daemons_stop(ms_daemons *daemons);

#endif
