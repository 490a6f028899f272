/* Counts what is held of something scarce, in all and by each client. */
#include "api/limits/quota.h"

#include "minesweeper/system.h"

void ms_quota_init(ms_quota *quota, size_t capacity) {
    quota->capacity = capacity;
    ms_system_random(&quota->multiplier, sizeof quota->multiplier);
    quota->multiplier |= 1;
}

static atomic_size_t *held_by(ms_quota *quota, ms_client client) {
    return &quota->by_client[client.key * quota->multiplier >> (64 - MS_QUOTA_SLOT_BITS)];
}

static size_t half_of(const ms_quota *quota) {
    return (quota->capacity + 1) / 2;
}

bool ms_quota_take(ms_quota *quota, ms_client client, size_t amount) {
    bool fits = atomic_fetch_add(&quota->used, amount) + amount <= quota->capacity;
    if (client.rate_limited)
        fits &= atomic_fetch_add(held_by(quota, client), amount) + amount <= half_of(quota);
    if (!fits)
        ms_quota_give_back(quota, client, amount);
    return fits;
}

void ms_quota_add(ms_quota *quota, ms_client client, size_t amount) {
    atomic_fetch_add(&quota->used, amount);
    if (client.rate_limited)
        atomic_fetch_add(held_by(quota, client), amount);
}

bool ms_quota_is_passed_by(ms_quota *quota, ms_client client) {
    return client.rate_limited && atomic_load(held_by(quota, client)) > half_of(quota);
}

void ms_quota_give_back(ms_quota *quota, ms_client client, size_t amount) {
    atomic_fetch_sub(&quota->used, amount);
    if (client.rate_limited)
        atomic_fetch_sub(held_by(quota, client), amount);
}
