#include "store/cache.h"

#include <stdlib.h>
#include <string.h>

#include "store/table.h"

/* In the order in which their games leave to make room. */
typedef enum {
    ENDED,
    READY,
    PLAYING,
    LIST_COUNT,
} age_list;

/* How long a game must have been left alone before it may leave for room. */
static const int64_t idle_ms[LIST_COUNT] = {
    [ENDED] = INT64_MIN,
    [READY] = INT64_C(10) * 60 * 1000,
    [PLAYING] = INT64_C(60) * 60 * 1000,
};

struct ms_cache {
    int64_t ttl_ms;
    size_t max_bytes;
    bool backed;
    atomic_size_t bytes; /* A game counts until its last reader lets go. */

    pthread_mutex_t lock;
    ms_table table;
    TAILQ_HEAD(, ms_entry) lists[LIST_COUNT];
    LIST_HEAD(, ms_entry) watched;
    size_t games[MS_STATUS_COUNT];
};

ms_cache *ms_cache_new(int64_t ttl_ms, size_t max_bytes, bool backed) {
    ms_cache *cache = calloc(1, sizeof *cache);
    if (!cache || !ms_table_init(&cache->table)) {
        free(cache);
        return NULL;
    }
    cache->ttl_ms = ttl_ms;
    cache->max_bytes = max_bytes;
    cache->backed = backed;
    pthread_mutex_init(&cache->lock, NULL);
    for (int list = 0; list < LIST_COUNT; list++)
        TAILQ_INIT(&cache->lists[list]);
    return cache;
}

void ms_cache_free(ms_cache *cache) {
    if (!cache)
        return;
    for (int list = 0; list < LIST_COUNT; list++) {
        for (ms_entry *entry = TAILQ_FIRST(&cache->lists[list]); entry;) {
            ms_entry *next = TAILQ_NEXT(entry, by_age);
            ms_cache_release(cache, entry);
            entry = next;
        }
    }
    ms_table_close(&cache->table);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static ms_entry *retain(ms_entry *entry) {
    if (entry)
        atomic_fetch_add(&entry->references, 1);
    return entry;
}

void ms_cache_release(ms_cache *cache, ms_entry *entry) {
    if (!entry || atomic_fetch_sub(&entry->references, 1) > 1)
        return;
    atomic_fetch_sub(&cache->bytes, entry->charged);
    ms_entry_free(entry);
}

static age_list list_of(ms_status status) {
    if (ms_status_ended(status))
        return ENDED;
    return status == MS_STATUS_READY ? READY : PLAYING;
}

static void enlist(ms_cache *cache, ms_entry *entry, ms_status status, int64_t at) {
    entry->status = status;
    entry->touched_at = at;
    TAILQ_INSERT_TAIL(&cache->lists[list_of(status)], entry, by_age);
    cache->games[status]++;
}

static void delist(ms_cache *cache, ms_entry *entry) {
    TAILQ_REMOVE(&cache->lists[list_of(entry->status)], entry, by_age);
    cache->games[entry->status]--;
}

/* Takes `entry` out, if there is one, and unlocks: waking and freeing are done with no lock. */
static bool unlock_and_drop(ms_cache *cache, ms_entry *entry) {
    if (entry) {
        ms_table_remove(&cache->table, entry);
        delist(cache, entry);
        entry->cached = false;
    }
    pthread_mutex_unlock(&cache->lock);
    if (!entry)
        return false;
    ms_entry_set_gone(entry);
    ms_cache_release(cache, entry);
    return true;
}

bool ms_cache_drop(ms_cache *cache, ms_entry *entry) {
    pthread_mutex_lock(&cache->lock);
    return unlock_and_drop(cache, entry->cached ? entry : NULL);
}

static bool has_expired(const ms_cache *cache, const ms_entry *entry, int64_t now) {
    return entry && now - entry->touched_at >= cache->ttl_ms;
}

ms_entry *ms_cache_find(ms_cache *cache, const ms_id *id, int64_t now) {
    pthread_mutex_lock(&cache->lock);
    ms_entry *entry = ms_table_find(&cache->table, id);
    if (has_expired(cache, entry, now)) {
        unlock_and_drop(cache, entry);
        return NULL;
    }
    retain(entry);
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

ms_entry *ms_cache_add(ms_cache *cache, ms_entry *entry, ms_status status, int64_t now) {
    pthread_mutex_lock(&cache->lock);
    ms_entry *earlier = ms_table_find(&cache->table, &entry->id);
    if (!earlier) {
        ms_table_insert(&cache->table, entry);
        enlist(cache, entry, status, now);
        entry->cached = true;
    }
    ms_entry *cached = retain(earlier ? earlier : entry);
    pthread_mutex_unlock(&cache->lock);
    if (earlier)
        ms_cache_release(cache, entry);
    return cached;
}

bool ms_cache_touch(ms_cache *cache, ms_entry *entry, ms_status status, int64_t at) {
    pthread_mutex_lock(&cache->lock);
    const bool cached = entry->cached;
    if (cached) {
        delist(cache, entry);
        enlist(cache, entry, status, at);
    }
    pthread_mutex_unlock(&cache->lock);
    return cached;
}

static ms_entry *next_to_leave(ms_cache *cache, const ms_entry *keep, int64_t now) {
    ms_entry *oldest = NULL;
    for (int list = 0; list < LIST_COUNT; list++) {
        /* A journal's game that is in use would only be loaded a second time. */
        ms_entry *entry = TAILQ_FIRST(&cache->lists[list]);
        while (entry && (entry == keep || (cache->backed && atomic_load(&entry->references) > 1)))
            entry = TAILQ_NEXT(entry, by_age);
        if (entry && now - entry->touched_at >= idle_ms[list])
            return entry;
        if (entry && (!oldest || entry->touched_at < oldest->touched_at))
            oldest = entry;
    }
    return cache->backed ? oldest : NULL;
}

/* Whether the games that may leave add up to `bytes`. A request that would fail anyway must not
 * drive any out. */
static bool can_free(ms_cache *cache, const ms_entry *keep, size_t bytes, int64_t now) {
    size_t found = 0;
    pthread_mutex_lock(&cache->lock);
    for (int list = 0; list < LIST_COUNT; list++) {
        for (const ms_entry *entry = TAILQ_FIRST(&cache->lists[list]);
             entry && found < bytes && now - entry->touched_at >= idle_ms[list];
             entry = TAILQ_NEXT(entry, by_age))
            found += entry == keep ? 0 : entry->charged;
    }
    pthread_mutex_unlock(&cache->lock);
    return found >= bytes;
}

bool ms_cache_charge(ms_cache *cache, ms_entry *entry, bool new_game, int64_t now) {
    const size_t bytes = ms_entry_bytes(entry);
    if (bytes <= entry->charged) {
        if (bytes < entry->charged)
            atomic_fetch_sub(&cache->bytes, entry->charged - bytes);
        entry->charged = bytes;
        return true;
    }

    const size_t ceiling = new_game ? cache->max_bytes / 4 * 3 : cache->max_bytes;
    if (bytes > ceiling)
        return false;
    const size_t growth = bytes - entry->charged;
    size_t used = atomic_load(&cache->bytes);
    if (!cache->backed && used + growth > ceiling &&
        !can_free(cache, entry, used + growth - ceiling, now))
        return false;
    do {
        while (used + growth > ceiling) {
            pthread_mutex_lock(&cache->lock);
            if (!unlock_and_drop(cache, next_to_leave(cache, entry, now)))
                return false;
            used = atomic_load(&cache->bytes);
        }
    } while (!atomic_compare_exchange_weak(&cache->bytes, &used, used + growth));
    entry->charged = bytes;
    return true;
}

size_t ms_cache_kept_byte_hours(const ms_cache *cache, const ms_entry *entry, int64_t now) {
    const int64_t hour_ms = idle_ms[PLAYING];
    const int64_t idle = now - entry->touched_at;
    if (cache->backed || idle <= 0)
        return 0;
    return entry->charged * (size_t)(idle < hour_ms ? idle : hour_ms) / (size_t)hour_ms;
}

void ms_cache_watch(ms_cache *cache, ms_entry *entry, ms_watcher *watcher) {
    /* The entry first: waiting for a long move on it must not hold up the whole cache. */
    ms_entry_lock(entry);
    if (LIST_EMPTY(&entry->watchers)) {
        pthread_mutex_lock(&cache->lock);
        LIST_INSERT_HEAD(&cache->watched, entry, watched);
        pthread_mutex_unlock(&cache->lock);
    }
    LIST_INSERT_HEAD(&entry->watchers, watcher, link);
    ms_entry_unlock(entry);
}

void ms_cache_unwatch(ms_cache *cache, ms_entry *entry, ms_watcher *watcher) {
    ms_entry_lock(entry);
    LIST_REMOVE(watcher, link);
    if (LIST_EMPTY(&entry->watchers)) {
        pthread_mutex_lock(&cache->lock);
        LIST_REMOVE(entry, watched);
        pthread_mutex_unlock(&cache->lock);
    }
    ms_entry_unlock(entry);
}

ms_entry *ms_cache_take_behind(ms_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    ms_entry *entry = LIST_FIRST(&cache->watched);
    while (entry && !atomic_exchange(&entry->behind, false))
        entry = LIST_NEXT(entry, watched);
    retain(entry);
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

static ms_entry *next_expired(ms_cache *cache, int64_t now) {
    for (int list = 0; list < LIST_COUNT; list++) {
        if (has_expired(cache, TAILQ_FIRST(&cache->lists[list]), now))
            return TAILQ_FIRST(&cache->lists[list]);
    }
    /* A game loaded from a journal is older than its place on a list says. That matters only to
     * its watchers, since every look-up checks the time for itself. */
    ms_entry *entry = cache->backed ? LIST_FIRST(&cache->watched) : NULL;
    while (entry && !(entry->cached && has_expired(cache, entry, now)))
        entry = LIST_NEXT(entry, watched);
    return entry;
}

void ms_cache_expire(ms_cache *cache, int64_t now) {
    for (bool dropped = true; dropped;) {
        pthread_mutex_lock(&cache->lock);
        dropped = unlock_and_drop(cache, next_expired(cache, now));
    }
}

ms_store_stats ms_cache_stats(ms_cache *cache) {
    ms_store_stats stats = {.bytes = atomic_load(&cache->bytes), .max_bytes = cache->max_bytes};
    pthread_mutex_lock(&cache->lock);
    memcpy(stats.games, cache->games, sizeof stats.games);
    pthread_mutex_unlock(&cache->lock);
    return stats;
}
