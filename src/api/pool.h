/* Something scarce that clients hold for a time: streams, or memory for bodies. A client under the
 * rate limit may hold only half, so that it cannot shut the others out.
 *
 * Clients are counted in a fixed table. Two that meet in one slot share one half. */
#ifndef API_POOL_H
#define API_POOL_H

#include "minesweeper/api.h"

enum {
    MS_POOL_SLOT_BITS = 12
};

typedef struct {
    size_t capacity;
    atomic_size_t used;
    atomic_size_t by_client[1 << MS_POOL_SLOT_BITS];
} ms_pool;

bool ms_pool_take(ms_pool *pool, ms_client client, size_t amount);
void ms_pool_give_back(ms_pool *pool, ms_client client, size_t amount);

#endif
