/* The thread that lets connections in and shows them out: it accepts, enforces deadlines, and
 * notices the client of a sleeping stream hanging up.
 *
 * Accepting here spreads connections over libmicrohttpd's threads, which its own accepting does
 * not, and lets the server stop listening without MHD_quiesce_daemon, which can abort. */
#ifndef HTTP_GATEKEEPER_H
#define HTTP_GATEKEEPER_H

#include "http/connection.h"

typedef struct ms_gatekeeper ms_gatekeeper;

typedef struct {
    int listener;
    size_t max_connections;
    int64_t timeout_us;
    atomic_size_t *connection_count;
} ms_gatekeeper_config;

/* Takes the listener over, on failure too. NULL where memory or descriptors are lacking. */
ms_gatekeeper *ms_gatekeeper_new(const ms_gatekeeper_config *config);

/* For MHD_OPTION_NOTIFY_CONNECTION. A socket's context is its ms_connection, or NULL. */
void ms_gatekeeper_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                          enum MHD_ConnectionNotificationCode event);

bool ms_gatekeeper_start(ms_gatekeeper *gatekeeper, struct MHD_Daemon *daemon);

/* Stops accepting, and ends every stream. Afterwards no connection goes to sleep. */
void ms_gatekeeper_stop(ms_gatekeeper *gatekeeper);

/* The daemon has stopped. Takes NULL. */
void ms_gatekeeper_free(ms_gatekeeper *gatekeeper);

#endif
