/* One challenge in memory: making it, and locking it to be read. */
#include "store/challenges/stored.h"

#include <stdlib.h>

ms_stored_challenge *ms_stored_challenge_new(const ms_id *id) {
    ms_stored_challenge *stored = calloc(1, sizeof *stored);
    if (!stored)
        return NULL;
    stored->link.id = *id;
    atomic_init(&stored->references, 1);
    atomic_init(&stored->kept_until, INT64_MAX);
    ms_locks_init(&stored->locks);
    return stored;
}

void ms_stored_challenge_free(ms_stored_challenge *stored) {
    ms_challenge_free(stored->challenge);
    ms_locks_close(&stored->locks);
    free(stored);
}

size_t ms_stored_challenge_bytes(const ms_stored_challenge *stored) {
    return sizeof *stored + MS_LINK_OVERHEAD + ms_challenge_bytes(stored->challenge);
}

const ms_id *ms_stored_challenge_id(const ms_stored_challenge *stored) {
    return &stored->link.id;
}

const ms_challenge_settings *ms_stored_challenge_settings(const ms_stored_challenge *stored) {
    return ms_challenge_settings_of(stored->challenge);
}

size_t ms_stored_challenge_memory(const ms_stored_challenge *stored) {
    return stored->charged;
}

int64_t ms_stored_challenge_kept_until(const ms_stored_challenge *stored) {
    return stored->kept_until;
}

void ms_stored_challenge_add_to_bill(ms_stored_challenge *stored, size_t bytes) {
    atomic_fetch_add(&stored->billed, bytes);
}

const ms_challenge *ms_stored_challenge_lock(ms_stored_challenge *stored) {
    pthread_mutex_lock(&stored->locks.state);
    return stored->challenge;
}

void ms_stored_challenge_unlock(ms_stored_challenge *stored) {
    pthread_mutex_unlock(&stored->locks.state);
}

ms_round *ms_stored_challenge_round(ms_stored_challenge *stored) {
    return &stored->round;
}
