/* The Location header. It is relative, since the server cannot know a proxy's path prefix. */
#ifndef API_LOCATION_H
#define API_LOCATION_H

#include "api/call.h"

/* Points to /`resource`/`id`, or to /`resource` where `id` is NULL. */
void ms_location_add(ms_call *call, const char *resource, const char *id);

#endif
