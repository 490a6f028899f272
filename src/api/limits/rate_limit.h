/* A balance for each client that refills evenly and holds one minute's allowance.
 *
 * All that is kept of a client is the time at which its balance will be full again. The table has
 * a fixed size: a newcomer takes the place of the neighbour that owes least. Times are in
 * microseconds on a steady clock. */
#ifndef API_RATE_LIMIT_H
#define API_RATE_LIMIT_H

#include <stdint.h>

typedef struct ms_rate_limiter ms_rate_limiter;

/* NULL for lack of memory. The other calls need `units_per_minute` to be above 0. */
ms_rate_limiter *ms_rate_limiter_new(uint32_t units_per_minute);
void ms_rate_limiter_free(ms_rate_limiter *limiter);

/* Seconds until the client's balance is positive; 0 where it is now. */
int64_t ms_rate_limiter_wait_s(ms_rate_limiter *limiter, uint64_t client, int64_t now);

/* `cost` is in hundredths of a unit, and may overdraw the balance. */
void ms_rate_limiter_charge(ms_rate_limiter *limiter, uint64_t client, uint64_t cost, int64_t now);

#endif
