/* Keeps a key under a lock that readers share, so that no request waits for another's read. */
#include "journal/held_key.h"

#include <string.h>

bool ms_held_key_get(ms_held_key *held, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    pthread_rwlock_rdlock(&held->lock);
    const bool known = held->known;
    memcpy(key, held->bytes, sizeof held->bytes);
    pthread_rwlock_unlock(&held->lock);
    return known;
}

void ms_held_key_set(ms_held_key *held, const uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    uint8_t old[MS_JOURNAL_KEY_BYTES];
    if (ms_held_key_get(held, old) && memcmp(old, key, sizeof old) == 0)
        return;
    pthread_rwlock_wrlock(&held->lock);
    held->known = true;
    memcpy(held->bytes, key, sizeof held->bytes);
    pthread_rwlock_unlock(&held->lock);
}
