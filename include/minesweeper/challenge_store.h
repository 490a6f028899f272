/* The store's calls for challenges. store.h has the terms that they all share. */
#ifndef MINESWEEPER_CHALLENGE_STORE_H
#define MINESWEEPER_CHALLENGE_STORE_H

#include "minesweeper/challenge_events.h"
#include "minesweeper/store.h"

/* A counted reference to one challenge. It stays readable after the challenge is deleted. */
typedef struct ms_stored_challenge ms_stored_challenge;

/* How far the search for results that were never reported has come. It starts as all zeros when the
 * challenge is loaded, and the store only keeps it. */
typedef struct {
    uint32_t place; /* For ms_challenge_next_in_play. */
    bool after_closing;
    bool finished;
} ms_result_search;

/* Where a call takes `added`, it adds to it the memory that it took. */

/* Takes `challenge` over, on failure too. Fails with MS_FULL, or with MS_EXISTS where a challenge
 * has this id. */
ms_result ms_store_create_challenge(ms_store *store, const ms_id *id, ms_challenge *challenge,
                                    int64_t now, ms_stored_challenge **stored, size_t *added);

/* Fails with MS_NOT_FOUND, or with MS_FULL where the budget has no memory to load the challenge. */
ms_result ms_store_open_challenge(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                                  ms_stored_challenge **stored);

/* Records an event and applies it. Fails as ms_challenge_check does, or with MS_FULL or
 * MS_NOT_FOUND. `added` may be NULL. */
ms_result ms_store_change_challenge(ms_store *store, ms_stored_challenge *stored,
                                    const ms_event *event, int64_t now, size_t *added);

/* Opens a challenge and changes it, for a caller that cannot start again. It waits for as long as
 * loading the challenge takes, and never fails with MS_BUSY. */
ms_result ms_store_tell_challenge(ms_store *store, const ms_id *id, const ms_event *event,
                                  int64_t now);

/* Takes NULL too. */
void ms_store_release_challenge(ms_store *store, ms_stored_challenge *stored);

/* Deletes a challenge and the games that it dealt. Fails with MS_NOT_FOUND. A damaged challenge can
 * be deleted too. */
ms_result ms_store_delete_challenge(ms_store *store, const ms_id *id, int64_t now);

/* These need no lock. */
const ms_id *ms_stored_challenge_id(const ms_stored_challenge *stored);
const ms_challenge_settings *ms_stored_challenge_settings(const ms_stored_challenge *stored);
size_t ms_stored_challenge_memory(const ms_stored_challenge *stored);

/* Takes the lock for itself. */
int64_t ms_stored_challenge_kept_until(ms_stored_challenge *stored);

/* Hold this lock only to copy rows out, and call nothing of the store's meanwhile. It is never held
 * across a wait on the journal. */
const ms_challenge *ms_stored_challenge_lock(ms_stored_challenge *stored);
void ms_stored_challenge_unlock(ms_stored_challenge *stored);

/* It is read and written with the lock held. */
ms_result_search *ms_stored_challenge_search(ms_stored_challenge *stored);

#endif
