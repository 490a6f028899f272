/* The games in memory: finding them, dropping them, and keeping them within the budget. */
#include "store/residents.h"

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
    [PLAYING] = MS_PLAYING_STAYS_MS,
};

struct ms_residents {
    int64_t ttl_ms;
    size_t max_bytes;
    bool has_journal;
    atomic_size_t stranded_bytes;
    atomic_size_t bytes; /* A game that was dropped still counts, until its last reader lets go. */

    pthread_mutex_t lock;
    ms_id_table table;
    TAILQ_HEAD(, ms_entry) lists[LIST_COUNT];
    LIST_HEAD(, ms_entry) watched;
    size_t games[MS_STATUS_COUNT];
};

ms_residents *ms_residents_new(int64_t ttl_ms, size_t max_bytes, bool has_journal) {
    ms_residents *residents = calloc(1, sizeof *residents);
    if (!residents || !ms_id_table_init(&residents->table)) {
        free(residents);
        return NULL;
    }
    residents->ttl_ms = ttl_ms;
    residents->max_bytes = max_bytes;
    residents->has_journal = has_journal;
    pthread_mutex_init(&residents->lock, NULL);
    for (int list = 0; list < LIST_COUNT; list++)
        TAILQ_INIT(&residents->lists[list]);
    return residents;
}

void ms_residents_free(ms_residents *residents) {
    if (!residents)
        return;
    for (int list = 0; list < LIST_COUNT; list++) {
        for (ms_entry *entry = TAILQ_FIRST(&residents->lists[list]); entry;) {
            ms_entry *next = TAILQ_NEXT(entry, by_age);
            ms_residents_release(residents, entry);
            entry = next;
        }
    }
    ms_id_table_close(&residents->table);
    pthread_mutex_destroy(&residents->lock);
    free(residents);
}

static ms_entry *retain(ms_entry *entry) {
    if (entry)
        atomic_fetch_add(&entry->references, 1);
    return entry;
}

void ms_residents_release(ms_residents *residents, ms_entry *entry) {
    if (!entry || atomic_fetch_sub(&entry->references, 1) > 1)
        return;
    atomic_fetch_sub(&residents->bytes, entry->charged);
    ms_entry_free(entry);
}

static age_list list_of(ms_status status) {
    if (ms_status_ended(status))
        return ENDED;
    return status == MS_STATUS_READY ? READY : PLAYING;
}

static void enlist(ms_residents *residents, ms_entry *entry, ms_status status, int64_t at) {
    entry->status = status;
    entry->touched_at = at;
    TAILQ_INSERT_TAIL(&residents->lists[list_of(status)], entry, by_age);
    residents->games[status]++;
}

static void delist(ms_residents *residents, ms_entry *entry) {
    TAILQ_REMOVE(&residents->lists[list_of(entry->status)], entry, by_age);
    residents->games[entry->status]--;
}

/* Drops `entry` and returns true, unless it is NULL. The lock is released in either case, and
 * before the watchers are woken and the game is freed, since those take time. */
static bool unlock_and_drop(ms_residents *residents, ms_entry *entry) {
    if (entry) {
        ms_id_table_remove(&residents->table, &entry->link);
        delist(residents, entry);
        entry->resident = false;
    }
    pthread_mutex_unlock(&residents->lock);
    if (!entry)
        return false;
    ms_entry_set_gone(entry);
    ms_residents_release(residents, entry);
    return true;
}

bool ms_residents_drop(ms_residents *residents, ms_entry *entry) {
    pthread_mutex_lock(&residents->lock);
    return unlock_and_drop(residents, entry->resident ? entry : NULL);
}

static bool has_expired(const ms_residents *residents, const ms_entry *entry, int64_t now) {
    return entry && now - entry->touched_at >= residents->ttl_ms;
}

ms_entry *ms_residents_find(ms_residents *residents, const ms_id *id, int64_t now) {
    pthread_mutex_lock(&residents->lock);
    ms_entry *entry = (ms_entry *)ms_id_table_find(&residents->table, id);
    if (has_expired(residents, entry, now)) {
        unlock_and_drop(residents, entry);
        return NULL;
    }
    retain(entry);
    pthread_mutex_unlock(&residents->lock);
    return entry;
}

bool ms_residents_add(ms_residents *residents, ms_entry *entry, ms_status status, int64_t now) {
    pthread_mutex_lock(&residents->lock);
    const bool absent = !ms_id_table_find(&residents->table, &entry->link.id);
    if (absent) {
        ms_id_table_insert(&residents->table, &retain(entry)->link);
        enlist(residents, entry, status, now);
        entry->resident = true;
    }
    pthread_mutex_unlock(&residents->lock);
    return absent;
}

bool ms_residents_touch(ms_residents *residents, ms_entry *entry, ms_status status, int64_t at) {
    pthread_mutex_lock(&residents->lock);
    const bool resident = entry->resident;
    if (resident) {
        delist(residents, entry);
        enlist(residents, entry, status, at);
    }
    pthread_mutex_unlock(&residents->lock);
    return resident;
}

/* The table's reference is the only one. */
static bool is_unused(const ms_entry *entry) {
    return atomic_load(&entry->references) == 1;
}

/* Dropping a game frees nothing while a request is using it, or a watcher has moves to read. */
static bool may_leave(const ms_entry *entry) {
    const unsigned references = atomic_load(&entry->references);
    return references == 1 + atomic_load(&entry->idle_watchers);
}

static ms_entry *next_to_leave(ms_residents *residents, bool (*qualifies)(const ms_entry *),
                               int64_t now) {
    ms_entry *oldest = NULL;
    for (int list = 0; list < LIST_COUNT; list++) {
        ms_entry *entry = TAILQ_FIRST(&residents->lists[list]);
        while (entry && !qualifies(entry))
            entry = TAILQ_NEXT(entry, by_age);
        if (entry && now - entry->touched_at >= idle_ms[list])
            return entry;
        if (entry && (!oldest || entry->touched_at < oldest->touched_at))
            oldest = entry;
    }
    return residents->has_journal ? oldest : NULL;
}

/* Whether the games that may leave add up to `bytes`. A request that would fail anyway must not
 * drive any out. */
static bool can_free(ms_residents *residents, size_t bytes, int64_t now) {
    size_t found = 0;
    pthread_mutex_lock(&residents->lock);
    for (int list = 0; list < LIST_COUNT; list++) {
        for (const ms_entry *entry = TAILQ_FIRST(&residents->lists[list]);
             entry && found < bytes && now - entry->touched_at >= idle_ms[list];
             entry = TAILQ_NEXT(entry, by_age))
            found += may_leave(entry) ? entry->charged : 0;
    }
    pthread_mutex_unlock(&residents->lock);
    return found >= bytes;
}

/* Drops the next game to leave, and frees its memory at once. False where none may leave. */
static bool evict_one(ms_residents *residents, int64_t now) {
    pthread_mutex_lock(&residents->lock);
    /* A journal's game lives on, so ending its streams is the last resort. */
    ms_entry *entry = residents->has_journal ? next_to_leave(residents, is_unused, now) : NULL;
    if (!entry)
        entry = next_to_leave(residents, may_leave, now);
    if (!unlock_and_drop(residents, retain(entry)))
        return false;
    /* Only idle watchers still refer to it. They will end soon, but the room is needed now. */
    ms_entry_discard_game(entry);
    atomic_fetch_sub(&residents->bytes, atomic_exchange(&entry->charged, 0));
    ms_residents_release(residents, entry);
    return true;
}

static size_t budget_of(const ms_residents *residents) {
    const size_t stranded = atomic_load(&residents->stranded_bytes);
    return stranded < residents->max_bytes ? residents->max_bytes - stranded : 0;
}

/* New games and challenges leave the last quarter for the moves of the games under way. */
static size_t ceiling_for_new(const ms_residents *residents) {
    return budget_of(residents) / 4 * 3;
}

/* Takes `growth` from the budget, and keeps all that it holds within `ceiling`. */
static bool take(ms_residents *residents, size_t growth, size_t ceiling, int64_t now) {
    size_t used = atomic_load(&residents->bytes);
    if (!residents->has_journal && used + growth > ceiling &&
        !can_free(residents, used + growth - ceiling, now))
        return false;
    do {
        while (used + growth > ceiling) {
            if (!evict_one(residents, now))
                return false;
            used = atomic_load(&residents->bytes);
        }
    } while (!atomic_compare_exchange_weak(&residents->bytes, &used, used + growth));
    return true;
}

/* Charges the entry `bytes` in all. */
static bool charge(ms_residents *residents, ms_entry *entry, size_t bytes, size_t ceiling,
                   int64_t now) {
    const size_t before = entry->charged;
    if (bytes > before && (bytes > ceiling || !take(residents, bytes - before, ceiling, now)))
        return false;
    if (bytes < before)
        ms_residents_give_back(residents, before - bytes);
    entry->charged = bytes;
    return true;
}

bool ms_residents_lend(ms_residents *residents, size_t bytes, int64_t now) {
    return take(residents, bytes, ceiling_for_new(residents), now);
}

void ms_residents_give_back(ms_residents *residents, size_t bytes) {
    atomic_fetch_sub(&residents->bytes, bytes);
}

bool ms_residents_charge_new(ms_residents *residents, ms_entry *entry, int64_t now) {
    return charge(residents, entry, ms_entry_bytes(entry), ceiling_for_new(residents), now);
}

bool ms_residents_charge(ms_residents *residents, ms_entry *entry, size_t room, int64_t now) {
    return charge(residents, entry, ms_entry_bytes(entry) + room, budget_of(residents), now);
}

void ms_residents_set_stranded(ms_residents *residents, size_t bytes) {
    atomic_store(&residents->stranded_bytes, bytes);
}

void ms_residents_watch(ms_residents *residents, ms_entry *entry, ms_watcher *watcher) {
    /* The entry is locked first, so that waiting for a long move on it holds up no other game. */
    ms_entry_lock(entry);
    if (LIST_EMPTY(&entry->watchers)) {
        pthread_mutex_lock(&residents->lock);
        LIST_INSERT_HEAD(&residents->watched, entry, watched);
        pthread_mutex_unlock(&residents->lock);
    }
    LIST_INSERT_HEAD(&entry->watchers, watcher, link);
    ms_entry_unlock(entry);
}

void ms_residents_unwatch(ms_residents *residents, ms_entry *entry, ms_watcher *watcher) {
    ms_entry_lock(entry);
    LIST_REMOVE(watcher, link);
    if (watcher->idle)
        atomic_fetch_sub(&entry->idle_watchers, 1);
    if (LIST_EMPTY(&entry->watchers)) {
        pthread_mutex_lock(&residents->lock);
        LIST_REMOVE(entry, watched);
        pthread_mutex_unlock(&residents->lock);
    }
    ms_entry_unlock(entry);
}

ms_entry *ms_residents_take_behind(ms_residents *residents) {
    pthread_mutex_lock(&residents->lock);
    ms_entry *entry = LIST_FIRST(&residents->watched);
    while (entry && !(entry->resident && atomic_exchange(&entry->behind, false)))
        entry = LIST_NEXT(entry, watched);
    retain(entry);
    pthread_mutex_unlock(&residents->lock);
    return entry;
}

static ms_entry *next_expired(ms_residents *residents, int64_t now) {
    for (int list = 0; list < LIST_COUNT; list++) {
        if (has_expired(residents, TAILQ_FIRST(&residents->lists[list]), now))
            return TAILQ_FIRST(&residents->lists[list]);
    }
    /* A game that was loaded from a journal joins the end of its list however old it is, so it can
     * expire before it reaches the head. A look-up checks the time for itself, but a watcher makes
     * no look-up, so the watched games are checked here. */
    ms_entry *entry = residents->has_journal ? LIST_FIRST(&residents->watched) : NULL;
    while (entry && !(entry->resident && has_expired(residents, entry, now)))
        entry = LIST_NEXT(entry, watched);
    return entry;
}

void ms_residents_expire(ms_residents *residents, int64_t now) {
    for (bool dropped = true; dropped;) {
        pthread_mutex_lock(&residents->lock);
        dropped = unlock_and_drop(residents, next_expired(residents, now));
    }
}

ms_store_stats ms_residents_stats(ms_residents *residents) {
    ms_store_stats stats = {.bytes = atomic_load(&residents->bytes),
                            .stranded_bytes = atomic_load(&residents->stranded_bytes),
                            .max_bytes = residents->max_bytes};
    pthread_mutex_lock(&residents->lock);
    memcpy(stats.games, residents->games, sizeof stats.games);
    pthread_mutex_unlock(&residents->lock);
    return stats;
}
