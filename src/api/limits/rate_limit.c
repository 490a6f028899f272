/* Keeps each client's balance, in a table of fixed size. */
#include "api/limits/rate_limit.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "api/limits/prices.h"
#include "minesweeper/system.h"

enum {
    SET_BITS = 14,
    WAYS = 4,
    PACED_BURST = 50 * MS_UNIT, /* Enough to send the largest reply twice. */
};

typedef struct {
    uint64_t client;
    double full_at[2];   /* By ms_scale: the small balance, and the whole one. */
    double booked_until; /* The end of the time that long replies have booked. */
} account;

struct ms_rate_limiter {
    double refill_us;
    double us_per_cost;
    uint64_t multiplier; /* Secret, so that no client can choose its neighbours. */
    pthread_mutex_t lock;
    account sets[1 << SET_BITS][WAYS];
};

ms_rate_limiter *ms_rate_limiter_new(uint64_t capacity, int64_t refill_us) {
    ms_rate_limiter *limiter = calloc(1, sizeof *limiter);
    if (!limiter)
        return NULL;
    limiter->refill_us = (double)refill_us;
    if (capacity > 0)
        limiter->us_per_cost = limiter->refill_us / (double)capacity;
    ms_system_random(&limiter->multiplier, sizeof limiter->multiplier);
    limiter->multiplier |= 1;
    pthread_mutex_init(&limiter->lock, NULL);
    return limiter;
}

void ms_rate_limiter_free(ms_rate_limiter *limiter) {
    if (limiter)
        pthread_mutex_destroy(&limiter->lock);
    free(limiter);
}

/* Returns the client's account or, if it has none, the one that a new account would replace. */
static account *find_account(ms_rate_limiter *limiter, uint64_t client) {
    account *set = limiter->sets[client * limiter->multiplier >> (64 - SET_BITS)];
    account *owing_least = set;
    for (account *way = set; way < set + WAYS; way++) {
        if (way->client == client)
            return way;
        if (way->full_at[MS_LARGE_WORK] < owing_least->full_at[MS_LARGE_WORK])
            owing_least = way;
    }
    return owing_least;
}

int64_t ms_rate_limiter_wait_s(ms_rate_limiter *limiter, uint64_t client, ms_scale scale,
                               int64_t now) {
    pthread_mutex_lock(&limiter->lock);
    const account found = *find_account(limiter, client);
    pthread_mutex_unlock(&limiter->lock);

    /* The balance is empty `refill_us` before it is full, and positive once it holds a cost of 1.
     */
    const double wait_us =
        found.full_at[scale] - (double)now - (limiter->refill_us - limiter->us_per_cost);
    return found.client == client && wait_us >= 1 ? (int64_t)ceil(wait_us / 1e6) : 0;
}

int64_t ms_rate_limiter_refill_us(const ms_rate_limiter *limiter, uint64_t cost) {
    return (int64_t)ceil((double)cost * limiter->us_per_cost);
}

static account *lock_account(ms_rate_limiter *limiter, uint64_t client) {
    pthread_mutex_lock(&limiter->lock);
    account *found = find_account(limiter, client);
    if (found->client != client)
        *found = (account){.client = client};
    return found;
}

static void postpone(double *time, int64_t now, double by_us) {
    *time = (*time > (double)now ? *time : (double)now) + by_us;
}

void ms_rate_limiter_charge(ms_rate_limiter *limiter, uint64_t client, ms_scale scale,
                            uint64_t cost, int64_t now) {
    const double refill_us = (double)cost * limiter->us_per_cost;
    account *found = lock_account(limiter, client);
    postpone(&found->full_at[MS_LARGE_WORK], now, refill_us);
    if (scale == MS_SMALL_WORK)
        postpone(&found->full_at[MS_SMALL_WORK], now, refill_us);
    pthread_mutex_unlock(&limiter->lock);
}

int64_t ms_rate_limiter_pace(ms_rate_limiter *limiter, uint64_t client, uint64_t cost,
                             int64_t now) {
    const double paced_us_per_cost = 2 * limiter->us_per_cost;
    account *found = lock_account(limiter, client);
    postpone(&found->booked_until, now, (double)cost * paced_us_per_cost);
    const double go_on_at = found->booked_until - (double)PACED_BURST * paced_us_per_cost;
    pthread_mutex_unlock(&limiter->lock);
    return (int64_t)go_on_at;
}
