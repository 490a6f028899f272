/* Keeps the accounts of the bytes that clients have added to challenges. */
#include "api/limits/allowance.h"

#include <pthread.h>
#include <stdlib.h>

#include "minesweeper/challenge.h"
#include "minesweeper/system.h"

enum {
    SLOT_BITS = 13,
    WEEK_S = 7 * 24 * 60 * 60,
    WEEK_MS = 1000 * WEEK_S,
    WEEKS = (MS_MAX_CHALLENGE_SECONDS + MS_CHALLENGE_KEPT_SECONDS) / WEEK_S + 2,
};

typedef struct {
    int64_t this_week;
    uint64_t bytes[WEEKS]; /* A ring: week W is at W % WEEKS. */
} account;

struct ms_allowances {
    uint64_t multiplier; /* Secret, so that no client can choose whose account it shares. */
    pthread_mutex_t lock;
    account accounts[1 << SLOT_BITS];
};

ms_allowances *ms_allowances_new(void) {
    ms_allowances *allowances = calloc(1, sizeof *allowances);
    if (!allowances)
        return NULL;
    ms_system_random(&allowances->multiplier, sizeof allowances->multiplier);
    allowances->multiplier |= 1;
    pthread_mutex_init(&allowances->lock, NULL);
    return allowances;
}

void ms_allowances_free(ms_allowances *allowances) {
    if (allowances)
        pthread_mutex_destroy(&allowances->lock);
    free(allowances);
}

/* Also clears the weeks that have ended. */
static account *lock_account(ms_allowances *allowances, uint64_t client, int64_t now) {
    account *found = &allowances->accounts[client * allowances->multiplier >> (64 - SLOT_BITS)];
    pthread_mutex_lock(&allowances->lock);
    if (found->this_week < now / WEEK_MS - WEEKS)
        found->this_week = now / WEEK_MS - WEEKS;
    while (found->this_week < now / WEEK_MS)
        found->bytes[found->this_week++ % WEEKS] = 0;
    return found;
}

/* The week of a time, or the nearest that the account has. */
static int64_t week_of(const account *found, int64_t time) {
    const int64_t ahead = time / WEEK_MS - found->this_week;
    return found->this_week + (ahead < 0 ? 0 : ahead < WEEKS ? ahead : WEEKS - 1);
}

void ms_allowance_charge(ms_allowances *allowances, uint64_t client, uint64_t bytes,
                         int64_t kept_until, int64_t now) {
    account *found = lock_account(allowances, client, now);
    found->bytes[week_of(found, kept_until) % WEEKS] += bytes;
    pthread_mutex_unlock(&allowances->lock);
}

void ms_allowance_refund(ms_allowances *allowances, uint64_t client, uint64_t bytes,
                         int64_t kept_until, int64_t now) {
    account *found = lock_account(allowances, client, now);
    for (int64_t week = week_of(found, kept_until); week < found->this_week + WEEKS; week++) {
        uint64_t *owed = &found->bytes[week % WEEKS];
        const uint64_t taken = bytes < *owed ? bytes : *owed;
        *owed -= taken;
        bytes -= taken;
    }
    pthread_mutex_unlock(&allowances->lock);
}

int64_t ms_allowance_wait_s(ms_allowances *allowances, uint64_t client, uint64_t limit,
                            int64_t now) {
    const account found = *lock_account(allowances, client, now);
    pthread_mutex_unlock(&allowances->lock);

    /* Going back in time, the first week that takes the sum to the limit is the one to wait out. */
    uint64_t sum = 0;
    for (int64_t week = found.this_week + WEEKS - 1; week >= found.this_week; week--) {
        sum += found.bytes[week % WEEKS];
        if (sum > 0 && sum >= limit)
            return (week + 1) * WEEK_S - now / 1000;
    }
    return 0;
}
