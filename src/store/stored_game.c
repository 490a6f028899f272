/* One game in memory: reading it, applying moves to it, and what the cache needs to know of it. */
#include "store/stored_game.h"

#include <stdlib.h>

#include "store/record.h"

enum {
    DEAL_BYTES = sizeof(ms_deal) + 16, /* With the allocator's header. */

    /* About what a dealt game holds once it has been played to its end. */
    DEALT_GAME_BYTES = 640,
    DEALT_CELL_BYTES = 7,

    READY_STAYS_MS = 10 * 60 * 1000,
};

ms_stored_game *ms_stored_game_new(const ms_id *id, ms_game *game, const ms_deal *deal) {
    ms_deal *copy = deal ? malloc(sizeof *copy) : NULL;
    ms_stored_game *stored =
        deal && !copy ? NULL : (ms_stored_game *)ms_item_new(&ms_game_type, id);
    if (!stored) {
        free(copy);
        ms_game_free(game);
        return NULL;
    }
    if (deal)
        *copy = *deal;
    stored->deal = copy;
    stored->game = game;
    stored->changed_at = ms_game_created_at(game);
    stored->item.version = ms_game_version(game);
    return stored;
}

const ms_id *ms_stored_game_id(const ms_stored_game *stored) {
    return &stored->item.link.chain.id;
}

const ms_settings *ms_stored_game_settings(const ms_stored_game *stored) {
    return ms_game_settings(stored->game);
}

const ms_deal *ms_stored_game_deal(const ms_stored_game *stored) {
    return stored->deal;
}

size_t ms_stored_game_memory(const ms_stored_game *stored) {
    return stored->item.charged;
}

ms_view ms_stored_game_lock(ms_stored_game *stored) {
    ms_item_lock(&stored->item);
    return (ms_view){stored->game, stored->item.version, .gone = !stored->item.cached};
}

void ms_stored_game_unlock(ms_stored_game *stored) {
    ms_item_unlock(&stored->item);
}

ms_summary ms_stored_game_summary(ms_stored_game *stored, uint32_t version) {
    const ms_summary summary = ms_game_summary(ms_stored_game_lock(stored).game, version);
    ms_stored_game_unlock(stored);
    return summary;
}

void ms_stored_game_note_idle(ms_stored_game *stored, ms_watcher *watcher) {
    if (!watcher->idle)
        atomic_fetch_add(&stored->item.idle_watchers, 1);
    watcher->idle = true;
}

static ms_result apply_in_place(ms_stored_game *stored, ms_stored_game_moves *moves,
                                void *context) {
    ms_item_lock(&stored->item);
    ms_game_begin_brief(stored->game);
    const ms_result result = moves(context, stored->game);
    ms_game_end_brief(stored->game);
    if (result == MS_NOT_BRIEF)
        ms_game_roll_back(stored->game, stored->item.version);
    ms_item_unlock(&stored->item);
    return result;
}

/* The write lock keeps the game from changing, so copying it needs no other lock. */
static ms_result apply_to_copy(ms_stored_game *stored, ms_stored_game_moves *moves, void *context) {
    ms_game *copy = ms_game_copy(stored->game);
    const ms_result result = copy ? moves(context, copy) : MS_NO_MEMORY;
    if (result == MS_OK) {
        ms_item_lock(&stored->item);
        ms_game_adopt(stored->game, copy);
        ms_item_unlock(&stored->item);
    }
    ms_game_free(copy);
    return result;
}

/* A cell opens only once, so even the largest game is copied for fewer than twenty of its moves.
 * A long search for repeats takes a copy too, and its client pays for that. */
ms_result ms_stored_game_apply(ms_stored_game *stored, ms_stored_game_moves *moves, void *context) {
    const ms_result result = apply_in_place(stored, moves, context);
    return result == MS_NOT_BRIEF ? apply_to_copy(stored, moves, context) : result;
}

void ms_stored_game_roll_back(ms_stored_game *stored) {
    ms_item_lock(&stored->item);
    ms_game_roll_back(stored->game, stored->item.version);
    ms_item_unlock(&stored->item);
}

/* One record on its way into a game. The last two members change only once it is applied. */
typedef struct {
    ms_stored_game *stored;
    const uint8_t *bytes;
    size_t size;
    uint32_t check;
    int64_t at;
} incoming_record;

/* With no `game`, the record is the first, and creates it. */
static ms_result play_record(void *context, ms_game *game) {
    incoming_record *record = context;
    ms_stored_game *stored = record->stored;
    const ms_result result = ms_record_apply(record->bytes, record->size, &game, &stored->deal,
                                             &record->check, &record->at);
    if (!stored->game)
        stored->game = game;
    return result;
}

/* A game that is loaded with a last move in the future has met a clock that was set back in a way
 * that the store could not ignore. How long it waited is then unknown, and to count that as nothing
 * would give it a better time. So the game's own clock goes on from as far after that move as the
 * server's is before it. */
static void note_loading_of_dealt_game(ms_stored_game *stored, int64_t last_move_at, int64_t now) {
    stored->clock_lead_ms = last_move_at > now ? 2 * (last_move_at - now) : 0;
    stored->changed_at = now;
}

static ms_result replay(ms_item *item, const uint8_t *bytes, size_t size, int64_t now) {
    ms_stored_game *stored = (ms_stored_game *)item;
    incoming_record record = {stored, bytes, size, item->check, 0};
    /* A game that is still loading has no readers, so its moves need no lock and no copy. */
    const ms_result result = item->loaded ? ms_stored_game_apply(stored, play_record, &record)
                                          : play_record(&record, stored->game);
    if (result != MS_OK)
        return result;
    item->check = record.check;
    stored->changed_at = record.at;
    if (stored->deal && !item->loaded)
        note_loading_of_dealt_game(stored, record.at, now);
    ms_item_publish(item, ms_game_version(stored->game));
    return MS_OK;
}

size_t ms_dealt_game_bytes(ms_grid grid) {
    return DEALT_GAME_BYTES + (size_t)DEALT_CELL_BYTES * ms_grid_cells(grid);
}

bool ms_stored_game_has_memory_for(const ms_stored_game *stored, const ms_batch *batch) {
    if (!stored->item.pinned)
        return false;
    bool marks = false;
    for (size_t i = 0; i < batch->count; i++)
        marks |= batch->moves[i].action == MS_ACTION_FLAG;
    const uint32_t cells = ms_grid_cells(ms_stored_game_settings(stored)->grid);
    return !marks || stored->item.version + batch->count <= cells;
}

static ms_status status_of(const ms_stored_game *stored) {
    return ms_game_summary(stored->game, ms_game_version(stored->game)).status;
}

/* Until it ends, a pinned game counts for the memory that it will need. */
static size_t measure(const ms_item *item) {
    const ms_stored_game *stored = (const ms_stored_game *)item;
    const size_t bytes = (stored->deal ? DEAL_BYTES : 0) + ms_game_bytes(stored->game);
    if (!item->pinned || ms_status_ended(status_of(stored)))
        return bytes;
    const size_t needed = ms_dealt_game_bytes(ms_stored_game_settings(stored)->grid);
    return bytes > needed ? bytes : needed;
}

/* With a journal, it is only the copy of a dealt game that expires here. */
static ms_lifetime lifetime(const ms_item *item, int64_t ttl_ms) {
    const ms_stored_game *stored = (const ms_stored_game *)item;
    const ms_status status = status_of(stored);
    if (item->pinned)
        return (ms_lifetime){status, .evictable_at = INT64_MAX, .expires_at = INT64_MAX};
    const int64_t stays_ms = status == MS_STATUS_READY ? READY_STAYS_MS : MS_PLAYING_STAYS_MS;
    return (ms_lifetime){
        .status = status,
        .evictable_at = ms_status_ended(status) ? INT64_MIN : stored->changed_at + stays_ms,
        .expires_at = stored->changed_at + ttl_ms,
    };
}

static void clear(ms_item *item) {
    ms_stored_game *stored = (ms_stored_game *)item;
    ms_game_free(stored->game);
    free(stored->deal);
    stored->game = NULL;
    stored->deal = NULL;
}

const ms_item_type ms_game_type = {
    .kind = MS_CHAIN_GAME,
    .size = sizeof(ms_stored_game),
    .replay = replay,
    .measure = measure,
    .lifetime = lifetime,
    .clear = clear,
};
