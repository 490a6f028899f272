/* Each client's balances. A balance refills evenly and is full after a set time, which for the rate
 * limit is a minute. Work is taken while it is positive and paid for afterwards, so one piece of
 * large work can leave a long debt. Since a whole class may share an address, that debt must not
 * stop small work:
 *
 *     small work   is taken while the small balance is positive, and is paid from both
 *     large work   is taken while the whole balance is positive, and is paid from that alone
 *
 * A balance is kept as the time at which it will be full again. The table has a fixed size, and a
 * new client takes the place of a neighbour that owes least. Times are in microseconds on a steady
 * clock, and the rate limit's costs are in hundredths of a unit. */
#ifndef API_RATE_LIMIT_H
#define API_RATE_LIMIT_H

#include <stdint.h>

typedef struct ms_rate_limiter ms_rate_limiter;

typedef enum {
    MS_SMALL_WORK,
    MS_LARGE_WORK,
} ms_scale;

/* An empty balance takes `refill_us` to reach `capacity`. NULL for lack of memory. The other calls
 * need `capacity` to be above 0. */
ms_rate_limiter *ms_rate_limiter_new(uint64_t capacity, int64_t refill_us);
void ms_rate_limiter_free(ms_rate_limiter *limiter);

/* Seconds until the client may do work of this scale, or 0 where it may now. */
int64_t ms_rate_limiter_wait_s(ms_rate_limiter *limiter, uint64_t client, ms_scale scale,
                               int64_t now);

/* How long a balance takes to regain `cost`. */
int64_t ms_rate_limiter_refill_us(const ms_rate_limiter *limiter, uint64_t cost);

void ms_rate_limiter_charge(ms_rate_limiter *limiter, uint64_t client, ms_scale scale,
                            uint64_t cost, int64_t now);

/* A reply that has begun cannot be refused, so long ones are slowed instead: after a short burst,
 * all of a client's long replies together spend half of its allowance. This books `cost` of that,
 * and returns the time at which the reply may go on. It charges nothing. */
int64_t ms_rate_limiter_pace(ms_rate_limiter *limiter, uint64_t client, uint64_t cost, int64_t now);

#endif
