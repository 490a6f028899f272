/* The acceptor is the thread that accepts connections, enforces their deadlines, and notices when
 * the client of a sleeping stream hangs up.
 *
 * libmicrohttpd could accept connections itself, but it would not spread them over its threads. And
 * to stop listening, the server would have to call MHD_quiesce_daemon, which can abort. */
#ifndef HTTP_ACCEPTOR_H
#define HTTP_ACCEPTOR_H

#include "http/connection.h"

typedef struct ms_acceptor ms_acceptor;

typedef struct {
    int listener;
    size_t max_connections;
    int64_t timeout_us;
    const atomic_size_t *connection_count;
} ms_acceptor_config;

/* The acceptor owns the listening socket from this call on, even if the call fails. Returns NULL
 * for lack of memory or file descriptors. */
ms_acceptor *ms_acceptor_new(const ms_acceptor_config *config);

/* For MHD_OPTION_NOTIFY_CONNECTION. A socket's context is its ms_connection, or NULL. */
void ms_acceptor_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                        enum MHD_ConnectionNotificationCode event);

bool ms_acceptor_start(ms_acceptor *acceptor, ms_loops *loops);

/* Stops accepting, and ends every stream. Afterwards no connection goes to sleep. */
void ms_acceptor_stop(ms_acceptor *acceptor);

/* Call this only after the network threads have stopped. `acceptor` may be NULL. */
void ms_acceptor_free(ms_acceptor *acceptor);

#endif
