/* The challenges in memory: finding them, dropping them, and keeping them within their share. */
#include "store/challenges/shelf.h"

#include <stdlib.h>

struct ms_shelf {
    ms_residents *residents;
    size_t max_bytes;
    bool has_journal;
    atomic_size_t bytes; /* One that was dropped still counts, until its last reader lets go. */

    pthread_mutex_t lock;
    ms_id_table table;
    TAILQ_HEAD(, ms_stored_challenge) by_use; /* In both, the latest is at the end. */
    TAILQ_HEAD(, ms_stored_challenge) by_visit;
};

ms_shelf *ms_shelf_new(ms_residents *residents, size_t max_bytes, bool has_journal) {
    ms_shelf *shelf = calloc(1, sizeof *shelf);
    if (!shelf || !ms_id_table_init(&shelf->table)) {
        free(shelf);
        return NULL;
    }
    shelf->residents = residents;
    shelf->max_bytes = max_bytes / 4;
    shelf->has_journal = has_journal;
    pthread_mutex_init(&shelf->lock, NULL);
    TAILQ_INIT(&shelf->by_use);
    TAILQ_INIT(&shelf->by_visit);
    return shelf;
}

void ms_shelf_free(ms_shelf *shelf) {
    if (!shelf)
        return;
    for (ms_stored_challenge *stored = TAILQ_FIRST(&shelf->by_use); stored;) {
        ms_stored_challenge *next = TAILQ_NEXT(stored, by_use);
        ms_shelf_release(shelf, stored);
        stored = next;
    }
    ms_id_table_close(&shelf->table);
    pthread_mutex_destroy(&shelf->lock);
    free(shelf);
}

static void give_back(ms_shelf *shelf, size_t bytes) {
    atomic_fetch_sub(&shelf->bytes, bytes);
    ms_residents_give_back(shelf->residents, bytes);
}

void ms_shelf_release(ms_shelf *shelf, ms_stored_challenge *stored) {
    if (!stored || atomic_fetch_sub(&stored->references, 1) > 1)
        return;
    give_back(shelf, stored->charged);
    ms_stored_challenge_free(stored);
}

/* Drops `stored` and returns true, unless it is NULL. The lock is released in either case, and
 * before the challenge is freed, since that takes time. */
static bool unlock_and_drop(ms_shelf *shelf, ms_stored_challenge *stored) {
    if (stored) {
        ms_id_table_remove(&shelf->table, &stored->link);
        TAILQ_REMOVE(&shelf->by_use, stored, by_use);
        TAILQ_REMOVE(&shelf->by_visit, stored, by_visit);
        stored->shelved = false;
    }
    pthread_mutex_unlock(&shelf->lock);
    const bool dropped = stored != NULL;
    ms_shelf_release(shelf, stored);
    return dropped;
}

bool ms_shelf_drop(ms_shelf *shelf, ms_stored_challenge *stored) {
    pthread_mutex_lock(&shelf->lock);
    return unlock_and_drop(shelf, stored->shelved ? stored : NULL);
}

static ms_stored_challenge *look_up(ms_shelf *shelf, const ms_id *id) {
    return (ms_stored_challenge *)ms_id_table_find(&shelf->table, id);
}

ms_stored_challenge *ms_shelf_find(ms_shelf *shelf, const ms_id *id, int64_t now) {
    pthread_mutex_lock(&shelf->lock);
    ms_stored_challenge *stored = look_up(shelf, id);
    if (!stored || now >= stored->kept_until) {
        unlock_and_drop(shelf, stored);
        return NULL;
    }
    TAILQ_REMOVE(&shelf->by_use, stored, by_use);
    TAILQ_INSERT_TAIL(&shelf->by_use, stored, by_use);
    atomic_fetch_add(&stored->references, 1);
    pthread_mutex_unlock(&shelf->lock);
    return stored;
}

ms_stored_challenge *ms_shelf_find_or_hold_place(ms_shelf *shelf, const ms_id *id, int64_t now) {
    ms_stored_challenge *stored = ms_shelf_find(shelf, id, now);
    ms_stored_challenge *place = stored ? NULL : ms_stored_challenge_new(id);
    if (!place)
        return stored;

    pthread_mutex_lock(&shelf->lock);
    stored = look_up(shelf, id);
    if (!stored) {
        stored = place;
        place = NULL;
        ms_id_table_insert(&shelf->table, &stored->link);
        TAILQ_INSERT_TAIL(&shelf->by_use, stored, by_use);
        TAILQ_INSERT_TAIL(&shelf->by_visit, stored, by_visit);
        stored->shelved = true;
    }
    atomic_fetch_add(&stored->references, 1);
    pthread_mutex_unlock(&shelf->lock);
    ms_shelf_release(shelf, place);
    return stored;
}

bool ms_shelf_await(ms_shelf *shelf, const ms_id *id, ms_waiter *waiter, int64_t now) {
    ms_stored_challenge *stored = ms_shelf_find(shelf, id, now);
    const bool waits = stored && ms_locks_await(&stored->locks, waiter);
    ms_shelf_release(shelf, stored);
    return waits;
}

ms_stored_challenge *ms_shelf_visit(ms_shelf *shelf) {
    pthread_mutex_lock(&shelf->lock);
    ms_stored_challenge *stored = TAILQ_FIRST(&shelf->by_visit);
    if (stored) {
        TAILQ_REMOVE(&shelf->by_visit, stored, by_visit);
        TAILQ_INSERT_TAIL(&shelf->by_visit, stored, by_visit);
        atomic_fetch_add(&stored->references, 1);
    }
    pthread_mutex_unlock(&shelf->lock);
    return stored;
}

/* False where none may leave. One that a request is using would free nothing. */
static bool evict_one(ms_shelf *shelf) {
    pthread_mutex_lock(&shelf->lock);
    ms_stored_challenge *stored = shelf->has_journal ? TAILQ_FIRST(&shelf->by_use) : NULL;
    while (stored && atomic_load(&stored->references) > 1)
        stored = TAILQ_NEXT(stored, by_use);
    return unlock_and_drop(shelf, stored);
}

static bool take(ms_shelf *shelf, size_t growth, size_t ceiling, int64_t now) {
    size_t used = atomic_load(&shelf->bytes);
    do {
        while (used + growth > ceiling) {
            if (!evict_one(shelf))
                return false;
            used = atomic_load(&shelf->bytes);
        }
    } while (!atomic_compare_exchange_weak(&shelf->bytes, &used, used + growth));

    if (ms_residents_lend(shelf->residents, growth, now))
        return true;
    atomic_fetch_sub(&shelf->bytes, growth);
    return false;
}

/* Charges the challenge `bytes` in all, and keeps the challenges together within `ceiling`. */
static bool charge(ms_shelf *shelf, ms_stored_challenge *stored, size_t bytes, size_t ceiling,
                   int64_t now) {
    const size_t before = stored->charged;
    if (bytes > before && (bytes > ceiling || !take(shelf, bytes - before, ceiling, now)))
        return false;
    if (bytes < before)
        give_back(shelf, before - bytes);
    stored->charged = bytes;
    return true;
}

bool ms_shelf_charge(ms_shelf *shelf, ms_stored_challenge *stored, size_t room, int64_t now) {
    return charge(shelf, stored, ms_stored_challenge_bytes(stored) + room, shelf->max_bytes, now);
}

bool ms_shelf_charge_new(ms_shelf *shelf, ms_stored_challenge *stored, int64_t now) {
    return charge(shelf, stored, ms_stored_challenge_bytes(stored), shelf->max_bytes / 4 * 3, now);
}

void ms_shelf_read_stats(ms_shelf *shelf, ms_store_stats *stats) {
    stats->challenge_bytes = atomic_load(&shelf->bytes);
    stats->max_challenge_bytes = shelf->max_bytes;
    pthread_mutex_lock(&shelf->lock);
    stats->challenges = shelf->table.link_count;
    pthread_mutex_unlock(&shelf->lock);
}
