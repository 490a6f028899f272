#include "api/pool.h"

static atomic_size_t *held_by(ms_pool *pool, ms_client client) {
    return &pool->by_client[client.key * 0x9e3779b97f4a7c15 >> (64 - MS_POOL_SLOT_BITS)];
}

bool ms_pool_take(ms_pool *pool, ms_client client, size_t amount) {
    bool fits = atomic_fetch_add(&pool->used, amount) + amount <= pool->capacity;
    if (client.rate_limited)
        fits &=
            atomic_fetch_add(held_by(pool, client), amount) + amount <= (pool->capacity + 1) / 2;
    if (!fits)
        ms_pool_give_back(pool, client, amount);
    return fits;
}

void ms_pool_give_back(ms_pool *pool, ms_client client, size_t amount) {
    atomic_fetch_sub(&pool->used, amount);
    if (client.rate_limited)
        atomic_fetch_sub(held_by(pool, client), amount);
}
