/* What a store is made of. store.c has its calls for games, and challenges/ those for challenges.
 */
#ifndef STORE_PARTS_H
#define STORE_PARTS_H

#include "store/challenges/shelf.h"

/* A race is lost only to another server's record. So many in a row mean that the journal is stuck.
 */
enum {
    MS_MAX_LOST_RACES = 1000
};

struct ms_store {
    ms_residents *residents;
    ms_shelf *shelf;
    ms_journal *journal; /* NULL for memory alone. */
    int64_t ttl_ms;
    atomic_uint_fast64_t endings[MS_STATUS_COUNT];
    atomic_uint_fast64_t journal_errors;
    uint8_t key[MS_JOURNAL_KEY_BYTES]; /* For memory alone. */
};

/* Counts the result for /metrics if it is a journal's failure, and returns it. */
static inline ms_result ms_store_count_error(ms_store *store, ms_result result) {
    if (result == MS_UNAVAILABLE || result == MS_DAMAGED)
        atomic_fetch_add(&store->journal_errors, 1);
    return result;
}

static inline bool ms_store_is_shared(const ms_store *store) {
    return store->journal && store->journal->shared;
}

#endif
