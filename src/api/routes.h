/* The routes of the API, as a table. */
#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/call.h"

typedef struct {
    const char *method;
    const char *pattern; /* As in openapi.yaml. It is also the route's label in /metrics. */
    unsigned rights;     /* The {id} must carry one of these. It is 0 where there is no {id}. */
    ms_handler *handler;
    bool outside_rate_limit;
    ms_reach last_parameter; /* One segment of the path, unless it says otherwise. */
} ms_route;

extern const ms_route ms_routes[];
extern const size_t ms_route_count;

/* Finds the route of the call's request, and sets the call's parameters. NULL if there is none. */
const ms_route *ms_routes_find(ms_call *call);

/* The route with exactly this method and pattern, which has to be in the table. */
const ms_route *ms_routes_named(const char *method, const char *pattern);

/* Checks the right of the call's {id}, and runs the route's handler. */
void ms_routes_run(ms_call *call, const ms_route *route);

/* Answers a request that has no route: OPTIONS, 405 or 404. */
void ms_routes_answer_other(ms_call *call);

#endif
