/* Counts the requests of each route, by status and by duration, for /metrics. */
#ifndef API_REQUEST_COUNTS_H
#define API_REQUEST_COUNTS_H

#include "api/routes.h"

enum {
    MS_FIRST_STATUS = 200,
    MS_STATUSES = 400,
    MS_DURATION_BOUNDS = 12,
};

/* The upper bound of each bucket of durations. One more bucket takes all that are longer. */
extern const int64_t ms_duration_bounds_us[MS_DURATION_BOUNDS];

typedef struct ms_route_counts {
    atomic_ullong by_status[MS_STATUSES];
    atomic_ullong by_duration[MS_DURATION_BOUNDS + 1];
    atomic_ullong total_us;
} ms_route_counts;

/* An array, which the caller frees, with counts for each route in the table's order and then for
 * the requests that have no route. NULL for lack of memory. */
ms_route_counts *ms_request_counts_new(void);

/* `route` is NULL for a request that has none. */
void ms_request_counts_add(ms_route_counts *all, const ms_route *route, unsigned status,
                           int64_t duration_us);

#endif
