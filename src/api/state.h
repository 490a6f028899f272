/* What all requests share: the store, the settings, the limits and the counts for /metrics. */
#ifndef API_STATE_H
#define API_STATE_H

#include "api/limits/quota.h"
#include "api/limits/rate_limit.h"

/* Challenges are kept for weeks, so a balance that refills in a minute cannot stop one client from
 * filling the store with them. Each client has a slow balance of bytes for each of these. */
typedef enum {
    MS_GROWTH_BY_ENTERING, /* New challenges and entries. */
    MS_GROWTH_BY_PLAYING,  /* Boards that are dealt, and marks beyond ordinary play. */
    MS_GROWTH_COUNT,
} ms_growth;

struct ms_api {
    ms_store *store;
    ms_api_config config;
    char *page_policy; /* The Content-Security-Policy of the page. */
    ms_rate_limiter *rate_limiter;
    ms_rate_limiter *growth_limiters[MS_GROWTH_COUNT];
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
