/* Counts of requests, for Prometheus. Every label comes from a table in this program. */
#ifndef API_METRICS_H
#define API_METRICS_H

#include "api/routes.h"

typedef struct ms_metrics ms_metrics;

/* NULL for lack of memory. */
ms_metrics *ms_metrics_new(void);
void ms_metrics_free(ms_metrics *metrics);

/* `route` is NULL for a request that has none. */
void ms_metrics_count(ms_metrics *metrics, const ms_route *route, unsigned status,
                      int64_t duration_us);

#endif
