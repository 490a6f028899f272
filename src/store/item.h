/* An item is one game or one challenge in memory. With a journal it is a copy of a chain of records
 * there, and without one it is the only copy. This is the part that both kinds have in common.
 *
 * A placeholder is an item that is in the cache but not `loaded`. It stands for a chain while that
 * is being loaded or created, so that this happens once however many requests ask for it.
 *
 * An item has two locks. They are taken in this order, and the cache's own lock comes after both:
 *
 *     write_lock   lets one request at a time make a change; held until the journal has it
 *     state_lock   guards the contents; held to apply a brief change or to read a piece of a reply
 *
 * A reply in progress takes only the state lock, so it never waits on a journal. Loading holds the
 * write lock for long, so another request may leave a waiter and give its thread back. */
#ifndef STORE_ITEM_H
#define STORE_ITEM_H

#include <pthread.h>
#include <stdatomic.h>

#include "minesweeper/store.h"
#include "store/table.h"

typedef struct ms_item ms_item;
typedef struct ms_cache ms_cache;

/* How long an item stays in memory if it does not change again. */
typedef struct {
    ms_status status;     /* Of a game. It decides which games are evicted first. */
    int64_t evictable_at; /* Until then it is evicted only if a journal can give it back. */
    int64_t expires_at;
} ms_lifetime;

/* What differs between games and challenges. No other thread changes the item while one of these
 * functions runs, except for the last. */
typedef struct {
    ms_chain_kind kind;
    size_t size; /* Of the kind's own structure, which begins with an ms_item. */

    /* Applies the next record of the chain, which creates the contents if there are none yet, and
     * moves `version` and `check` on. After a failure nothing has changed. */
    ms_result (*replay)(ms_item *item, const uint8_t *bytes, size_t size, int64_t now);

    /* The memory that the contents hold. */
    size_t (*measure)(const ms_item *item);
    ms_lifetime (*lifetime)(const ms_item *item, int64_t ttl_ms);

    /* Frees the contents, if there are any. */
    void (*clear)(ms_item *item);

    /* Drops the items that go with this one. It is called when this one leaves the cache for any
     * reason but eviction. May be NULL. */
    void (*drop_dependants)(ms_item *item, ms_cache *cache);
} ms_item_type;

struct ms_item {
    ms_link link;
    const ms_item_type *type;
    atomic_uint references; /* The cache holds one, and so does each watcher. */
    uint32_t check;         /* With `version`, its position in the chain. Under the write lock. */

    /* It is a dealt game, and there is no journal. So it stays until its challenge goes, and counts
     * against the share of challenges. This never changes. */
    bool pinned;

    pthread_mutex_t write_lock;
    pthread_mutex_t state_lock;
    _Atomic(ms_waiter *) waiters; /* For the write lock. They change under the state lock. */

    /* Under the cache's lock. */
    ms_lifetime lifetime;
    TAILQ_ENTRY(ms_item) by_age;
    TAILQ_ENTRY(ms_item) by_poll;
    bool polled;        /* See ms_cache_set_polled. */
    atomic_bool cached; /* It is in the cache. This is read without the lock too. */

    /* Changed under the write lock, and read without it. */
    atomic_bool loaded;
    atomic_bool long_read; /* Many records are being read, so a new request had better wait. */
    atomic_size_t charged; /* What it has taken from the budget. */

    /* A call to the journal has failed, so the chain may differ. Catching up clears this. */
    atomic_bool behind;

    /* Under the state lock. `version` and the contents change with the write lock held too, so a
     * request that holds either lock may read them. */
    uint32_t version; /* Readers see the changes up to this one. */
    atomic_uint idle_watchers;
    LIST_HEAD(, ms_watcher) watchers;
};

/* With one reference and no contents. NULL for lack of memory. */
ms_item *ms_item_new(const ms_item_type *type, const ms_id *id);
void ms_item_free(ms_item *item);

/* All the memory that the item holds. The caller holds the write lock. */
size_t ms_item_bytes(const ms_item *item);

/* These take and release the state lock. */
void ms_item_lock(ms_item *item);
void ms_item_unlock(ms_item *item);

/* What a request does where another one keeps the write lock for long. */
typedef enum {
    MS_GIVE_UP,
    MS_KEEP_WAITING,
} ms_if_busy;

/* Takes the write lock. False where it gave up. */
bool ms_item_begin_write(ms_item *item, ms_if_busy if_busy);

/* Releases the write lock, and wakes the waiters. */
void ms_item_end_write(ms_item *item);

/* Adds a waiter and returns true, unless the write lock is free. */
bool ms_item_await(ms_item *item, ms_waiter *waiter);

/* Shows readers the changes up to `version`, and wakes the watchers. The caller holds the write
 * lock. */
void ms_item_publish(ms_item *item, uint32_t version);

void ms_item_wake_watchers(ms_item *item);

#endif
