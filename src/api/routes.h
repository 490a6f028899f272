#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/handlers.h"

typedef struct {
    const char *method;
    const char *pattern; /* A {name} matches one segment. */
    ms_handler *handler;
    bool rate_limited;
} ms_route;

extern const ms_route ms_routes[];
extern const size_t ms_route_count;

/* The route of the call's request, which sets the call's parameter; NULL where there is none. */
const ms_route *ms_routes_find(ms_call *call);

/* Answers a request that has no route: OPTIONS, 405 or 404. */
void ms_routes_answer_other(ms_call *call);

#endif
