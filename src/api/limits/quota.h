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
    atomic_size_t used;
    atomic_size_t by_client[1 << MS_QUOTA_SLOT_BITS];
} ms_quota;

bool ms_quota_take(ms_quota *quota, ms_client client, size_t amount);
void ms_quota_give_back(ms_quota *quota, ms_client client, size_t amount);

#endif
