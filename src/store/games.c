/* The store's calls for games. Moves are applied before the journal has them, since their record
 * is made from the game. Readers see them only once they are published, and any failure before
 * that rolls them back. */
#include "minesweeper/game_store.h"

#include <stdlib.h>

#include "minesweeper/system.h"
#include "store/chains.h"
#include "store/record.h"
#include "store/stored_game.h"

static void count_ending(ms_store *store, ms_status status) {
    if (ms_status_ended(status))
        atomic_fetch_add(&store->endings[status], 1);
}

static ms_result create_chain(ms_store *store, ms_stored_game *created) {
    const int64_t now = created->changed_at;
    if (!store->journal) {
        created->item.pinned = created->deal != NULL;
        return ms_chain_create(store, &created->item, NULL, now);
    }
    ms_journal_record first;
    uint8_t *bytes = ms_record_encode(created->game, created->deal, NULL, now, &first);
    if (created->deal) {
        first.kept_until = created->deal->kept_until;
        first.enlarges = true;
    }
    const ms_result result =
        bytes ? ms_chain_create(store, &created->item, &first, now) : MS_NO_MEMORY;
    free(bytes);
    return result;
}

ms_result ms_store_create_game(ms_store *store, ms_game *game, const ms_id *id, const ms_deal *deal,
                               ms_stored_game **stored) {
    ms_id random_id;
    if (!id)
        ms_system_random(&random_id, sizeof random_id);
    const ms_status status = ms_game_summary(game, ms_game_version(game)).status;
    const bool played_here = !ms_game_recording(game);
    ms_stored_game *created = ms_stored_game_new(id ? id : &random_id, game, deal);
    const ms_result result = created ? create_chain(store, created) : MS_NO_MEMORY;
    if (result != MS_OK) {
        ms_store_release_game(store, created);
        return result;
    }
    if (played_here)
        count_ending(store, status);
    *stored = created;
    return MS_OK;
}

ms_result ms_store_open_game(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                             ms_stored_game **stored) {
    ms_item *item = NULL;
    const ms_result result =
        ms_chain_open(store, &ms_game_type, id, purpose, MS_GIVE_UP, now, &item);
    *stored = (ms_stored_game *)item;
    return result;
}

void ms_store_release_game(ms_store *store, ms_stored_game *stored) {
    ms_cache_release(store->cache, (ms_item *)stored);
}

/* One call of ms_store_play. */
typedef struct {
    ms_store *store;
    ms_stored_game *stored;
    const ms_batch *batch;
    int64_t now;
    ms_batch_outcome *outcome;
} playing;

/* The time of the moves, by the game's own clock. */
static int64_t time_of(const playing *play) {
    return play->now + play->stored->clock_lead_ms;
}

static ms_result find_repeats(void *context, ms_game *game) {
    const playing *play = context;
    const ms_batch *batch = play->batch;
    const ms_resent resent = {batch->moves, batch->seen, batch->count, batch->since};
    if (batch->since <= ms_game_version(game))
        play->outcome->searched = ms_game_changes_since(game, batch->since);
    return ms_game_find_repeats(game, &resent, &play->outcome->repeats);
}

/* Checks that the batch fits the game as it stands, and skips its repeats. */
static ms_result check_batch(playing *play) {
    ms_stored_game *stored = play->stored;
    const ms_batch *batch = play->batch;
    ms_batch_outcome *outcome = play->outcome;
    const uint32_t cells = ms_grid_cells(ms_stored_game_settings(stored)->grid);
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->moves[i].cell >= cells) {
            outcome->reached = i;
            return MS_OFF_BOARD;
        }
    }
    if (batch->conditional && batch->if_version != outcome->before.version)
        return MS_VERSION_CONFLICT;
    /* A batch that starts before the end may be what ended the game, and is owed its answer. */
    const bool may_have_ended_it = batch->seen && batch->since < outcome->before.version;
    if (ms_status_ended(outcome->before.status) && !may_have_ended_it)
        return MS_GAME_OVER;
    const ms_result result = batch->seen ? ms_stored_game_apply(stored, find_repeats, play) : MS_OK;
    outcome->reached = outcome->repeats.count;
    return result;
}

/* A refusal must tell a player nothing about hidden cells, such as that a click would have opened
 * many. So the moves are judged before any is made, and memory is taken for the most that they can
 * need. */
static ms_result admit(const playing *play) {
    ms_stored_game *stored = play->stored;
    const size_t skipped = play->outcome->repeats.count;
    const ms_batch rest = {.moves = &play->batch->moves[skipped],
                           .count = play->batch->count - skipped};
    size_t refused = 0;
    ms_item_lock(&stored->item);
    const ms_result result = ms_game_check_marks(stored->game, rest.moves, rest.count, &refused);
    ms_item_unlock(&stored->item);
    play->outcome->reached = skipped + refused;
    if (result != MS_OK || ms_stored_game_has_memory_for(stored, &rest))
        return result;
    const size_t growth = ms_game_most_growth(stored->game, rest.moves, rest.count);
    return ms_cache_charge(play->store->cache, &stored->item, growth, play->now) ? MS_OK : MS_FULL;
}

static ms_result make_moves(void *context, ms_game *game) {
    const playing *play = context;
    const ms_batch *batch = play->batch;
    size_t *reached = &play->outcome->reached;
    play->outcome->ignored.count = 0;
    for (*reached = play->outcome->repeats.count; *reached < batch->count; ++*reached) {
        const ms_move move = batch->moves[*reached];
        const uint8_t *layout = move.cell == batch->layout_cell ? batch->layout : NULL;
        const uint32_t version = ms_game_version(game);
        ms_game_set_batched(game, version > play->outcome->before.version);
        ms_game_set_seen(game, batch->seen ? batch->seen[*reached] : MS_SEEN_UNSTATED);
        const ms_result result = ms_game_play(game, move, layout, time_of(play));
        if (result != MS_OK)
            return result == MS_GAME_OVER ? MS_OK : result;
        if (ms_game_version(game) == version)
            ms_ignored_note(&play->outcome->ignored, game, move, *reached);
    }
    return MS_OK;
}

static ms_result append_moves(const playing *play) {
    ms_stored_game *stored = play->stored;
    const ms_journal_position from = {stored->item.version, stored->item.check};
    ms_journal_record record;
    uint8_t *bytes = ms_record_encode(stored->game, stored->deal, &from, time_of(play), &record);
    const ms_result result =
        bytes ? ms_chain_append(play->store, &stored->item, &record, play->now) : MS_NO_MEMORY;
    free(bytes);
    return result;
}

/* Makes the applied moves permanent. */
static ms_result record_moves(const playing *play) {
    ms_store *store = play->store;
    ms_stored_game *stored = play->stored;
    const ms_result result = store->journal ? append_moves(play) : MS_OK;
    if (result != MS_OK)
        return result;

    const int64_t idle_ms = play->now - stored->changed_at;
    stored->changed_at = play->now;
    /* Without a journal, a game that has left the cache meanwhile is gone. */
    if (!ms_cache_renew(store->cache, &stored->item) && !store->journal)
        return MS_NOT_FOUND;

    ms_batch_outcome *outcome = play->outcome;
    outcome->after = ms_game_summary(stored->game, ms_game_version(stored->game));
    outcome->bytes = ms_item_bytes(&stored->item);
    outcome->idle_ms = idle_ms > 0 ? idle_ms : 0;
    ms_item_publish(&stored->item, outcome->after.version);
    count_ending(store, outcome->after.status);
    return MS_OK;
}

static ms_result attempt_batch(void *context) {
    playing *play = context;
    ms_stored_game *stored = play->stored;
    const ms_summary before =
        ms_game_summary_now(stored->game, stored->item.version, time_of(play));
    *play->outcome = (ms_batch_outcome){.before = before, .after = before};
    ms_result result = check_batch(play);
    if (result != MS_OK || ms_status_ended(before.status))
        return result;
    result = admit(play);
    if (result != MS_OK)
        return result;

    result = ms_stored_game_apply(stored, make_moves, play);
    if (result == MS_OK && ms_game_version(stored->game) > before.version)
        result = record_moves(play);
    if (result != MS_OK)
        ms_stored_game_roll_back(stored);
    /* This gives back the memory that the moves did not need. */
    ms_cache_charge(play->store->cache, &stored->item, 0, play->now);
    return result;
}

ms_result ms_store_play(ms_store *store, ms_stored_game *stored, const ms_batch *batch, int64_t now,
                        ms_batch_outcome *outcome) {
    playing play = {store, stored, batch, now, outcome};
    return ms_chain_change(store, &stored->item, MS_GIVE_UP, now, attempt_batch, &play);
}

/* Any result but MS_OK ends the read, so only the first record is looked at. */
static ms_result judge_first_record(void *context, const uint8_t *bytes, size_t size) {
    (void)context;
    return ms_record_is_dealt(bytes, size) ? MS_DEALT : MS_EXISTS;
}

/* Fails with MS_DEALT for a dealt game, and where the journal cannot say what the game is. */
static ms_result check_not_dealt(ms_store *store, const ms_chain *chain, int64_t now) {
    if (!store->journal) {
        ms_stored_game *stored = (ms_stored_game *)ms_cache_find(store->cache, chain, now);
        const bool dealt = stored && stored->deal;
        ms_store_release_game(store, stored);
        return dealt ? MS_DEALT : MS_OK;
    }
    ms_journal_position end;
    const ms_result found =
        store->journal->read(store->journal, chain, 0, now, judge_first_record, NULL, &end);
    const bool refused = found == MS_DEALT || found == MS_UNAVAILABLE || found == MS_NO_MEMORY;
    return refused ? ms_store_count_error(store, found) : MS_OK;
}

ms_result ms_store_delete_game(ms_store *store, const ms_id *id, int64_t now) {
    const ms_chain chain = {MS_CHAIN_GAME, *id};
    const ms_result result = check_not_dealt(store, &chain, now);
    return result == MS_OK ? ms_chain_remove(store, &chain, now) : result;
}

void ms_store_withdraw_game(ms_store *store, const ms_id *id, int64_t now) {
    ms_chain_remove(store, &(ms_chain){MS_CHAIN_GAME, *id}, now);
}

/* A watcher makes no request that would notice the game's expiry, or another server's move that
 * could not be fetched. So a watched game is one of those that are polled. */
ms_result ms_store_watch(ms_store *store, ms_stored_game *stored, ms_watcher *watcher) {
    ms_item *item = &stored->item;
    const ms_result result = ms_store_is_shared(store)
                                 ? store->journal->watch(store->journal, &item->link.chain.id)
                                 : MS_OK;
    if (result != MS_OK)
        return result;
    ms_item_lock(item);
    LIST_INSERT_HEAD(&item->watchers, watcher, link);
    ms_cache_set_polled(store->cache, item, true);
    ms_item_unlock(item);
    return MS_OK;
}

void ms_store_unwatch(ms_store *store, ms_stored_game *stored, ms_watcher *watcher) {
    ms_item *item = &stored->item;
    ms_item_lock(item);
    LIST_REMOVE(watcher, link);
    if (watcher->idle)
        atomic_fetch_sub(&item->idle_watchers, 1);
    ms_cache_set_polled(store->cache, item, !LIST_EMPTY(&item->watchers));
    ms_item_unlock(item);
    if (ms_store_is_shared(store))
        store->journal->unwatch(store->journal, &item->link.chain.id);
}
