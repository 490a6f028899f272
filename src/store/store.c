/* The store's calls: creating, opening, playing and deleting games. Without a journal each is an
 * operation on the games in memory. With one, a change is published only once the journal has it:
 *
 *     take memory for them -> apply the moves -> append to the journal -> publish and wake watchers
 *            ^                                           |
 *            +---- roll back, catch up, try again <------+  another server appended first */
#include "minesweeper/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minesweeper/system.h"
#include "store/parts.h"
#include "store/replica.h"

/* Fetches other servers' moves for the entry's watchers, and releases the entry. False where the
 * journal did not answer: the entry is then `behind`, and ms_store_tidy tries again. */
static bool follow(ms_store *store, ms_entry *entry, int64_t now) {
    pthread_mutex_lock(&entry->locks.write);
    const bool followed =
        !entry->loaded ||
        ms_store_count_error(
            store, ms_replica_catch_up(store->journal, store->residents, entry, now)) == MS_OK;
    ms_locks_end_write(&entry->locks);
    const bool behind = !followed && !ms_entry_is_gone(entry);
    if (behind)
        atomic_store(&entry->behind, true);
    ms_residents_release(store->residents, entry);
    return !behind;
}

static void on_journal_change(void *context, const ms_id *id) {
    ms_store *store = context;
    const int64_t now = ms_system_wall_ms();
    ms_entry *entry = ms_residents_find(store->residents, id, now);
    if (entry)
        follow(store, entry, now);
}

ms_store *ms_store_new(const ms_store_config *config, char *error, size_t error_size) {
    ms_store *store = calloc(1, sizeof *store);
    if (store)
        store->residents =
            ms_residents_new(config->ttl_ms, config->max_bytes, config->journal != NULL);
    if (store && store->residents)
        store->shelf = ms_shelf_new(store->residents, config->max_bytes, config->journal != NULL);
    if (!store || !store->shelf) {
        (void)snprintf(error, error_size, "out of memory");
        ms_store_free(store);
        return NULL;
    }
    store->ttl_ms = config->ttl_ms;
    if (!config->journal) {
        ms_system_random(store->key, sizeof store->key);
        return store;
    }

    const ms_journal_config journal_config = {config->ttl_ms, on_journal_change, store,
                                              config->max_disk_bytes, config->redis_ca};
    store->journal = ms_journal_open(config->journal, &journal_config, error, error_size);
    if (!store->journal) {
        ms_store_free(store);
        return NULL;
    }
    return store;
}

void ms_store_free(ms_store *store) {
    if (!store)
        return;
    if (store->journal)
        store->journal->close(store->journal);
    ms_shelf_free(store->shelf);
    ms_residents_free(store->residents);
    free(store);
}

bool ms_store_has_journal(const ms_store *store) {
    return store->journal != NULL;
}

bool ms_store_key(ms_store *store, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    if (store->journal)
        return store->journal->key(store->journal, key);
    memcpy(key, store->key, sizeof store->key);
    return true;
}

/* To be called with a game's status once it has been created, and after each recorded batch. */
static void count_ending(ms_store *store, ms_status status) {
    if (ms_status_ended(status))
        atomic_fetch_add(&store->endings[status], 1);
}

/* Makes a new entry resident. An earlier one with its id may be a copy of a game that another
 * server has deleted, or only hold a place, and opening it clears those away. */
static ms_result claim_id(ms_store *store, ms_entry *created, int64_t now) {
    const ms_status status = ms_game_summary(created->game, created->version).status;
    while (!ms_residents_add(store->residents, created, status, now)) {
        ms_entry *earlier = NULL;
        const ms_result result = ms_store_open(store, &created->link.id, MS_TO_READ, now, &earlier);
        ms_store_release(store, earlier);
        if (result != MS_NOT_FOUND)
            return result == MS_OK ? MS_EXISTS : result;
    }
    return MS_OK;
}

/* The entry is resident before the journal has the game, so that no second copy can be loaded.
 * Until then it is locked and not `loaded`, and whoever finds it waits as for a load. */
static ms_result create_in_journal(ms_store *store, ms_entry *created, int64_t now) {
    pthread_mutex_lock(&created->locks.write);
    ms_result result = claim_id(store, created, now);
    if (result == MS_OK)
        result = ms_store_count_error(store, ms_replica_create(store->journal, created));
    if (result == MS_OK)
        created->loaded = true;
    else
        ms_residents_drop(store->residents, created);
    ms_locks_end_write(&created->locks);
    return result;
}

ms_result ms_store_create(ms_store *store, ms_game *game, const ms_id *id, const ms_deal *deal,
                          ms_entry **entry) {
    ms_id random_id;
    if (!id)
        ms_system_random(&random_id, sizeof random_id);
    ms_entry *created = ms_entry_of_game(id ? id : &random_id, game, deal);
    if (!created)
        return MS_NO_MEMORY;
    created->loaded = !store->journal;

    const int64_t now = ms_game_created_at(game);
    const ms_status status = ms_game_summary(game, ms_game_version(game)).status;
    ms_result result = ms_residents_charge_new(store->residents, created, now) ? MS_OK : MS_FULL;
    if (result == MS_OK)
        result =
            store->journal ? create_in_journal(store, created, now) : claim_id(store, created, now);
    if (result != MS_OK) {
        ms_residents_release(store->residents, created);
        return result;
    }
    count_ending(store, status);
    *entry = created;
    return MS_OK;
}

/* An empty entry holds the game's place, so that it is loaded once however many ask for it. */
static ms_entry *find_or_hold_place(ms_store *store, const ms_id *id, int64_t now) {
    for (;;) {
        ms_entry *entry = ms_residents_find(store->residents, id, now);
        if (entry)
            return entry;
        entry = ms_entry_new(id);
        if (!entry || ms_residents_add(store->residents, entry, MS_STATUS_READY, now))
            return entry;
        ms_residents_release(store->residents, entry);
    }
}

/* Brings the entry up to date with the journal. `*outdated` says that it cannot be: it has left
 * memory, or holds another history than the journal, and the game has to be loaded afresh. */
static ms_result refresh(ms_store *store, ms_entry *entry, int64_t now, bool *outdated) {
    if (!ms_locks_try_write(&entry->locks))
        return MS_BUSY;
    *outdated = ms_entry_is_gone(entry);
    const ms_result result =
        *outdated ? MS_OK : ms_replica_catch_up(store->journal, store->residents, entry, now);
    *outdated |= entry->loaded && result == MS_DAMAGED;
    ms_locks_end_write(&entry->locks);
    return result;
}

static ms_result open_from_journal(ms_store *store, const ms_id *id, ms_purpose purpose,
                                   int64_t now, ms_entry **out) {
    for (;;) {
        ms_entry *entry = find_or_hold_place(store, id, now);
        if (!entry)
            return MS_NO_MEMORY;

        bool outdated = false;
        const bool may_be_behind =
            !entry->loaded || (ms_store_is_shared(store) && purpose == MS_TO_READ);
        const ms_result result = may_be_behind ? refresh(store, entry, now, &outdated) : MS_OK;
        if (!outdated && result == MS_OK) {
            *out = entry;
            return MS_OK;
        }
        ms_residents_release(store->residents, entry);
        if (!outdated)
            return ms_store_count_error(store, result);
    }
}

ms_result ms_store_open(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                        ms_entry **entry) {
    if (store->journal)
        return open_from_journal(store, id, purpose, now, entry);
    *entry = ms_residents_find(store->residents, id, now);
    return *entry ? MS_OK : MS_NOT_FOUND;
}

bool ms_store_await(ms_store *store, ms_waiter *waiter, int64_t now) {
    ms_entry *entry = ms_residents_find(store->residents, &waiter->id, now);
    if (!entry)
        return ms_shelf_await(store->shelf, &waiter->id, waiter, now);
    const bool waits = ms_locks_await(&entry->locks, waiter) ||
                       (entry->loaded && entry->deal &&
                        ms_shelf_await(store->shelf, &entry->deal->challenge, waiter, now));
    ms_residents_release(store->residents, entry);
    return waits;
}

void ms_store_release(ms_store *store, ms_entry *entry) {
    ms_residents_release(store->residents, entry);
}

/* A refusal must tell a player nothing about hidden cells, such as that a click would have opened
 * many. So moves are judged before any is made, and room is taken for the most that they can need.
 */
static ms_result admit(ms_store *store, ms_entry *entry, const ms_batch *batch, int64_t now,
                       size_t *refused) {
    ms_entry_lock(entry);
    const ms_result result = ms_game_check_marks(entry->game, batch->moves, batch->count, refused);
    ms_entry_unlock(entry);
    if (result != MS_OK)
        return result;
    const size_t room = ms_game_most_growth(entry->game, batch->moves, batch->count);
    return ms_residents_charge(store->residents, entry, room, now) ? MS_OK : MS_FULL;
}

typedef struct {
    const ms_batch *batch;
    int64_t now;
    size_t *reached;
} playing;

static ms_result play_batch(void *context, ms_game *game) {
    const playing *play = context;
    const ms_batch *batch = play->batch;
    for (*play->reached = 0; *play->reached < batch->count; ++*play->reached) {
        const ms_move move = batch->moves[*play->reached];
        const uint8_t *layout = move.cell == batch->layout_cell ? batch->layout : NULL;
        const ms_result result = ms_game_play(game, move, layout, play->now);
        if (result != MS_OK)
            return result == MS_GAME_OVER ? MS_OK : result;
    }
    return MS_OK;
}

static void drop_by_id(ms_store *store, const ms_id *id, int64_t now) {
    ms_entry *entry = ms_residents_find(store->residents, id, now);
    if (entry)
        ms_residents_drop(store->residents, entry);
    ms_residents_release(store->residents, entry);
}

/* Makes the applied moves permanent. */
static ms_result record_moves(ms_store *store, ms_entry *entry, int64_t now,
                              ms_batch_outcome *outcome) {
    const ms_result result = store->journal ? ms_replica_append(store->journal, entry, now) : MS_OK;
    if (result != MS_OK)
        return result;

    const ms_summary after = ms_game_summary(entry->game, ms_game_version(entry->game));
    const int64_t idle_ms = now - entry->touched_at;
    if (!ms_residents_touch(store->residents, entry, after.status, now)) {
        if (!store->journal)
            return MS_NOT_FOUND;
        /* The entry left memory meanwhile. A copy that was loaded since lacks these moves. */
        drop_by_id(store, &entry->link.id, now);
    }
    ms_entry_publish(entry);
    count_ending(store, after.status);
    outcome->after = after;
    outcome->bytes = ms_entry_bytes(entry);
    outcome->idle_ms = idle_ms > 0 ? idle_ms : 0;
    return MS_OK;
}

static ms_result try_batch(ms_store *store, ms_entry *entry, const ms_batch *batch, int64_t now,
                           ms_batch_outcome *outcome, bool *lost_race) {
    const ms_summary before = ms_game_summary_now(entry->game, entry->version, now);
    *outcome = (ms_batch_outcome){.before = before, .after = before};
    *lost_race = false;
    if (batch->conditional && batch->if_version != before.version)
        return MS_VERSION_CONFLICT;
    if (ms_status_ended(before.status))
        return MS_GAME_OVER;

    ms_result result = admit(store, entry, batch, now, &outcome->reached);
    if (result == MS_OK)
        result = ms_entry_apply(entry, play_batch, &(playing){batch, now, &outcome->reached});
    if (result == MS_OK && ms_game_version(entry->game) > before.version)
        result = record_moves(store, entry, now, outcome);

    if (result != MS_OK)
        ms_entry_roll_back(entry);
    ms_residents_charge(store->residents, entry, 0, now); /* Gives back the room not needed. */
    *lost_race = result == MS_VERSION_CONFLICT;
    return result;
}

/* Fails with MS_DAMAGED where the journal holds another history of the game than the entry does. */
static ms_result play_on_entry(ms_store *store, ms_entry *entry, const ms_batch *batch, int64_t now,
                               ms_batch_outcome *outcome) {
    /* Without a journal there is no loading, and nothing else holds the lock for long. */
    if (!store->journal)
        pthread_mutex_lock(&entry->locks.write);
    else if (!ms_locks_try_write(&entry->locks))
        return MS_BUSY;
    bool retry;
    ms_result result = try_batch(store, entry, batch, now, outcome, &retry);

    /* An append shows that the game was up to date, so most moves take one trip to a shared
     * journal. Any other answer may rest on an old board, and is given only after catching up. */
    const bool appended = outcome->after.version > outcome->before.version;
    retry |= ms_store_is_shared(store) && !appended && result != MS_UNAVAILABLE &&
             result != MS_NOT_FOUND;
    for (int tries = 1; retry; tries++) {
        result = tries < MS_MAX_LOST_RACES
                     ? ms_replica_catch_up(store->journal, store->residents, entry, now)
                     : MS_UNAVAILABLE;
        if (result != MS_OK)
            break;
        result = try_batch(store, entry, batch, now, outcome, &retry);
    }

    if (result == MS_NOT_FOUND)
        ms_residents_drop(store->residents, entry);
    if (result == MS_UNAVAILABLE) { /* A shared journal may have the move after all. */
        atomic_store(&entry->behind, true);
        ms_store_count_error(store, result);
    }
    ms_locks_end_write(&entry->locks);
    return result;
}

ms_result ms_store_play(ms_store *store, ms_entry **entry, const ms_batch *batch, int64_t now,
                        ms_batch_outcome *outcome) {
    ms_result result = play_on_entry(store, *entry, batch, now, outcome);
    if (result != MS_DAMAGED)
        return result;

    /* The journal has gone back, as after a restore, or has a new rematch in place of one that was
     * deleted. So the game is loaded afresh. */
    ms_entry *outdated = *entry;
    result = open_from_journal(store, &outdated->link.id, MS_TO_READ, now, entry);
    if (result != MS_OK)
        return result;
    const ms_grid old_grid = ms_entry_settings(outdated)->grid;
    const ms_grid grid = ms_entry_settings(*entry)->grid;
    ms_store_release(store, outdated);

    /* The moves were checked against the old board's size, so the request has to start again. */
    if (grid.width != old_grid.width || grid.height != old_grid.height)
        return MS_BUSY;
    return play_on_entry(store, *entry, batch, now, outcome);
}

static ms_result delete_from_memory(ms_store *store, const ms_id *id, int64_t now) {
    ms_entry *entry = ms_residents_find(store->residents, id, now);
    ms_result result = MS_NOT_FOUND;
    if (entry && entry->deal)
        result = MS_DEALT;
    else if (entry && ms_residents_drop(store->residents, entry))
        result = MS_OK;
    ms_residents_release(store->residents, entry);
    return result;
}

ms_result ms_store_delete(ms_store *store, const ms_id *id, int64_t now) {
    if (!store->journal)
        return delete_from_memory(store, id, now);

    const ms_result result = ms_replica_remove(store->journal, id, now);
    if (result == MS_OK || result == MS_NOT_FOUND)
        drop_by_id(store, id, now);
    return ms_store_count_error(store, result);
}

void ms_store_withdraw(ms_store *store, const ms_id *id, int64_t now) {
    const ms_chain chain = {MS_CHAIN_GAME, *id};
    if (store->journal)
        ms_store_count_error(store, store->journal->remove(store->journal, &chain, now));
    drop_by_id(store, id, now);
}

ms_result ms_store_watch(ms_store *store, ms_entry *entry, ms_watcher *watcher) {
    const ms_result result =
        ms_store_is_shared(store) ? store->journal->watch(store->journal, &entry->link.id) : MS_OK;
    if (result == MS_OK)
        ms_residents_watch(store->residents, entry, watcher);
    return result;
}

void ms_store_unwatch(ms_store *store, ms_entry *entry, ms_watcher *watcher) {
    ms_residents_unwatch(store->residents, entry, watcher);
    if (ms_store_is_shared(store))
        store->journal->unwatch(store->journal, &entry->link.id);
}

void ms_store_tidy(ms_store *store, int64_t now) {
    ms_residents_expire(store->residents, now);
    if (store->journal && store->journal->tidy)
        store->journal->tidy(store->journal, now);

    /* One failure means that the journal is still away; the rest can wait for the next call. */
    ms_entry *entry = ms_store_is_shared(store) ? ms_residents_take_behind(store->residents) : NULL;
    while (entry && follow(store, entry, now))
        entry = ms_residents_take_behind(store->residents);
}

int64_t ms_store_ttl_ms(const ms_store *store) {
    return store->ttl_ms;
}

void ms_store_set_stranded(ms_store *store, size_t bytes) {
    ms_residents_set_stranded(store->residents, bytes);
}

ms_result ms_store_check(ms_store *store) {
    return store->journal ? ms_store_count_error(store, store->journal->check(store->journal))
                          : MS_OK;
}

ms_store_stats ms_store_read_stats(ms_store *store) {
    ms_store_stats stats = ms_residents_stats(store->residents);
    ms_shelf_read_stats(store->shelf, &stats);
    for (int status = 0; status < MS_STATUS_COUNT; status++)
        stats.endings[status] = atomic_load(&store->endings[status]);
    stats.journal_errors = atomic_load(&store->journal_errors);
    stats.knows_usage = store->journal && store->journal->usage;
    if (stats.knows_usage)
        stats.usage = store->journal->usage(store->journal);
    return stats;
}
