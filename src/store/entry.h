/* One stored game. Three locks guard it, taken in this order:
 *
 *     turn         one writer at a time; held from applying a move until the journal has it
 *     state        the game's bytes; held to apply a move or to read one piece of a reply
 *     cache lock   the table and the lists; held for a few pointer changes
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
    atomic_uint references; /* The cache holds one while the entry is in it. */

    /* Under the cache's lock. */
    bool cached;
    ms_status status;
    int64_t touched_at; /* Its creation or its last move. Changes under `turn` too. */
    ms_entry *next_in_bucket;
    TAILQ_ENTRY(ms_entry) by_age;
    LIST_ENTRY(ms_entry) watched;

    /* Under `turn`. */
    pthread_mutex_t turn;
    uint32_t check; /* With `version`, its position in the journal. */

    /* Changed under `turn`, and read without it. */
    atomic_size_t charged; /* Its share of the memory budget. */
    atomic_bool loaded;    /* False while it only holds a place for a game in the journal. */
    atomic_bool behind;    /* Another server's move could not be fetched yet. */

    /* Under `state`. `game` and `version` change under both locks, so either serves a reader. */
    bool gone;
    uint32_t version; /* Of the last recorded move. */
    ms_game *game;
    LIST_HEAD(, ms_watcher) watchers;
    pthread_mutex_t state;
};

/* With one reference and no game. NULL for lack of memory. */
ms_entry *ms_entry_new(const ms_id *id);
void ms_entry_free(ms_entry *entry);

/* What the entry and its game take from the budget. The caller has the turn. */
size_t ms_entry_bytes(const ms_entry *entry);

/* Shows readers the moves applied so far, or takes those moves back. The caller has the turn. */
void ms_entry_publish(ms_entry *entry);
void ms_entry_roll_back(ms_entry *entry);

void ms_entry_set_gone(ms_entry *entry);
bool ms_entry_is_gone(ms_entry *entry);

#endif
