/* One game in memory, with its locks and its watchers. Three locks guard it, taken in this order:
 *
 *     write_lock       lets one request at a time change the game; held until the journal has it
 *     state            guards the game's bytes; held to apply a move or to read a piece of a reply
 *     residents' lock  guards the table and the lists; held for a few pointer changes
 *
 * A reply in progress takes only `state`, so it never waits on a journal. */
#ifndef STORE_ENTRY_H
#define STORE_ENTRY_H

#include <pthread.h>
#include <stdatomic.h>

#include "minesweeper/journal.h"
#include "minesweeper/store.h"

struct ms_entry {
    ms_id id;
    atomic_uint references; /* The table holds one while the entry is resident. */

    /* Under the residents' lock. */
    bool resident;
    ms_status status;
    int64_t touched_at; /* Its creation or its last move. Changes under `write_lock` too. */
    ms_entry *next_in_bucket;
    TAILQ_ENTRY(ms_entry) by_age;
    LIST_ENTRY(ms_entry) watched;

    /* Under `write_lock`. */
    pthread_mutex_t write_lock;
    uint32_t check; /* With `version`, its position in the journal. */

    /* Changed under `write_lock`, and read without it. */
    atomic_size_t charged; /* Its share of the memory budget. */
    atomic_bool loaded;    /* False while it only holds a place for a game in the journal. */
    atomic_bool behind;    /* Another server's move could not be fetched yet. */

    /* Under `state`. A move changes `game` and `version` with `write_lock` held too, so a request
     * that holds either lock may read them. */
    bool gone;
    uint32_t version; /* Of the last recorded move. */
    ms_game *game;
    ms_deal *deal; /* NULL for an ordinary game. It comes with the game, and never changes. */
    LIST_HEAD(, ms_watcher) watchers; /* Each holds one reference. */
    atomic_uint idle_watchers;        /* It is read without the lock too. */
    _Atomic(ms_waiter *) waiters;     /* For `write_lock`. It is read without the lock too. */
    pthread_mutex_t state;
};

/* With one reference and no game. NULL for lack of memory. */
ms_entry *ms_entry_new(const ms_id *id);

/* The same for a new game, which it takes over, on failure too. `deal` is copied, or is NULL. */
ms_entry *ms_entry_of_game(const ms_id *id, ms_game *game, const ms_deal *deal);

void ms_entry_free(ms_entry *entry);

/* Takes `write_lock` if it is free within a few milliseconds, which is longer than a move holds it.
 */
bool ms_entry_try_write_lock(ms_entry *entry);

/* Releases `write_lock`, and wakes the waiters. */
void ms_entry_write_unlock(ms_entry *entry);

/* Adds a waiter, unless `write_lock` is free. */
bool ms_entry_await(ms_entry *entry, ms_waiter *waiter);

/* What the entry and its game take from the budget. The caller holds `write_lock`. */
size_t ms_entry_bytes(const ms_entry *entry);

/* Shows readers the moves applied so far, or takes those moves back. The caller holds `write_lock`.
 */
void ms_entry_publish(ms_entry *entry);
void ms_entry_roll_back(ms_entry *entry);

/* Frees the game of an entry that is gone, and that only idle watchers still refer to. */
void ms_entry_discard_game(ms_entry *entry);

void ms_entry_set_gone(ms_entry *entry);
bool ms_entry_is_gone(ms_entry *entry);

#endif
