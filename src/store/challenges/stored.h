/* One challenge in memory, with its locks. The shelf's lock is taken after both of those. */
#ifndef STORE_CHALLENGES_STORED_H
#define STORE_CHALLENGES_STORED_H

#include "minesweeper/challenge_store.h"
#include "store/locks.h"
#include "store/table.h"

struct ms_stored_challenge {
    ms_link link;
    atomic_uint references; /* The shelf holds one while the challenge is on it. */
    atomic_size_t billed;   /* See ms_bill. */
    ms_locks locks;

    /* Under the shelf's lock. */
    TAILQ_ENTRY(ms_stored_challenge) by_use;
    TAILQ_ENTRY(ms_stored_challenge) by_visit;
    atomic_bool shelved; /* It is read without the lock too. */

    /* Changed under the write lock. The atomic ones are read without it. */
    ms_journal_position position; /* Its version counts the records after the first. */
    atomic_size_t charged;
    _Atomic(int64_t) kept_until;
    atomic_bool loaded;  /* False while it only holds a place. */
    atomic_bool behind;  /* The journal may have taken a record that it reported as failed. */
    atomic_bool loading; /* So many records are being read that nobody should wait on a thread. */

    /* Under the state lock. The challenge changes with the write lock held too, so a request that
     * holds either lock may read it. */
    ms_challenge *challenge;
    ms_round round;
};

/* With one reference and no challenge. NULL for lack of memory. */
ms_stored_challenge *ms_stored_challenge_new(const ms_id *id);
void ms_stored_challenge_free(ms_stored_challenge *stored);

/* What it takes from the budget. The caller holds the write lock. */
size_t ms_stored_challenge_bytes(const ms_stored_challenge *stored);

#endif
