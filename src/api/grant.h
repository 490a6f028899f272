/* The check of a route's right, which happens once, before its handler. */
#ifndef API_GRANT_H
#define API_GRANT_H

#include "api/call.h"

/* Reads the {id} in the path as `call->grant`, and goes on if it carries one of `rights`. */
bool ms_grant_check(ms_call *call, unsigned rights);

#endif
