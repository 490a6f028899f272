/* One client's connection. It has a deadline, and if it carries an event stream, it sleeps while
 * there is nothing to send.
 *
 * libmicrohttpd's own timeout is not enough. It counts only silence, so a client can defeat it by
 * sending a byte a second, and it ignores suspended connections. So each connection carries its own
 * deadline, which the acceptor enforces. Every byte that is received or sent moves the deadline a
 * little later, so that a client that keeps up a minimum speed is never cut off. Bytes never move
 * it more than one timeout into the future. */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "http/loops.h"
#include "minesweeper/address.h"

typedef enum {
    MS_PHASE_RECEIVING, /* A request is awaited, or on its way. */
    MS_PHASE_IDLE,      /* A kept-alive connection is waiting for its next request. */
    MS_PHASE_WORKING,   /* The client is waiting for us, so there is no deadline. */
    MS_PHASE_SENDING,
    /* A stream has nothing to send. At its deadline it is woken to send a heartbeat, a comment line
     * that keeps the connection open. */
    MS_PHASE_ASLEEP,
    MS_PHASE_PAUSED, /* A reply is being slowed down. Only its deadline, or a stop, wakes it. */
} ms_phase;

typedef struct ms_connection {
    struct MHD_Connection *handle;
    ms_loops *loops;
    int fd;
    ms_resumption resumption;
    ms_address peer;
    int64_t timeout_us;
    /* The acceptor's epoll set. A connection joins it when it first sleeps, so that the
     * acceptor notices if the client hangs up. */
    int hang_ups;
    bool in_hang_ups;
    /* Whether the latest request's path had a %. Only the callback for the request line sees the
     * path before it is decoded. */
    bool path_had_escapes;

    pthread_mutex_t lock; /* Guards what follows, and is held around suspending and resuming. */
    ms_phase phase;
    int64_t phase_began_us;
    int64_t deadline_us;
    bool end_unchecked; /* It has gone idle, and its client may have finished sending unnoticed. */
    bool woken; /* There may be something to send, so its next attempt to sleep returns at once. */
    bool closing;  /* It may not sleep again. */
    bool stopping; /* The server is stopping, so it may not pause again either. */

    LIST_ENTRY(ms_connection) link; /* Guarded by the acceptor's lock. */
} ms_connection;

typedef enum {
    MS_SLEEP_ASLEEP,  /* The connection is suspended, so return to libmicrohttpd. */
    MS_SLEEP_WOKEN,   /* It did not sleep, since there is already something to do. */
    MS_SLEEP_CLOSING, /* End the stream. */
} ms_sleep;

/* NULL for lack of memory. */
ms_connection *ms_connection_new(struct MHD_Connection *handle, ms_loops *loops, int64_t timeout_us,
                                 int hang_ups);
void ms_connection_free(ms_connection *connection);

/* Only the thread that serves the connection may call these four. */
void ms_connection_enter(ms_connection *connection, ms_phase phase);
void ms_connection_progress(ms_connection *connection, size_t bytes);
ms_sleep ms_connection_sleep(ms_connection *connection);
bool ms_connection_pause(ms_connection *connection, int64_t until_us); /* True if suspended. */

/* Resumes a connection that was suspended to wait for a worker. Any thread may call this. */
void ms_connection_resume(ms_connection *connection);

/* Wakes the connection or, if it is awake, makes its next attempt to sleep return at once.
 * `context` is the connection. */
void ms_connection_wake(void *context);

/* Takes the `events` that the acceptor's epoll set reported for the connection. */
void ms_connection_on_hang_up(ms_connection *connection, uint32_t events);

/* Ends the connection's event stream and its pause, and any that it would start later. */
void ms_connection_stop(ms_connection *connection);

/* Enforces the deadline. Once that has passed, a sleeping or paused connection is resumed, and one
 * whose client is too slow is closed. With `server_full`, a client gets far less time to send a
 * request. An idle connection is also closed if its client has finished sending. Returns whether
 * the connection was paused when the call began. */
bool ms_connection_check(ms_connection *connection, int64_t now_us, bool server_full);

#endif
