/* Parses a request's body: as a form if it starts with `name=`, and else as JSON, whatever its
 * Content-Type says. */
#ifndef API_BODY_H
#define API_BODY_H

#include "api/request/members.h"

/* The body's bytes, once this thread may read so many. Text that starts with a byte-order mark
 * comes as UTF-8 without it. */
bool ms_body_take(ms_call *call, ms_span *taken);

/* The body as an object with only the members in `names`; no body is an object with none.
 * Its values last as long as the call's scratch memory, and are never released one by one. */
bool ms_body_read(ms_call *call, const char *const *names, ms_members *members);

/* The same, but the body may also have the members that `ignores` lets through. */
bool ms_body_read_ignoring(ms_call *call, const char *const *names, ms_ignores *ignores,
                           ms_members *members);

#endif
