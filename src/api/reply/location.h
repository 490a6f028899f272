/* The Location header. It is a path from the root, so that a client can put it after the server's
 * origin. A proxy that serves the API under a prefix says so in X-Forwarded-Prefix. */
#ifndef API_LOCATION_H
#define API_LOCATION_H

#include "api/call.h"

/* Points to /`resource`/`id`, or to /`resource` where `id` is NULL. */
void ms_location_add(ms_call *call, const char *resource, const char *id);

/* Writes the address at which the client reached the API, as in "https://example.org/minesweeper".
 * It is under 350 bytes, and has no character that means anything to a shell within quotes. */
void ms_location_put_root(ms_buffer *out, const ms_call *call);

#endif
