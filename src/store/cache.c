/* The items in memory: finding them, dropping them, and keeping them within the budget. */
#include "store/cache.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLLS_A_CALL = 10000
};

typedef enum {
    ENDED_GAMES,
    READY_GAMES,
    GAMES_IN_PLAY,
    CHALLENGES,
    PINNED_GAMES,
    LIST_COUNT,
} age_list;

/* The bytes that are counted against one limit, and the lists that give way when it is reached. An
 * item that was dropped still counts, until its last reader lets go. */
typedef struct {
    atomic_size_t used;
    age_list first_to_evict;
    age_list last_to_evict;
} account;

struct ms_cache {
    int64_t ttl_ms;
    size_t max_bytes;
    bool has_journal;
    atomic_size_t stranded_bytes;
    account all;
    account challenges; /* These bytes are a part of `all`. */

    pthread_mutex_t lock;
    ms_id_table table;
    TAILQ_HEAD(, ms_item) lists[LIST_COUNT];
    size_t game_counts[MS_STATUS_COUNT];
    size_t challenge_count;
    TAILQ_HEAD(, ms_item) polled;
    size_t polled_count;
};

ms_cache *ms_cache_new(int64_t ttl_ms, size_t max_bytes, bool has_journal) {
    ms_cache *cache = calloc(1, sizeof *cache);
    if (!cache || !ms_id_table_init(&cache->table)) {
        free(cache);
        return NULL;
    }
    cache->ttl_ms = ttl_ms;
    cache->max_bytes = max_bytes;
    cache->has_journal = has_journal;
    cache->all = (account){.first_to_evict = ENDED_GAMES, .last_to_evict = GAMES_IN_PLAY};
    cache->challenges = (account){.first_to_evict = CHALLENGES, .last_to_evict = CHALLENGES};
    pthread_mutex_init(&cache->lock, NULL);
    for (int list = 0; list < LIST_COUNT; list++)
        TAILQ_INIT(&cache->lists[list]);
    TAILQ_INIT(&cache->polled);
    return cache;
}

void ms_cache_free(ms_cache *cache) {
    if (!cache)
        return;
    for (int list = 0; list < LIST_COUNT; list++) {
        for (ms_item *item = TAILQ_FIRST(&cache->lists[list]); item;) {
            ms_item *next = TAILQ_NEXT(item, by_age);
            ms_cache_release(cache, item);
            item = next;
        }
    }
    ms_id_table_close(&cache->table);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static bool is_challenge(const ms_item *item) {
    return item->link.chain.kind == MS_CHAIN_CHALLENGE;
}

static bool is_in_share(const ms_item *item) {
    return is_challenge(item) || item->pinned;
}

static void refund(ms_cache *cache, const ms_item *item, size_t bytes) {
    atomic_fetch_sub(&cache->all.used, bytes);
    if (is_in_share(item))
        atomic_fetch_sub(&cache->challenges.used, bytes);
}

static ms_item *retain(ms_item *item) {
    if (item)
        atomic_fetch_add(&item->references, 1);
    return item;
}

void ms_cache_release(ms_cache *cache, ms_item *item) {
    if (!item || atomic_fetch_sub(&item->references, 1) > 1)
        return;
    refund(cache, item, item->charged);
    ms_item_free(item);
}

static age_list list_of(const ms_item *item) {
    if (is_challenge(item))
        return CHALLENGES;
    if (item->pinned)
        return PINNED_GAMES;
    if (ms_status_ended(item->lifetime.status))
        return ENDED_GAMES;
    return item->lifetime.status == MS_STATUS_READY ? READY_GAMES : GAMES_IN_PLAY;
}

static size_t *count_of(ms_cache *cache, const ms_item *item) {
    return is_challenge(item) ? &cache->challenge_count
                              : &cache->game_counts[item->lifetime.status];
}

static void add_to_list(ms_cache *cache, ms_item *item) {
    TAILQ_INSERT_TAIL(&cache->lists[list_of(item)], item, by_age);
    ++*count_of(cache, item);
}

static void remove_from_list(ms_cache *cache, ms_item *item) {
    TAILQ_REMOVE(&cache->lists[list_of(item)], item, by_age);
    --*count_of(cache, item);
}

static void set_polled(ms_cache *cache, ms_item *item, bool polled) {
    if (polled && !item->polled) {
        TAILQ_INSERT_TAIL(&cache->polled, item, by_poll);
        cache->polled_count++;
    } else if (!polled && item->polled) {
        TAILQ_REMOVE(&cache->polled, item, by_poll);
        cache->polled_count--;
    }
    item->polled = polled;
}

/* Takes `item` out, and leaves the cache's reference with the caller. The lock is released before
 * the watchers are woken, since that takes time. False where `item` is NULL. */
static bool unlock_and_remove(ms_cache *cache, ms_item *item) {
    if (item) {
        ms_id_table_remove(&cache->table, &item->link);
        remove_from_list(cache, item);
        set_polled(cache, item, false);
        item->cached = false;
    }
    pthread_mutex_unlock(&cache->lock);
    if (item)
        ms_item_wake_watchers(item);
    return item != NULL;
}

static bool unlock_and_drop(ms_cache *cache, ms_item *item) {
    if (!unlock_and_remove(cache, item))
        return false;
    if (item->type->drop_dependants)
        item->type->drop_dependants(item, cache);
    ms_cache_release(cache, item);
    return true;
}

bool ms_cache_drop(ms_cache *cache, ms_item *item) {
    pthread_mutex_lock(&cache->lock);
    return unlock_and_drop(cache, item->cached ? item : NULL);
}

static bool has_expired(const ms_item *item, int64_t now) {
    return item && now >= item->lifetime.expires_at;
}

/* Releases the lock. Returns a new reference to `item`, or drops it if it has expired. */
static ms_item *unlock_and_retain(ms_cache *cache, ms_item *item, int64_t now) {
    if (has_expired(item, now)) {
        unlock_and_drop(cache, item);
        return NULL;
    }
    retain(item);
    pthread_mutex_unlock(&cache->lock);
    return item;
}

ms_item *ms_cache_find(ms_cache *cache, const ms_chain *chain, int64_t now) {
    pthread_mutex_lock(&cache->lock);
    return unlock_and_retain(cache, (ms_item *)ms_id_table_find(&cache->table, chain), now);
}

bool ms_cache_drop_by_name(ms_cache *cache, const ms_chain *chain, int64_t now) {
    ms_item *item = ms_cache_find(cache, chain, now);
    const bool dropped = item && ms_cache_drop(cache, item);
    ms_cache_release(cache, item);
    return dropped;
}

bool ms_cache_add(ms_cache *cache, ms_item *item) {
    if (item->loaded)
        item->lifetime = item->type->lifetime(item, cache->ttl_ms);
    pthread_mutex_lock(&cache->lock);
    const bool absent = !ms_id_table_find(&cache->table, &item->link.chain);
    if (absent) {
        ms_id_table_insert(&cache->table, &retain(item)->link);
        add_to_list(cache, item);
        set_polled(cache, item, is_challenge(item));
        item->cached = true;
    }
    pthread_mutex_unlock(&cache->lock);
    return absent;
}

/* With no `lifetime`, the item keeps the one that it has. */
static bool move_to_end(ms_cache *cache, ms_item *item, const ms_lifetime *lifetime) {
    pthread_mutex_lock(&cache->lock);
    const bool cached = item->cached;
    if (cached) {
        remove_from_list(cache, item);
        if (lifetime)
            item->lifetime = *lifetime;
        add_to_list(cache, item);
    }
    pthread_mutex_unlock(&cache->lock);
    return cached;
}

bool ms_cache_renew(ms_cache *cache, ms_item *item) {
    const ms_lifetime lifetime = item->type->lifetime(item, cache->ttl_ms);
    return move_to_end(cache, item, &lifetime);
}

void ms_cache_mark_used(ms_cache *cache, ms_item *item) {
    move_to_end(cache, item, NULL);
}

/* The cache's reference is the only one. */
static bool is_unused(const ms_item *item) {
    return atomic_load(&item->references) == 1;
}

/* Dropping an item frees nothing while a request is using it, or a watcher has moves to read. */
static bool is_unused_but_for_idle_watchers(const ms_item *item) {
    const unsigned references = atomic_load(&item->references);
    return references == 1 + atomic_load(&item->idle_watchers);
}

static ms_item *next_to_evict(ms_cache *cache, const account *full,
                              bool (*qualifies)(const ms_item *), int64_t now) {
    ms_item *oldest = NULL;
    for (age_list list = full->first_to_evict; list <= full->last_to_evict; list++) {
        ms_item *item = TAILQ_FIRST(&cache->lists[list]);
        while (item && !qualifies(item))
            item = TAILQ_NEXT(item, by_age);
        if (item && now >= item->lifetime.evictable_at)
            return item;
        if (item && (!oldest || item->lifetime.expires_at < oldest->lifetime.expires_at))
            oldest = item;
    }
    return cache->has_journal ? oldest : NULL;
}

/* Whether the items that may be evicted add up to `bytes`. Without a journal an evicted game is
 * lost, so a request that would fail anyway must not evict any. */
static bool can_free(ms_cache *cache, const account *full, size_t bytes, int64_t now) {
    size_t found = 0;
    pthread_mutex_lock(&cache->lock);
    for (age_list list = full->first_to_evict; list <= full->last_to_evict; list++) {
        for (const ms_item *item = TAILQ_FIRST(&cache->lists[list]);
             item && found < bytes && now >= item->lifetime.evictable_at;
             item = TAILQ_NEXT(item, by_age))
            found += is_unused_but_for_idle_watchers(item) ? item->charged : 0;
    }
    pthread_mutex_unlock(&cache->lock);
    return found >= bytes;
}

/* Drops the next item to be evicted, and frees its contents at once. False where there is none. */
static bool evict_one(ms_cache *cache, const account *full, int64_t now) {
    pthread_mutex_lock(&cache->lock);
    /* A journal's game lives on, so ending its streams is the last resort. */
    ms_item *item = cache->has_journal ? next_to_evict(cache, full, is_unused, now) : NULL;
    if (!item)
        item = next_to_evict(cache, full, is_unused_but_for_idle_watchers, now);
    if (!unlock_and_remove(cache, item))
        return false;
    /* Only idle watchers still refer to it. They will end soon, but the memory is needed now. */
    ms_item_lock(item);
    item->type->clear(item);
    ms_item_unlock(item);
    refund(cache, item, atomic_exchange(&item->charged, 0));
    ms_cache_release(cache, item);
    return true;
}

/* Adds `growth` to the account, and keeps all that it holds within `limit`. */
static bool take(ms_cache *cache, account *from, size_t growth, size_t limit, int64_t now) {
    size_t used = atomic_load(&from->used);
    if (!cache->has_journal && used + growth > limit &&
        !can_free(cache, from, used + growth - limit, now))
        return false;
    do {
        while (used + growth > limit) {
            if (!evict_one(cache, from, now))
                return false;
            used = atomic_load(&from->used);
        }
    } while (!atomic_compare_exchange_weak(&from->used, &used, used + growth));
    return true;
}

static size_t budget_of(const ms_cache *cache) {
    const size_t stranded = atomic_load(&cache->stranded_bytes);
    return stranded < cache->max_bytes ? cache->max_bytes - stranded : 0;
}

static size_t share_of_challenges(const ms_cache *cache) {
    return cache->max_bytes / 4;
}

static size_t part_for_new(size_t limit) {
    return limit / 4 * 3;
}

/* A challenge or a pinned game grows within the share of challenges, and takes from the whole
 * budget as a new game does. */
static bool take_for(ms_cache *cache, const ms_item *item, size_t growth, size_t limit,
                     int64_t now) {
    if (!is_in_share(item))
        return take(cache, &cache->all, growth, limit, now);
    if (!take(cache, &cache->challenges, growth, limit, now))
        return false;
    if (take(cache, &cache->all, growth, part_for_new(budget_of(cache)), now))
        return true;
    atomic_fetch_sub(&cache->challenges.used, growth);
    return false;
}

static bool charge(ms_cache *cache, ms_item *item, size_t bytes, size_t limit, int64_t now) {
    const size_t before = item->charged;
    if (bytes > before && (bytes > limit || !take_for(cache, item, bytes - before, limit, now)))
        return false;
    if (bytes < before)
        refund(cache, item, before - bytes);
    item->charged = bytes;
    return true;
}

static size_t limit_for(const ms_cache *cache, const ms_item *item) {
    return is_in_share(item) ? share_of_challenges(cache) : budget_of(cache);
}

bool ms_cache_charge(ms_cache *cache, ms_item *item, size_t extra, int64_t now) {
    return charge(cache, item, ms_item_bytes(item) + extra, limit_for(cache, item), now);
}

bool ms_cache_charge_new(ms_cache *cache, ms_item *item, int64_t now) {
    /* A pinned game is no new challenge, but a part of one that has begun. */
    const size_t limit = limit_for(cache, item);
    return charge(cache, item, ms_item_bytes(item), item->pinned ? limit : part_for_new(limit),
                  now);
}

void ms_cache_set_stranded(ms_cache *cache, size_t bytes) {
    atomic_store(&cache->stranded_bytes, bytes);
}

/* A game that was loaded from a journal joins the end of its list however old it is, so it can
 * expire before it reaches the head. Whoever finds it or polls it checks the time again. */
void ms_cache_expire(ms_cache *cache, int64_t now) {
    for (int list = 0; list < LIST_COUNT; list++) {
        for (bool dropped = true; dropped;) {
            pthread_mutex_lock(&cache->lock);
            ms_item *oldest = TAILQ_FIRST(&cache->lists[list]);
            dropped = unlock_and_drop(cache, has_expired(oldest, now) ? oldest : NULL);
        }
    }
}

void ms_cache_set_polled(ms_cache *cache, ms_item *item, bool polled) {
    pthread_mutex_lock(&cache->lock);
    set_polled(cache, item, polled && item->cached);
    pthread_mutex_unlock(&cache->lock);
}

/* Returns a new reference to the item whose last poll is longest ago, unless it has expired. */
static ms_item *next_to_poll(ms_cache *cache, int64_t now) {
    pthread_mutex_lock(&cache->lock);
    ms_item *item = TAILQ_FIRST(&cache->polled);
    if (item) {
        TAILQ_REMOVE(&cache->polled, item, by_poll);
        TAILQ_INSERT_TAIL(&cache->polled, item, by_poll);
    }
    return unlock_and_retain(cache, item, now);
}

void ms_cache_poll(ms_cache *cache, int64_t now, ms_item_visitor *visit, void *context) {
    pthread_mutex_lock(&cache->lock);
    const size_t count = cache->polled_count;
    pthread_mutex_unlock(&cache->lock);
    bool goes_on = true;
    for (size_t visits = 0; goes_on && visits < count && visits < POLLS_A_CALL; visits++) {
        ms_item *item = next_to_poll(cache, now);
        if (item && item->loaded)
            goes_on = visit(context, item);
        ms_cache_release(cache, item);
    }
}

ms_store_stats ms_cache_stats(ms_cache *cache) {
    ms_store_stats stats = {.bytes = atomic_load(&cache->all.used),
                            .stranded_bytes = atomic_load(&cache->stranded_bytes),
                            .max_bytes = cache->max_bytes,
                            .challenge_bytes = atomic_load(&cache->challenges.used),
                            .max_challenge_bytes = share_of_challenges(cache)};
    pthread_mutex_lock(&cache->lock);
    memcpy(stats.games, cache->game_counts, sizeof stats.games);
    stats.challenges = cache->challenge_count;
    pthread_mutex_unlock(&cache->lock);
    return stats;
}
