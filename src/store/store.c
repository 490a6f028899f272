/* The store as a whole: opening and closing it, tidying it, and its figures. */
#include "minesweeper/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minesweeper/system.h"
#include "store/chains.h"
#include "store/stored_game.h"

enum {
    LONGEST_STEP_BACK_MS = 24 * 60 * 60 * 1000
};

/* A clock that was set back while no server ran is ignored too. But a last write that is far in the
 * future was more likely made under a wrong date, which must not last for ever. */
static void go_on_from(int64_t last_write_at) {
    if (last_write_at - ms_system_wall_ms() <= LONGEST_STEP_BACK_MS)
        ms_system_advance_wall_to(last_write_at);
}

static void on_journal_change(void *context, const ms_id *id) {
    ms_store *store = context;
    const int64_t now = ms_system_wall_ms();
    ms_item *item = ms_cache_find(store->cache, &(ms_chain){MS_CHAIN_GAME, *id}, now);
    if (item)
        ms_chain_follow(store, item, now);
    ms_cache_release(store->cache, item);
}

ms_store *ms_store_new(const ms_store_config *config, char *error, size_t error_size) {
    ms_store *store = calloc(1, sizeof *store);
    if (store)
        store->cache = ms_cache_new(config->ttl_ms, config->max_bytes, config->journal != NULL);
    if (!store || !store->cache) {
        (void)snprintf(error, error_size, "out of memory");
        ms_store_free(store);
        return NULL;
    }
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
    go_on_from(store->journal->last_write_at);
    return store;
}

bool ms_store_free(ms_store *store) {
    if (!store)
        return true;
    const bool flushed = !store->journal || store->journal->close(store->journal);
    ms_cache_free(store->cache);
    free(store);
    return flushed;
}

bool ms_store_has_journal(const ms_store *store) {
    return store->journal != NULL;
}

bool ms_store_needs_flush(const ms_store *store) {
    return store->journal && store->journal->needs_flush;
}

void ms_store_key(ms_store *store, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    if (store->journal)
        store->journal->key(store->journal, key);
    else
        memcpy(key, store->key, sizeof store->key);
}

static bool await_challenge(ms_store *store, const ms_id *id, ms_waiter *waiter, int64_t now) {
    ms_item *item = ms_cache_find(store->cache, &(ms_chain){MS_CHAIN_CHALLENGE, *id}, now);
    const bool waits = item && ms_item_await(item, waiter);
    ms_cache_release(store->cache, item);
    return waits;
}

bool ms_store_await(ms_store *store, ms_waiter *waiter, int64_t now) {
    ms_item *item = ms_cache_find(store->cache, &(ms_chain){MS_CHAIN_GAME, waiter->id}, now);
    if (!item)
        return await_challenge(store, &waiter->id, waiter, now);
    const ms_deal *deal = item->loaded ? ms_stored_game_deal((ms_stored_game *)item) : NULL;
    const bool waits = ms_item_await(item, waiter) ||
                       (deal && await_challenge(store, &deal->challenge, waiter, now));
    ms_cache_release(store->cache, item);
    return waits;
}

typedef struct {
    ms_store *store;
    int64_t now;
} tidying;

/* One failure means that the journal is still away, so the others wait for the next call. */
static bool follow_if_behind(void *context, ms_item *item) {
    const tidying *tidy = context;
    return !item->behind || ms_chain_follow(tidy->store, item, tidy->now);
}

void ms_store_tidy(ms_store *store, int64_t now) {
    ms_cache_expire(store->cache, now);
    if (store->journal && store->journal->tidy)
        store->journal->tidy(store->journal, now);
    ms_cache_poll(store->cache, now, follow_if_behind, &(tidying){store, now});
}

void ms_store_set_stranded(ms_store *store, size_t bytes) {
    ms_cache_set_stranded(store->cache, bytes);
}

ms_result ms_store_check(ms_store *store) {
    return store->journal ? ms_store_count_error(store, store->journal->check(store->journal))
                          : MS_OK;
}

ms_store_stats ms_store_read_stats(ms_store *store) {
    ms_store_stats stats = ms_cache_stats(store->cache);
    for (int status = 0; status < MS_STATUS_COUNT; status++)
        stats.endings[status] = atomic_load(&store->endings[status]);
    stats.journal_errors = atomic_load(&store->journal_errors);
    stats.knows_usage = store->journal && store->journal->usage;
    if (stats.knows_usage)
        stats.usage = store->journal->usage(store->journal);
    return stats;
}
