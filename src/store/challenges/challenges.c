/* The store's calls for challenges. With a journal, an event is applied only once the journal has
 * it, and the journal takes it only at the place where the copy in memory ends:
 *
 *     check the event -> take memory for it -> append to the journal -> apply it
 *            ^                                          |
 *            +------------- catch up <------------------+  another server appended first
 *
 * So every event is checked against all that came before it, on whichever server. */
#include <stdlib.h>

#include "store/parts.h"

enum {
    LONG_LOAD_RECORDS = 1000, /* About a millisecond's worth. */
    VISITS_A_CALL = 10000,
};

static ms_chain chain_of(const ms_id *id) {
    return (ms_chain){MS_CHAIN_CHALLENGE, *id};
}

typedef struct {
    ms_shelf *shelf;
    ms_stored_challenge *stored;
    int64_t now;
    uint32_t records;
} reading;

static ms_result replay_record(void *context, const uint8_t *bytes, size_t size) {
    reading *read = context;
    ms_stored_challenge *stored = read->stored;
    if (++read->records == LONG_LOAD_RECORDS)
        stored->loading = true;

    ms_challenge *challenge = stored->challenge;
    ms_stored_challenge_lock(stored);
    const ms_result result = ms_challenge_replay(bytes, size, &challenge, &stored->position.check);
    if (!stored->challenge)
        stored->challenge = challenge;
    else if (result == MS_OK)
        stored->position.version++;
    ms_stored_challenge_unlock(stored);
    if (result != MS_OK)
        return result;
    stored->kept_until = ms_challenge_kept_until(challenge, NULL);
    return ms_shelf_charge(read->shelf, stored, 0, read->now) ? MS_OK : MS_FULL;
}

/* Reads the records that the copy lacks, or all of them into one that only holds a place. The
 * caller holds the write lock.
 *
 * MS_BUSY says that the copy is of no more use, and has been dropped. The journal then holds
 * another history, as after a restore, and the challenge has to be opened afresh. */
static ms_result catch_up(ms_store *store, ms_stored_challenge *stored, int64_t now) {
    if (!stored->shelved)
        return MS_BUSY;
    const ms_chain chain = chain_of(&stored->link.id);
    const bool was_loaded = stored->loaded;
    reading read = {store->shelf, stored, now, 0};
    ms_journal_position end = {0};
    ms_result result =
        store->journal->read(store->journal, &chain, was_loaded ? stored->position.version + 1 : 0,
                             now, replay_record, &read, &end);
    stored->loading = false;
    if (result == MS_OK && (!stored->challenge || end.version != stored->position.version ||
                            end.check != stored->position.check))
        result = MS_DAMAGED;

    if (result == MS_OK) {
        stored->loaded = true;
        stored->behind = false;
    } else if (!was_loaded || (result != MS_UNAVAILABLE && result != MS_NO_MEMORY)) {
        ms_shelf_drop(store->shelf, stored);
    }
    return was_loaded && result == MS_DAMAGED ? MS_BUSY : result;
}

static bool may_be_behind(const ms_store *store, const ms_stored_challenge *stored) {
    return ms_store_is_shared(store) || stored->behind;
}

/* While another request loads the challenge, the caller gets MS_BUSY or keeps its thread. */
typedef enum {
    GIVES_WAY,
    WAITS,
} manner;

static bool lock_for_writing(ms_stored_challenge *stored, manner how) {
    if (how == WAITS)
        return pthread_mutex_lock(&stored->locks.write) == 0;
    return !stored->loading && ms_locks_try_write(&stored->locks);
}

static ms_result open_from_journal(ms_store *store, const ms_id *id, ms_purpose purpose, manner how,
                                   int64_t now, ms_stored_challenge **out) {
    for (;;) {
        ms_stored_challenge *stored = ms_shelf_find_or_hold_place(store->shelf, id, now);
        if (!stored)
            return MS_NO_MEMORY;

        const bool reads = !stored->loaded || stored->loading ||
                           (purpose == MS_TO_READ && may_be_behind(store, stored));
        const bool locked = reads && lock_for_writing(stored, how);
        ms_result result = reads ? MS_BUSY : MS_OK;
        if (locked) {
            result = catch_up(store, stored, now);
            ms_locks_end_write(&stored->locks);
        }
        if (result == MS_OK) {
            *out = stored;
            return MS_OK;
        }
        ms_shelf_release(store->shelf, stored);
        if (!locked || result != MS_BUSY)
            return ms_store_count_error(store, result);
    }
}

static ms_result open_challenge(ms_store *store, const ms_id *id, ms_purpose purpose, manner how,
                                int64_t now, ms_stored_challenge **out) {
    if (store->journal)
        return open_from_journal(store, id, purpose, how, now, out);
    ms_stored_challenge *stored = ms_shelf_find(store->shelf, id, now);
    if (!stored || !stored->loaded) {
        ms_shelf_release(store->shelf, stored);
        return MS_NOT_FOUND;
    }
    *out = stored;
    return MS_OK;
}

ms_result ms_store_open_challenge(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                                  ms_stored_challenge **stored) {
    return open_challenge(store, id, purpose, GIVES_WAY, now, stored);
}

void ms_store_release_challenge(ms_store *store, ms_stored_challenge *stored) {
    ms_shelf_release(store->shelf, stored);
}

/* With no event, the record creates the challenge. */
static ms_result write_record(ms_store *store, ms_stored_challenge *stored, const ms_event *event,
                              int64_t now, size_t *added) {
    ms_journal *journal = store->journal;
    if (!journal)
        return MS_OK;
    const ms_chain chain = chain_of(&stored->link.id);
    ms_journal_record record = {
        .end = {event ? stored->position.version + 1 : 0, stored->position.check},
        .kept_until = ms_challenge_kept_until(stored->challenge, event),
    };
    uint8_t *bytes = ms_challenge_encode(stored->challenge, event, &record.end.check, &record.size);
    if (!bytes)
        return MS_NO_MEMORY;
    record.bytes = bytes;
    const ms_result result = event
                                 ? journal->append(journal, &chain, stored->position, &record, now)
                                 : journal->create(journal, &chain, &record, now);
    free(bytes);
    if (result == MS_OK) {
        stored->position = record.end;
        *added += record.size;
    }
    return result;
}

/* Fills a place that is held. The caller holds the write lock. */
static ms_result fill_place(ms_store *store, ms_stored_challenge *stored, ms_challenge *challenge,
                            int64_t now, size_t *added) {
    stored->challenge = challenge;
    const ms_result result = ms_shelf_charge_new(store->shelf, stored, now)
                                 ? write_record(store, stored, NULL, now, added)
                                 : MS_FULL;
    if (result != MS_OK) {
        ms_shelf_drop(store->shelf, stored);
        return result;
    }
    *added += stored->charged;
    stored->kept_until = ms_challenge_kept_until(challenge, NULL);
    stored->loaded = true;
    return MS_OK;
}

ms_result ms_store_create_challenge(ms_store *store, const ms_id *id, ms_challenge *challenge,
                                    int64_t now, ms_stored_challenge **stored, size_t *added) {
    ms_stored_challenge *place = ms_shelf_find_or_hold_place(store->shelf, id, now);
    if (!place) {
        ms_challenge_free(challenge);
        return MS_NO_MEMORY;
    }

    ms_result result = MS_EXISTS;
    pthread_mutex_lock(&place->locks.write);
    if (place->shelved && !place->loaded)
        result = fill_place(store, place, challenge, now, added);
    else
        ms_challenge_free(challenge);
    ms_locks_end_write(&place->locks);

    if (result == MS_OK)
        *stored = place;
    else
        ms_shelf_release(store->shelf, place);
    return ms_store_count_error(store, result);
}

static ms_result try_event(ms_store *store, ms_stored_challenge *stored, const ms_event *event,
                           int64_t now, size_t *added) {
    ms_challenge *challenge = stored->challenge;
    ms_result result = ms_challenge_check(challenge, event);
    if (result != MS_OK)
        return result;
    const size_t charged_before = stored->charged;
    if (!ms_shelf_charge(store->shelf, stored, ms_challenge_growth(challenge, event), now))
        return MS_FULL;

    void *room = NULL;
    ms_stored_challenge_lock(stored);
    const bool prepared = ms_challenge_prepare(challenge, event, &room);
    ms_stored_challenge_unlock(stored);
    result = prepared ? write_record(store, stored, event, now, added) : MS_NO_MEMORY;
    if (result == MS_OK) {
        ms_stored_challenge_lock(stored);
        ms_challenge_apply(challenge, event, room);
        ms_stored_challenge_unlock(stored);
        stored->kept_until = ms_challenge_kept_until(challenge, NULL);
    } else {
        free(room);
    }
    ms_shelf_charge(store->shelf, stored, 0, now); /* Gives back the room not needed. */
    *added += stored->charged - charged_before;
    return result;
}

/* An append shows that the copy was up to date, so most events take one trip to a shared journal. A
 * refusal may rest on an old copy, and is given only after catching up. */
static ms_result add_event(ms_store *store, ms_stored_challenge *stored, const ms_event *event,
                           int64_t now, size_t *added) {
    if (!stored->shelved)
        return store->journal ? MS_BUSY : MS_NOT_FOUND;
    const bool doubts_refusal =
        may_be_behind(store, stored) && ms_challenge_check(stored->challenge, event) != MS_OK;
    ms_result result =
        doubts_refusal ? MS_VERSION_CONFLICT : try_event(store, stored, event, now, added);
    for (int tries = 1; result == MS_VERSION_CONFLICT; tries++) {
        result = tries < MS_MAX_LOST_RACES ? catch_up(store, stored, now) : MS_UNAVAILABLE;
        if (result == MS_OK)
            result = try_event(store, stored, event, now, added);
    }

    if (result == MS_NOT_FOUND || result == MS_DAMAGED)
        ms_shelf_drop(store->shelf, stored);
    if (result == MS_UNAVAILABLE)
        stored->behind = true;
    return result;
}

ms_result ms_store_change_challenge(ms_store *store, ms_stored_challenge *stored,
                                    const ms_event *event, int64_t now, size_t *added) {
    size_t bytes = 0;
    pthread_mutex_lock(&stored->locks.write);
    const ms_result result = add_event(store, stored, event, now, &bytes);
    ms_locks_end_write(&stored->locks);
    if (added)
        *added += bytes;
    return ms_store_count_error(store, result);
}

ms_result ms_store_tell_challenge(ms_store *store, const ms_id *id, const ms_event *event,
                                  int64_t now) {
    ms_result result = MS_BUSY;
    while (result == MS_BUSY) {
        ms_stored_challenge *stored = NULL;
        result = open_challenge(store, id, MS_TO_PLAY, WAITS, now, &stored);
        if (result == MS_OK)
            result = ms_store_change_challenge(store, stored, event, now, NULL);
        ms_shelf_release(store->shelf, stored);
    }
    return result;
}

ms_result ms_store_delete_challenge(ms_store *store, const ms_id *id, int64_t now, ms_bill *bill) {
    const ms_chain chain = chain_of(id);
    const ms_result result =
        store->journal ? store->journal->remove(store->journal, &chain, now) : MS_NOT_FOUND;
    ms_stored_challenge *stored = ms_shelf_find(store->shelf, id, now);
    if (stored && result == MS_UNAVAILABLE)
        stored->behind = true;
    const bool dropped = stored && (result == MS_OK || result == MS_NOT_FOUND) &&
                         ms_shelf_drop(store->shelf, stored);
    *bill = dropped ? (ms_bill){stored->billed, stored->kept_until} : (ms_bill){0};
    ms_shelf_release(store->shelf, stored);
    return dropped && !store->journal ? MS_OK : ms_store_count_error(store, result);
}

void ms_store_visit_challenges(ms_store *store, int64_t now, ms_challenge_visitor *visit,
                               void *context) {
    const size_t count = ms_store_read_stats(store).challenges;
    bool goes_on = true;
    for (size_t visits = 0; goes_on && visits < count && visits < VISITS_A_CALL; visits++) {
        ms_stored_challenge *stored = ms_shelf_visit(store->shelf);
        if (stored && now >= stored->kept_until)
            ms_shelf_drop(store->shelf, stored);
        else if (stored && stored->loaded)
            goes_on = visit(context, stored);
        ms_shelf_release(store->shelf, stored);
    }
}
