/* A quota bounds something scarce that clients hold for a time, such as streams or memory for
 * bodies. A client under the rate limit may hold only half, so that it cannot shut the others out.
 *
 * Clients are counted in a hash table of fixed size. Two that fall in one slot count as one. */
#ifndef API_QUOTA_H
#define API_QUOTA_H

#include "minesweeper/api.h"

enum {
    MS_QUOTA_SLOT_BITS = 12
};

typedef struct {
    size_t capacity;
    uint64_t multiplier; /* Secret, so that no client can choose whose slot it shares. */
    atomic_size_t used;
    atomic_size_t by_client[1 << MS_QUOTA_SLOT_BITS];
} ms_quota;

/* The quota starts as all zeros. */
void ms_quota_init(ms_quota *quota, size_t capacity);

/* False, with nothing taken, where `amount` would pass the capacity or the client's half of it. */
bool ms_quota_take(ms_quota *quota, ms_client client, size_t amount);
void ms_quota_give_back(ms_quota *quota, ms_client client, size_t amount);

/* For what cannot be refused when it is taken: adding always succeeds, and the caller asks before
 * it lets the client start anything more. */
void ms_quota_add(ms_quota *quota, ms_client client, size_t amount);
bool ms_quota_is_passed_by(ms_quota *quota, ms_client client);

#endif
