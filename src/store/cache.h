/* The games in memory: the table, the order in which games leave it, and the budget.
 *
 * A game is on one of three lists (ended, ready, playing), to whose end each move sends it. So the
 * next game to expire, or to leave for room, is always at the head of a list. */
#ifndef STORE_CACHE_H
#define STORE_CACHE_H

#include "store/entry.h"

typedef struct ms_cache ms_cache;

/* `backed`: a journal has every game, so any that is not in use may leave. NULL for no memory. */
ms_cache *ms_cache_new(int64_t ttl_ms, size_t max_bytes, bool backed);
void ms_cache_free(ms_cache *cache);

/* Returns a new reference, or NULL where the game is absent or has expired. */
ms_entry *ms_cache_find(ms_cache *cache, const ms_id *id, int64_t now);

/* Takes a reference to `entry` over and returns one to the entry now cached under its id, which is
 * another if that came first. */
ms_entry *ms_cache_add(ms_cache *cache, ms_entry *entry, ms_status status, int64_t now);

/* Notes a move. False where the entry has left the cache. */
bool ms_cache_touch(ms_cache *cache, ms_entry *entry, ms_status status, int64_t at);

/* Takes the entry out and tells its watchers. False where it had left already. */
bool ms_cache_drop(ms_cache *cache, ms_entry *entry);

void ms_cache_release(ms_cache *cache, ms_entry *entry);

/* Charges the budget for the entry as it is now, making room if it has grown. A new game may fill
 * only three quarters, so that games under way can be finished. The caller has the turn. */
bool ms_cache_charge(ms_cache *cache, ms_entry *entry, bool new_game, int64_t now);

/* The entry's memory times how long it has gone without a move, up to the hour after which it could
 * have left for room. 0 where any game may leave at any time. The caller has the turn. */
size_t ms_cache_kept_byte_hours(const ms_cache *cache, const ms_entry *entry, int64_t now);

void ms_cache_watch(ms_cache *cache, ms_entry *entry, ms_watcher *watcher);
void ms_cache_unwatch(ms_cache *cache, ms_entry *entry, ms_watcher *watcher);

/* Returns a reference to a watched entry that is `behind`, clearing that; NULL if there is none. */
ms_entry *ms_cache_take_behind(ms_cache *cache);

void ms_cache_expire(ms_cache *cache, int64_t now);

ms_store_stats ms_cache_stats(ms_cache *cache);

#endif
