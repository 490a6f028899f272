/* One client's connection: its deadline, and the sleep of its event stream.
 *
 * libmicrohttpd's own timeout counts only silence, which a byte a second defeats, and it never
 * looks at a suspended connection. So each connection carries a deadline that the gatekeeper
 * enforces. Bytes buy time at a least rate, but never more than one timeout ahead. */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "minesweeper/address.h"

typedef enum {
    MS_PHASE_RECEIVING, /* A request is awaited, or on its way. */
    MS_PHASE_IDLE,      /* The same, between the requests of a kept connection. */
    MS_PHASE_WORKING,   /* The client is waiting for us, so there is no deadline. */
    MS_PHASE_SENDING,
    MS_PHASE_ASLEEP, /* A stream with nothing to send. At its deadline it is woken for a comment. */
} ms_phase;

typedef struct ms_connection {
    struct MHD_Connection *handle;
    int fd;
    ms_address peer;
    int64_t timeout_us;
    int hang_ups; /* The gatekeeper's epoll set, which holds the connections that have slept. */
    bool has_slept;

    pthread_mutex_t lock; /* Guards what follows, and is held around suspending and resuming. */
    ms_phase phase;
    int64_t phase_began_us;
    int64_t deadline_us;
    bool woken;
    bool closing; /* It may not sleep again. */

    LIST_ENTRY(ms_connection) link; /* Under the gatekeeper's lock. */
} ms_connection;

typedef enum {
    MS_SLEEP_ASLEEP,  /* Suspended: return to libmicrohttpd. */
    MS_SLEEP_WOKEN,   /* There is something to do already. */
    MS_SLEEP_CLOSING, /* End the stream. */
} ms_sleep;

/* NULL for lack of memory. */
ms_connection *ms_connection_new(struct MHD_Connection *handle, int64_t timeout_us, int hang_ups);
void ms_connection_free(ms_connection *connection);

/* These three are for the connection's own thread. */
void ms_connection_enter(ms_connection *connection, ms_phase phase);
void ms_connection_progress(ms_connection *connection, size_t bytes);
ms_sleep ms_connection_sleep(ms_connection *connection);

/* Ends a sleep, or forestalls the next one. `context` is the connection. */
void ms_connection_wake(void *context);

/* Ends its stream, if it has one now or later. */
void ms_connection_end_stream(ms_connection *connection);

/* Acts on a deadline that has passed. A `crowded` server waits far less for a request. */
void ms_connection_check(ms_connection *connection, int64_t now_us, bool crowded);

#endif
