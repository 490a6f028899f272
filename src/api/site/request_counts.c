/* Counts answered requests, with no lock. */
#include "api/site/request_counts.h"

#include <stddef.h>

const int64_t ms_duration_bounds_us[MS_DURATION_BOUNDS] = {
    100, 250, 500, 1000, 2500, 5000, 10000, 25000, 100000, 250000, 1000000, 5000000,
};

void ms_route_counts_add(ms_route_counts *counts, unsigned status, int64_t duration_us) {
    size_t bucket = 0;
    while (bucket < MS_DURATION_BOUNDS && duration_us > ms_duration_bounds_us[bucket])
        bucket++;
    atomic_fetch_add(&counts->by_status[status - MS_FIRST_STATUS], 1);
    atomic_fetch_add(&counts->by_duration[bucket], 1);
    atomic_fetch_add(&counts->total_us, (unsigned long long)duration_us);
}
