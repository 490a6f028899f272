/* The store's calls for challenges. An event is applied only once the journal has it, so nothing
 * ever has to be taken back. The version of a challenge counts its records after the first. */
#include "minesweeper/challenge_store.h"

#include <stdlib.h>

#include "store/chains.h"

struct ms_stored_challenge {
    ms_item item;
    ms_challenge *challenge;
    ms_result_search search;          /* Under the state lock. */
    _Atomic int64_t games_kept_until; /* What the journal was last told, or 0. */
};

static ms_result replay(ms_item *item, const uint8_t *bytes, size_t size, int64_t now) {
    (void)now;
    ms_stored_challenge *stored = (ms_stored_challenge *)item;
    ms_challenge *challenge = stored->challenge;
    ms_item_lock(item);
    const ms_result result = ms_challenge_replay(bytes, size, &challenge, &item->check);
    if (!stored->challenge)
        stored->challenge = challenge;
    else if (result == MS_OK)
        item->version++;
    ms_item_unlock(item);
    return result;
}

static size_t measure(const ms_item *item) {
    return ms_challenge_bytes(((const ms_stored_challenge *)item)->challenge);
}

static ms_lifetime lifetime(const ms_item *item, int64_t ttl_ms) {
    (void)ttl_ms;
    const ms_challenge *challenge = ((const ms_stored_challenge *)item)->challenge;
    return (ms_lifetime){.evictable_at = INT64_MAX,
                         .expires_at = ms_challenge_kept_until(challenge, NULL)};
}

static void clear(ms_item *item) {
    ms_stored_challenge *stored = (ms_stored_challenge *)item;
    ms_challenge_free(stored->challenge);
    stored->challenge = NULL;
}

/* Copies the ids of the next games that were dealt, and returns how many. `*place` is 0 at first.
 */
static size_t list_games(ms_stored_challenge *stored, uint32_t *place,
                         ms_id games[MS_JOURNAL_GAMES_A_CALL]) {
    size_t count = 0;
    ms_attempt attempt;
    ms_item_lock(&stored->item);
    while (stored->challenge && count < MS_JOURNAL_GAMES_A_CALL &&
           ms_challenge_next_dealt(stored->challenge, place, &attempt))
        games[count++] = attempt.game;
    ms_item_unlock(&stored->item);
    return count;
}

static void drop_games(ms_item *item, ms_cache *cache) {
    ms_id games[MS_JOURNAL_GAMES_A_CALL];
    uint32_t place = 0;
    for (size_t count; (count = list_games((ms_stored_challenge *)item, &place, games)) > 0;) {
        for (size_t i = 0; i < count; i++)
            ms_cache_drop_by_name(cache, &(ms_chain){MS_CHAIN_GAME, games[i]}, 0);
    }
}

static const ms_item_type challenge_type = {
    .kind = MS_CHAIN_CHALLENGE,
    .size = sizeof(ms_stored_challenge),
    .replay = replay,
    .measure = measure,
    .lifetime = lifetime,
    .clear = clear,
    .drop_dependants = drop_games,
};

const ms_id *ms_stored_challenge_id(const ms_stored_challenge *stored) {
    return &stored->item.link.chain.id;
}

const ms_challenge_settings *ms_stored_challenge_settings(const ms_stored_challenge *stored) {
    return ms_challenge_settings_of(stored->challenge);
}

size_t ms_stored_challenge_memory(const ms_stored_challenge *stored) {
    return stored->item.charged;
}

int64_t ms_stored_challenge_kept_until(ms_stored_challenge *stored) {
    const int64_t kept_until = ms_challenge_kept_until(ms_stored_challenge_lock(stored), NULL);
    ms_stored_challenge_unlock(stored);
    return kept_until;
}

const ms_challenge *ms_stored_challenge_lock(ms_stored_challenge *stored) {
    ms_item_lock(&stored->item);
    return stored->challenge;
}

void ms_stored_challenge_unlock(ms_stored_challenge *stored) {
    ms_item_unlock(&stored->item);
}

ms_result_search *ms_stored_challenge_search(ms_stored_challenge *stored) {
    return &stored->search;
}

static ms_result keep_games(ms_store *store, ms_stored_challenge *stored, int64_t kept_until,
                            int64_t now) {
    ms_journal *journal = store->journal;
    if (!journal || !journal->keep_games)
        return MS_OK;
    ms_id games[MS_JOURNAL_GAMES_A_CALL];
    uint32_t place = 0;
    ms_result result = MS_OK;
    for (size_t count; result == MS_OK && (count = list_games(stored, &place, games)) > 0;)
        result = journal->keep_games(journal, games, count, kept_until, now);
    return ms_store_count_error(store, result);
}

/* Has the challenge's games expire when it does. That is due once it has been loaded, and whenever
 * its own expiry has moved. After a failure, the next request tries again. */
static void align_expiry_of_games(ms_store *store, ms_stored_challenge *stored, int64_t now) {
    const int64_t kept_until = ms_stored_challenge_kept_until(stored);
    if (atomic_exchange(&stored->games_kept_until, kept_until) != kept_until &&
        keep_games(store, stored, kept_until, now) != MS_OK)
        stored->games_kept_until = 0;
}

static ms_result open_challenge(ms_store *store, const ms_id *id, ms_purpose purpose,
                                ms_if_busy if_busy, int64_t now, ms_stored_challenge **stored) {
    ms_item *item = NULL;
    const ms_result result =
        ms_chain_open(store, &challenge_type, id, purpose, if_busy, now, &item);
    *stored = (ms_stored_challenge *)item;
    if (item) {
        ms_cache_mark_used(store->cache, item);
        align_expiry_of_games(store, *stored, now);
    }
    return result;
}

ms_result ms_store_open_challenge(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                                  ms_stored_challenge **stored) {
    return open_challenge(store, id, purpose, MS_GIVE_UP, now, stored);
}

void ms_store_release_challenge(ms_store *store, ms_stored_challenge *stored) {
    ms_cache_release(store->cache, (ms_item *)stored);
}

/* Appends the event's record or, with no event, creates the challenge's chain. */
static ms_result write_record(ms_store *store, ms_stored_challenge *stored, const ms_event *event,
                              int64_t now) {
    ms_item *item = &stored->item;
    if (!store->journal)
        return event ? MS_OK : ms_chain_create(store, item, NULL, now);
    ms_journal_record record = {
        .end = {event ? item->version + 1 : 0, item->check},
        .kept_until = ms_challenge_kept_until(stored->challenge, event),
        .enlarges = event && (event->kind == MS_EVENT_ENTERED || event->kind == MS_EVENT_LAID),
    };
    uint8_t *bytes = ms_challenge_encode(stored->challenge, event, &record.end.check, &record.size);
    if (!bytes)
        return MS_NO_MEMORY;
    record.bytes = bytes;
    const ms_result result = event ? ms_chain_append(store, item, &record, now)
                                   : ms_chain_create(store, item, &record, now);
    free(bytes);
    return result;
}

ms_result ms_store_create_challenge(ms_store *store, const ms_id *id, ms_challenge *challenge,
                                    int64_t now, ms_stored_challenge **stored, size_t *added) {
    ms_stored_challenge *created = (ms_stored_challenge *)ms_item_new(&challenge_type, id);
    if (!created) {
        ms_challenge_free(challenge);
        return MS_NO_MEMORY;
    }
    created->challenge = challenge;
    const ms_result result = write_record(store, created, NULL, now);
    if (result != MS_OK) {
        ms_store_release_challenge(store, created);
        return result;
    }
    *added += created->item.charged;
    *stored = created;
    return MS_OK;
}

/* One call of ms_store_change_challenge. */
typedef struct {
    ms_store *store;
    ms_stored_challenge *stored;
    const ms_event *event;
    int64_t now;
    size_t added;
} changing;

static ms_result attempt_event(void *context) {
    changing *change = context;
    ms_cache *cache = change->store->cache;
    ms_item *item = &change->stored->item;
    ms_challenge *challenge = change->stored->challenge;
    const ms_event *event = change->event;
    ms_result result = ms_challenge_check(challenge, event);
    if (result != MS_OK)
        return result;
    const size_t charged_before = item->charged;
    if (!ms_cache_charge(cache, item, ms_challenge_growth(challenge, event), change->now))
        return MS_FULL;

    void *block = NULL;
    ms_item_lock(item);
    const bool prepared = ms_challenge_prepare(challenge, event, &block);
    ms_item_unlock(item);
    result =
        prepared ? write_record(change->store, change->stored, event, change->now) : MS_NO_MEMORY;
    if (result == MS_OK) {
        ms_item_lock(item);
        ms_challenge_apply(challenge, event, block);
        item->version++;
        ms_item_unlock(item);
        /* Without a journal, a challenge that has left the cache meanwhile is gone. */
        if (!ms_cache_renew(cache, item) && !change->store->journal)
            result = MS_NOT_FOUND;
    } else {
        free(block);
    }
    /* This gives back the memory that the event did not need. */
    ms_cache_charge(cache, item, 0, change->now);
    change->added += item->charged - charged_before;
    return result;
}

/* A caller may have taken other steps already, such as creating a game, so this does not give up
 * while it waits. */
ms_result ms_store_change_challenge(ms_store *store, ms_stored_challenge *stored,
                                    const ms_event *event, int64_t now, size_t *added) {
    changing change = {store, stored, event, now, 0};
    const ms_result result =
        ms_chain_change(store, &stored->item, MS_KEEP_WAITING, now, attempt_event, &change);
    if (result == MS_OK)
        align_expiry_of_games(store, stored, now);
    if (added)
        *added += change.added;
    return result;
}

ms_result ms_store_tell_challenge(ms_store *store, const ms_id *id, const ms_event *event,
                                  int64_t now) {
    ms_result result = MS_BUSY;
    while (result == MS_BUSY) {
        ms_stored_challenge *stored = NULL;
        result = open_challenge(store, id, MS_TO_PLAY, MS_KEEP_WAITING, now, &stored);
        if (result == MS_OK)
            result = ms_store_change_challenge(store, stored, event, now, NULL);
        ms_store_release_challenge(store, stored);
    }
    return result;
}

/* The challenge is opened first, since only it knows its games. Where it cannot be loaded, for
 * damage or for its size, or where deleting the games fails, they expire in their own time. */
ms_result ms_store_delete_challenge(ms_store *store, const ms_id *id, int64_t now) {
    ms_stored_challenge *stored = NULL;
    ms_result result = ms_store_open_challenge(store, id, MS_TO_READ, now, &stored);
    if (result == MS_OK || result == MS_DAMAGED || result == MS_FULL)
        result = ms_chain_remove(store, &(ms_chain){MS_CHAIN_CHALLENGE, *id}, now);
    if (result == MS_OK && stored)
        keep_games(store, stored, now, now);
    ms_store_release_challenge(store, stored);
    return result;
}
