/* The challenges that are in memory: the table that finds them, and their share of the budget.
 *
 * They may take a quarter of the budget, and games leave to make room for them. Without a journal a
 * challenge leaves only when it is deleted or expires, so a full share refuses growth. With one,
 * the challenge that has gone unused for longest leaves, and is loaded again when it is wanted. */
#ifndef STORE_CHALLENGES_SHELF_H
#define STORE_CHALLENGES_SHELF_H

#include "store/challenges/stored.h"
#include "store/residents.h"

typedef struct ms_shelf ms_shelf;

/* The budget is that of `residents`, which outlives the shelf. NULL for lack of memory. */
ms_shelf *ms_shelf_new(ms_residents *residents, size_t max_bytes, bool has_journal);
void ms_shelf_free(ms_shelf *shelf);

/* Returns a new reference, or NULL where the challenge is absent or has expired. */
ms_stored_challenge *ms_shelf_find(ms_shelf *shelf, const ms_id *id, int64_t now);

/* As ms_shelf_find, but where there is no such challenge, an empty one is added to hold its place.
 * So it is loaded or created once, however many ask for it. NULL for lack of memory. */
ms_stored_challenge *ms_shelf_find_or_hold_place(ms_shelf *shelf, const ms_id *id, int64_t now);

/* As ms_locks_await. False too where there is no such challenge. */
bool ms_shelf_await(ms_shelf *shelf, const ms_id *id, ms_waiter *waiter, int64_t now);

/* Returns a new reference to the challenge whose last visit is longest ago, or NULL for none. */
ms_stored_challenge *ms_shelf_visit(ms_shelf *shelf);

/* Takes the challenge off the shelf. False where it had left already. */
bool ms_shelf_drop(ms_shelf *shelf, ms_stored_challenge *stored);

/* Lets go of a reference, or of NULL. The last one gives the memory back to the budget. */
void ms_shelf_release(ms_shelf *shelf, ms_stored_challenge *stored);

/* Charges the share for the challenge's present size and `room` bytes more, in place of what it was
 * charged before. False where that does not fit, which cannot happen if the charge does not grow.
 * The caller holds the write lock. */
bool ms_shelf_charge(ms_shelf *shelf, ms_stored_challenge *stored, size_t room, int64_t now);

/* The same for a new challenge. Those may fill only three quarters of the share, so that the ones
 * under way can take entrants and lay boards. */
bool ms_shelf_charge_new(ms_shelf *shelf, ms_stored_challenge *stored, int64_t now);

/* Fills in the figures of challenges. */
void ms_shelf_read_stats(ms_shelf *shelf, ms_store_stats *stats);

#endif
