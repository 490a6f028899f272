/* The games that are resident in memory: the table that finds them, the order in which they leave,
 * and the budget that they share. Without a journal this is the only copy of each game. With one,
 * a game that leaves can be loaded again.
 *
 * A game is on one of three lists, by its status, and each move sends it to the end of its list.
 * So the next game to expire, or to leave for room, is found at the head of a list.
 *
 *     ended     oldest ... newest      may leave for room at any time
 *     ready     oldest ... newest      after ten minutes without a move
 *     playing   oldest ... newest      after an hour without a move */
#ifndef STORE_RESIDENTS_H
#define STORE_RESIDENTS_H

#include "store/entry.h"

typedef struct ms_residents ms_residents;

/* With a journal, any game that is not in use may leave at any time. NULL for lack of memory. */
ms_residents *ms_residents_new(int64_t ttl_ms, size_t max_bytes, bool has_journal);
void ms_residents_free(ms_residents *residents);

/* Returns a new reference, or NULL where the game is absent or has expired. */
ms_entry *ms_residents_find(ms_residents *residents, const ms_id *id, int64_t now);

/* Adds `entry`, and takes a reference of its own to it. False where that id is resident already. */
bool ms_residents_add(ms_residents *residents, ms_entry *entry, ms_status status, int64_t now);

/* Notes that a move was made at `at`. False where the entry is no longer resident. */
bool ms_residents_touch(ms_residents *residents, ms_entry *entry, ms_status status, int64_t at);

/* Takes the entry out and tells its watchers. False where it had left already. */
bool ms_residents_drop(ms_residents *residents, ms_entry *entry);

/* Lets go of a reference. The last one frees the game, and gives its memory back to the budget. */
void ms_residents_release(ms_residents *residents, ms_entry *entry);

/* Charges the budget for the entry's present size and `room` bytes more, in place of what it was
 * charged before. Other games are dropped if that is needed. False where it does not fit, which
 * cannot happen if the charge does not grow. The caller holds `locks.write`. */
bool ms_residents_charge(ms_residents *residents, ms_entry *entry, size_t room, int64_t now);

/* The same for a new game. New games may fill only three quarters of the budget, so that the games
 * under way can be finished. */
bool ms_residents_charge_new(ms_residents *residents, ms_entry *entry, int64_t now);

/* Takes memory for challenges from the budget, on the terms of a new game, and gives it back. */
bool ms_residents_lend(ms_residents *residents, size_t bytes, int64_t now);
void ms_residents_give_back(ms_residents *residents, size_t bytes);

void ms_residents_set_stranded(ms_residents *residents, size_t bytes);

void ms_residents_watch(ms_residents *residents, ms_entry *entry, ms_watcher *watcher);
void ms_residents_unwatch(ms_residents *residents, ms_entry *entry, ms_watcher *watcher);

/* Finds a watched entry that is `behind`, clears that, and returns a reference to it; or NULL. */
ms_entry *ms_residents_take_behind(ms_residents *residents);

/* Drops every game that has had no move for the time to live. */
void ms_residents_expire(ms_residents *residents, int64_t now);

ms_store_stats ms_residents_stats(ms_residents *residents);

#endif
