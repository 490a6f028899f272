/* Keeps each item in the cache equal to its chain of records in the journal. Games and challenges
 * are opened, created, changed and removed in this one way. Without a journal, each of these calls
 * works on the cache alone.
 *
 * The journal takes a record only where the writer's copy ends, so every change is judged against
 * all that came before it, on whichever server:
 *
 *     judge the change -> take memory for it -> append its record -> publish it
 *            ^                                         |
 *            +------------- catch up <-----------------+  another server appended first
 *
 * To catch up is to replay the records that the copy lacks. A copy has diverged where the journal
 * holds another history, as after a restore from a backup. It is then dropped, and a caller that
 * still holds it gets MS_BUSY and starts again. */
#ifndef STORE_CHAINS_H
#define STORE_CHAINS_H

#include "store/cache.h"

struct ms_store {
    ms_cache *cache;
    ms_journal *journal; /* NULL for memory alone. */
    atomic_uint_fast64_t endings[MS_STATUS_COUNT];
    atomic_uint_fast64_t journal_errors;
    uint8_t key[MS_JOURNAL_KEY_BYTES]; /* For memory alone. */
};

/* Whether other servers write to the journal too. */
bool ms_store_is_shared(const ms_store *store);

/* Counts the result for /metrics if it is a journal's failure, and returns it. */
ms_result ms_store_count_error(ms_store *store, ms_result result);

/* Gives a new reference to the item, and loads it if need be. */
ms_result ms_chain_open(ms_store *store, const ms_item_type *type, const ms_id *id,
                        ms_purpose purpose, ms_if_busy if_busy, int64_t now, ms_item **opened);

/* Stores a new item, whose contents the caller has set. `first` is its first record, and is not
 * read where there is no journal. Fails with MS_FULL or MS_EXISTS. */
ms_result ms_chain_create(ms_store *store, ms_item *item, const ms_journal_record *first,
                          int64_t now);

/* One attempt at a change, with the write lock held. It judges the change against the copy. Where
 * it is allowed, it passes its record to ms_chain_append, and publishes it once that succeeds. */
typedef ms_result ms_attempt_at_change(void *context);

/* Makes attempts until one gives an answer that rests on an up-to-date copy. */
ms_result ms_chain_change(ms_store *store, ms_item *item, ms_if_busy if_busy, int64_t now,
                          ms_attempt_at_change *attempt, void *context);

/* Appends a record to the journal, which the store must have. The attempt returns any failure. */
ms_result ms_chain_append(ms_store *store, ms_item *item, const ms_journal_record *record,
                          int64_t now);

/* Fetches the records that other servers have added, for the sake of the item's watchers. False
 * where the journal did not answer, which leaves the item `behind`. */
bool ms_chain_follow(ms_store *store, ms_item *item, int64_t now);

/* Deletes a chain without loading it. */
ms_result ms_chain_remove(ms_store *store, const ms_chain *chain, int64_t now);

#endif
