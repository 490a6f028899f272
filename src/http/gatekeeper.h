/* The gatekeeper is the thread that accepts connections, enforces their deadlines, and notices when
 * the client of a sleeping stream hangs up.
 *
 * libmicrohttpd could accept connections itself, but it would not spread them over its threads. And
 * to stop listening, the server would have to call MHD_quiesce_daemon, which can abort. */
#ifndef HTTP_GATEKEEPER_H
#define HTTP_GATEKEEPER_H

#include "http/connection.h"

typedef struct ms_gatekeeper ms_gatekeeper;

typedef struct {
    int listener;
    size_t max_connections;
    int64_t timeout_us;
    const atomic_size_t *connection_count;
} ms_gatekeeper_config;

/* The gatekeeper owns the listening socket from this call on, even if the call fails. Returns NULL
 * for lack of memory or file descriptors. */
ms_gatekeeper *ms_gatekeeper_new(const ms_gatekeeper_config *config);

/* For MHD_OPTION_NOTIFY_CONNECTION. A socket's context is its ms_connection, or NULL. */
void ms_gatekeeper_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                          enum MHD_ConnectionNotificationCode event);

bool ms_gatekeeper_start(ms_gatekeeper *gatekeeper, ms_loops *loops);

/* Stops accepting, and ends every stream. Afterwards no connection goes to sleep. */
void ms_gatekeeper_stop(ms_gatekeeper *gatekeeper);

/* Call this only after the network threads have stopped. `gatekeeper` may be NULL. */
void ms_gatekeeper_free(ms_gatekeeper *gatekeeper);

#endif
