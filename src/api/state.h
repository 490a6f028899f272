/* What all requests share: the store, the settings, the limits and the counts for /metrics. */
#ifndef API_STATE_H
#define API_STATE_H

#include "api/limits/allowance.h"
#include "api/limits/quota.h"
#include "api/limits/rate_limit.h"

struct ms_api {
    ms_store *store;
    ms_api_config config;
    ms_rate_limiter *rate_limiter;
    ms_allowances *allowances;
    struct ms_route_counts *route_counts; /* For each route in turn, and then for all others. */
    size_t counted_routes;
    ms_gauges gauges;
    ms_quota streams;
    ms_quota bodies;
    ms_quota reply_memory;       /* The bytes of analyses and boards that are being sent. */
    ms_quota unfinished_replies; /* Those that have more to send, each of which has a connection. */
    ms_quota games_being_sent;   /* The bytes of games that unfinished replies keep in memory. */
};

#endif
