/* One game in memory, with its locks and its watchers. The residents' lock, which guards the table
 * and the lists, is taken after both of the game's own, and held for a few pointer changes. */
#ifndef STORE_ENTRY_H
#define STORE_ENTRY_H

#include "store/locks.h"
#include "store/table.h"

struct ms_entry {
    ms_link link;
    atomic_uint references; /* The table holds one while the entry is resident. */
    ms_locks locks;

    /* Under the residents' lock. */
    bool resident;
    ms_status status;
    int64_t touched_at; /* Its creation or its last move. Changes under `locks.write` too. */
    TAILQ_ENTRY(ms_entry) by_age;
    LIST_ENTRY(ms_entry) watched;

    /* Under `locks.write`. */
    uint32_t check; /* With `version`, its position in the journal. */

    /* Changed under `locks.write`, and read without it. */
    atomic_size_t charged; /* Its share of the memory budget. */
    atomic_bool loaded;    /* False while it only holds a place for a game in the journal. */
    atomic_bool behind;    /* Another server's move could not be fetched yet. */

    /* Under `locks.state`. A move changes `game` and `version` with `locks.write` held too, so a
     * request that holds either lock may read them. */
    bool gone;
    uint32_t version; /* Of the last recorded move. */
    ms_game *game;
    ms_deal *deal; /* NULL for an ordinary game. It comes with the game, and never changes. */
    LIST_HEAD(, ms_watcher) watchers; /* Each holds one reference. */
    atomic_uint idle_watchers;        /* It is read without the lock too. */
};

/* With one reference and no game. NULL for lack of memory. */
ms_entry *ms_entry_new(const ms_id *id);

/* The same for a new game, which it takes over, on failure too. `deal` is copied, or is NULL. */
ms_entry *ms_entry_of_game(const ms_id *id, ms_game *game, const ms_deal *deal);

void ms_entry_free(ms_entry *entry);

/* What the entry and its game take from the budget. The caller holds `locks.write`. */
size_t ms_entry_bytes(const ms_entry *entry);

/* Makes moves on the game that it is given. It may be called twice, and then starts afresh. */
typedef ms_result ms_entry_moves(void *context, ms_game *game);

/* Applies moves, and keeps readers waiting only briefly however long they take. A failure may leave
 * some to be rolled back. The caller holds `locks.write`, and all earlier moves are published. */
ms_result ms_entry_apply(ms_entry *entry, ms_entry_moves *moves, void *context);

/* Shows readers the moves applied so far, or takes those moves back. The caller holds
 * `locks.write`.
 */
void ms_entry_publish(ms_entry *entry);
void ms_entry_roll_back(ms_entry *entry);

/* Frees the game of an entry that is gone, and that only idle watchers still refer to. */
void ms_entry_discard_game(ms_entry *entry);

void ms_entry_set_gone(ms_entry *entry);
bool ms_entry_is_gone(ms_entry *entry);

#endif
