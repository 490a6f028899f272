/* Counts the requests of each route, by status and by duration, for /metrics. */
#ifndef API_REQUEST_COUNTS_H
#define API_REQUEST_COUNTS_H

#include <stdatomic.h>
#include <stdint.h>

enum {
    MS_FIRST_STATUS = 200,
    MS_STATUSES = 400,
    MS_DURATION_BOUNDS = 12,
};

/* The upper bound of each bucket of durations. One more bucket takes all that are longer. */
extern const int64_t ms_duration_bounds_us[MS_DURATION_BOUNDS];

typedef struct ms_route_counts {
    const char *method;
    const char *pattern;
    atomic_ullong by_status[MS_STATUSES];
    atomic_ullong by_duration[MS_DURATION_BOUNDS + 1];
    atomic_ullong total_us;
} ms_route_counts;

void ms_route_counts_add(ms_route_counts *counts, unsigned status, int64_t duration_us);

#endif
