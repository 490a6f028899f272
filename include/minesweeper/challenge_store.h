/* Challenges by id, in the same store as the games, and on the same terms: see store.h. A call that
 * fails with MS_BUSY is to be made again once ms_store_await, given the challenge's id, wakes its
 * waiter. */
#ifndef MINESWEEPER_CHALLENGE_STORE_H
#define MINESWEEPER_CHALLENGE_STORE_H

#include "minesweeper/challenge.h"
#include "minesweeper/store.h"

/* A counted reference to one challenge. It stays readable after the challenge is deleted. */
typedef struct ms_stored_challenge ms_stored_challenge;

/* Takes NULL too. */
void ms_store_release_challenge(ms_store *store, ms_stored_challenge *stored);

/* Fails with MS_NOT_FOUND. The games that it dealt can still be played. */
ms_result ms_store_delete_challenge(ms_store *store, const ms_id *id, int64_t now);

/* These need no lock. */
const ms_id *ms_stored_challenge_id(const ms_stored_challenge *stored);
const ms_challenge_settings *ms_stored_challenge_settings(const ms_stored_challenge *stored);
size_t ms_stored_challenge_memory(const ms_stored_challenge *stored);

/* Hold this lock only to copy rows out, and call nothing of the store's meanwhile. It is never held
 * across a wait on the journal. */
const ms_challenge *ms_stored_challenge_lock(ms_stored_challenge *stored);
void ms_stored_challenge_unlock(ms_stored_challenge *stored);

#endif
