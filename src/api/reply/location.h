/* The Location header. It is a path from the root, so that a client can put it after the server's
 * origin. A proxy that serves the API under a prefix says so in X-Forwarded-Prefix. */
#ifndef API_LOCATION_H
#define API_LOCATION_H

#include "api/call.h"

/* Points to /`resource`/`id`, or to /`resource` where `id` is NULL. */
void ms_location_add(ms_call *call, const char *resource, const char *id);

#endif
