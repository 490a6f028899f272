/* The cache holds the items that are in memory. It finds them by name, drops them when they expire,
 * and keeps them within the budget. To evict an item is to drop it because its memory is needed.
 *
 * Each item is on one of five lists, and a change sends it to the end of its list. So the next one
 * to expire, or to be evicted, is found at the head of a list. Games are evicted in this order:
 *
 *     ended games     oldest ... newest
 *     ready games     oldest ... newest
 *     games in play   oldest ... newest
 *     challenges      oldest ... newest
 *     pinned games    never evicted
 *
 * Challenges and pinned games may hold a quarter of the budget. Challenges are evicted only for
 * other challenges, and only where a journal can give them back.
 *
 * The cache's lock is held only for a few changes of pointers, never while an item is freed. */
#ifndef STORE_CACHE_H
#define STORE_CACHE_H

#include "store/item.h"

/* NULL for lack of memory. */
ms_cache *ms_cache_new(int64_t ttl_ms, size_t max_bytes, bool has_journal);
void ms_cache_free(ms_cache *cache);

/* Returns a new reference, or NULL where the item is absent or has expired. */
ms_item *ms_cache_find(ms_cache *cache, const ms_chain *chain, int64_t now);

/* Adds `item`, and takes a reference of its own to it. False where another has its name. */
bool ms_cache_add(ms_cache *cache, ms_item *item);

/* Works out the lifetime of an item that has changed, and sends it to the end of its list. False
 * where it has left the cache. The caller holds the write lock. */
bool ms_cache_renew(ms_cache *cache, ms_item *item);

/* Sends an item to the end of its list, so that it is evicted last. */
void ms_cache_mark_used(ms_cache *cache, ms_item *item);

/* Takes the item out and wakes its watchers. False where it had left already. */
bool ms_cache_drop(ms_cache *cache, ms_item *item);

/* The same, by its name. False where there is no such item, or it has expired. */
bool ms_cache_drop_by_name(ms_cache *cache, const ms_chain *chain, int64_t now);

/* Lets go of a reference, or of NULL. The last one frees the item, and refunds the budget. */
void ms_cache_release(ms_cache *cache, ms_item *item);

/* Charges the budget for the item's present size and `extra` bytes more, in place of what it was
 * charged before. Other items are evicted if that is needed. False where it does not fit, which
 * cannot happen if the charge does not grow. The caller holds the write lock. */
bool ms_cache_charge(ms_cache *cache, ms_item *item, size_t extra, int64_t now);

/* The same for a new item. New ones may fill only three quarters of what is open to their kind, so
 * that the games and challenges that have begun can be finished. */
bool ms_cache_charge_new(ms_cache *cache, ms_item *item, int64_t now);

void ms_cache_set_stranded(ms_cache *cache, size_t bytes);

/* Drops the expired items that stand at the heads of the lists. */
void ms_cache_expire(ms_cache *cache, int64_t now);

/* A polled item is looked at about once a second, even though no request asks for it. All
 * challenges are polled, and so are the games that are watched. */
void ms_cache_set_polled(ms_cache *cache, ms_item *item, bool polled);

/* Returns false to end the visits. */
typedef bool ms_item_visitor(void *context, ms_item *item);

/* Visits the polled items, and drops any that have expired. Where there are very many,
 * or the visitor stops, the next call goes on from there. */
void ms_cache_poll(ms_cache *cache, int64_t now, ms_item_visitor *visit, void *context);

/* Fills in the counts of items and of bytes. */
ms_store_stats ms_cache_stats(ms_cache *cache);

#endif
