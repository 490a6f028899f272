/* One game in memory: making it, locking it, changing it, and telling its watchers of changes. */
#include "store/entry.h"

#include <stdlib.h>

/* With the allocator's header. */
enum {
    DEAL_BYTES = sizeof(ms_deal) + 16,
};

ms_entry *ms_entry_new(const ms_id *id) {
    ms_entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    entry->link.id = *id;
    atomic_init(&entry->references, 1);
    ms_locks_init(&entry->locks);
    return entry;
}

ms_entry *ms_entry_of_game(const ms_id *id, ms_game *game, const ms_deal *deal) {
    ms_deal *copy = deal ? malloc(sizeof *copy) : NULL;
    ms_entry *entry = deal && !copy ? NULL : ms_entry_new(id);
    if (!entry) {
        free(copy);
        ms_game_free(game);
        return NULL;
    }
    if (deal)
        *copy = *deal;
    entry->deal = copy;
    entry->game = game;
    entry->version = ms_game_version(game);
    return entry;
}

void ms_entry_free(ms_entry *entry) {
    ms_game_free(entry->game);
    free(entry->deal);
    ms_locks_close(&entry->locks);
    free(entry);
}

const ms_id *ms_entry_id(const ms_entry *entry) {
    return &entry->link.id;
}

const ms_settings *ms_entry_settings(const ms_entry *entry) {
    return ms_game_settings(entry->game);
}

const ms_deal *ms_entry_deal(const ms_entry *entry) {
    return entry->deal;
}

size_t ms_entry_bytes(const ms_entry *entry) {
    return sizeof *entry + MS_LINK_OVERHEAD + (entry->deal ? DEAL_BYTES : 0) +
           ms_game_bytes(entry->game);
}

size_t ms_entry_memory(const ms_entry *entry) {
    return entry->charged;
}

ms_view ms_entry_lock(ms_entry *entry) {
    pthread_mutex_lock(&entry->locks.state);
    return (ms_view){entry->game, entry->version, entry->gone};
}

void ms_entry_unlock(ms_entry *entry) {
    pthread_mutex_unlock(&entry->locks.state);
}

ms_summary ms_entry_summary(ms_entry *entry, uint32_t version) {
    const ms_view view = ms_entry_lock(entry);
    const ms_summary summary = ms_game_summary(view.game, version);
    ms_entry_unlock(entry);
    return summary;
}

void ms_entry_note_idle(ms_entry *entry, ms_watcher *watcher) {
    if (!watcher->idle)
        atomic_fetch_add(&entry->idle_watchers, 1);
    watcher->idle = true;
}

static void wake_watchers(ms_entry *entry) {
    atomic_store_explicit(&entry->idle_watchers, 0, memory_order_release);
    for (ms_watcher *watcher = LIST_FIRST(&entry->watchers); watcher;
         watcher = LIST_NEXT(watcher, link)) {
        watcher->idle = false;
        watcher->wake(watcher->context);
    }
}

static ms_result apply_in_place(ms_entry *entry, ms_entry_moves *moves, void *context) {
    ms_entry_lock(entry);
    ms_game_begin_brief(entry->game);
    const ms_result result = moves(context, entry->game);
    ms_game_end_brief(entry->game);
    if (result == MS_NOT_BRIEF)
        ms_game_roll_back(entry->game, entry->version);
    ms_entry_unlock(entry);
    return result;
}

/* `locks.write` keeps the game from changing, so copying it needs no other lock. */
static ms_result apply_to_copy(ms_entry *entry, ms_entry_moves *moves, void *context) {
    ms_game *copy = ms_game_copy(entry->game);
    const ms_result result = copy ? moves(context, copy) : MS_NO_MEMORY;
    if (result == MS_OK) {
        ms_entry_lock(entry);
        ms_game_adopt(entry->game, copy);
        ms_entry_unlock(entry);
    }
    ms_game_free(copy);
    return result;
}

/* A cell opens only once, so even the largest game is copied for fewer than twenty of its moves. */
ms_result ms_entry_apply(ms_entry *entry, ms_entry_moves *moves, void *context) {
    const ms_result result = apply_in_place(entry, moves, context);
    return result == MS_NOT_BRIEF ? apply_to_copy(entry, moves, context) : result;
}

void ms_entry_publish(ms_entry *entry) {
    ms_entry_lock(entry);
    entry->version = ms_game_version(entry->game);
    wake_watchers(entry);
    ms_entry_unlock(entry);
}

void ms_entry_roll_back(ms_entry *entry) {
    ms_entry_lock(entry);
    ms_game_roll_back(entry->game, entry->version);
    ms_entry_unlock(entry);
}

void ms_entry_discard_game(ms_entry *entry) {
    ms_entry_lock(entry);
    ms_game *game = entry->game;
    entry->game = NULL;
    ms_entry_unlock(entry);
    ms_game_free(game);
}

void ms_entry_set_gone(ms_entry *entry) {
    ms_entry_lock(entry);
    entry->gone = true;
    wake_watchers(entry);
    ms_entry_unlock(entry);
}

bool ms_entry_is_gone(ms_entry *entry) {
    const bool gone = ms_entry_lock(entry).gone;
    ms_entry_unlock(entry);
    return gone;
}
