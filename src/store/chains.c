/* Opens, creates, changes and removes items, in step with the journal. */
#include "store/chains.h"

enum {
    LONG_LOAD_RECORDS = 1000, /* About a millisecond's worth. */

    /* A race is lost only to another server's record. So many in a row mean a stuck journal. */
    MAX_LOST_RACES = 1000,
};

bool ms_store_is_shared(const ms_store *store) {
    return store->journal && store->journal->shared;
}

ms_result ms_store_count_error(ms_store *store, ms_result result) {
    if (result == MS_UNAVAILABLE || result == MS_DAMAGED)
        atomic_fetch_add(&store->journal_errors, 1);
    return result;
}

static bool may_be_behind(const ms_store *store, const ms_item *item) {
    return ms_store_is_shared(store) || item->behind;
}

typedef struct {
    ms_cache *cache;
    ms_item *item;
    int64_t now;
    uint32_t records;
} reading;

static ms_result replay_record(void *context, const uint8_t *bytes, size_t size) {
    reading *read = context;
    ms_item *item = read->item;
    if (++read->records == LONG_LOAD_RECORDS)
        item->long_read = true;
    const ms_result result = item->type->replay(item, bytes, size, read->now);
    if (result != MS_OK)
        return result;
    return ms_cache_charge(read->cache, item, 0, read->now) ? MS_OK : MS_FULL;
}

/* Replays the records that the copy lacks, or all of them into a placeholder. The caller holds the
 * write lock. MS_BUSY says that the copy has diverged, or had left the cache already. */
static ms_result catch_up(ms_store *store, ms_item *item, int64_t now) {
    if (!item->cached)
        return MS_BUSY;
    const bool was_loaded = item->loaded;
    reading read = {store->cache, item, now, 0};
    ms_journal_position end = {0};
    ms_result result =
        store->journal->read(store->journal, &item->link.chain, was_loaded ? item->version + 1 : 0,
                             now, replay_record, &read, &end);
    const bool has_contents = was_loaded || read.records > 0;
    if (result == MS_OK &&
        (!has_contents || end.version != item->version || end.check != item->check))
        result = MS_DAMAGED;

    /* These two failures say nothing against the copy, so it is kept as far as it has come. Any
     * other drops it, as does outgrowing the budget, and its streams then reconnect. */
    const bool interrupted = was_loaded && (result == MS_UNAVAILABLE || result == MS_NO_MEMORY);
    if (result != MS_OK && !interrupted)
        ms_cache_drop(store->cache, item);
    else if (read.records > 0)
        ms_cache_renew(store->cache, item);
    item->loaded = was_loaded || result == MS_OK;
    item->behind = interrupted;
    item->long_read = false;
    return was_loaded && result == MS_DAMAGED ? MS_BUSY : result;
}

/* NULL for lack of memory. */
static ms_item *find_or_add_placeholder(ms_cache *cache, const ms_item_type *type,
                                        const ms_chain *chain, int64_t now) {
    for (;;) {
        ms_item *item = ms_cache_find(cache, chain, now);
        if (item)
            return item;
        item = ms_item_new(type, &chain->id);
        if (!item || ms_cache_add(cache, item))
            return item;
        ms_cache_release(cache, item);
    }
}

ms_result ms_chain_open(ms_store *store, const ms_item_type *type, const ms_id *id,
                        ms_purpose purpose, ms_if_busy if_busy, int64_t now, ms_item **opened) {
    const ms_chain chain = {type->kind, *id};
    if (!store->journal) {
        *opened = ms_cache_find(store->cache, &chain, now);
        return *opened ? MS_OK : MS_NOT_FOUND;
    }
    for (;;) {
        ms_item *item = find_or_add_placeholder(store->cache, type, &chain, now);
        if (!item)
            return MS_NO_MEMORY;

        const bool must_read = !item->loaded || item->long_read ||
                               (purpose == MS_TO_READ && may_be_behind(store, item));
        const bool locked = must_read && ms_item_begin_write(item, if_busy);
        ms_result result = must_read ? MS_BUSY : MS_OK;
        if (locked) {
            result = catch_up(store, item, now);
            ms_item_end_write(item);
        }
        if (result == MS_OK) {
            *opened = item;
            return MS_OK;
        }
        ms_cache_release(store->cache, item);
        const bool copy_was_dropped = locked && result == MS_BUSY;
        if (!copy_was_dropped)
            return ms_store_count_error(store, result);
    }
}

/* An earlier item with the same name may be a placeholder, or the copy of a chain that another
 * server has deleted. Opening it clears those away. */
static ms_result add_to_cache(ms_store *store, ms_item *item, int64_t now) {
    while (!ms_cache_add(store->cache, item)) {
        ms_item *earlier = NULL;
        const ms_result result = ms_chain_open(store, item->type, &item->link.chain.id, MS_TO_READ,
                                               MS_GIVE_UP, now, &earlier);
        ms_cache_release(store->cache, earlier);
        if (result != MS_NOT_FOUND)
            return result == MS_OK ? MS_EXISTS : result;
    }
    return MS_OK;
}

ms_result ms_chain_create(ms_store *store, ms_item *item, const ms_journal_record *first,
                          int64_t now) {
    ms_journal *journal = store->journal;
    if (!ms_cache_charge_new(store->cache, item, now))
        return MS_FULL;
    if (!journal) {
        item->loaded = true;
        return add_to_cache(store, item, now);
    }

    /* The item is its own placeholder until the journal has it, so no second copy is loaded. */
    ms_item_begin_write(item, MS_KEEP_WAITING);
    ms_result result = add_to_cache(store, item, now);
    if (result == MS_OK)
        result =
            ms_store_count_error(store, journal->create(journal, &item->link.chain, first, now));
    if (result == MS_OK) {
        item->check = first->end.check;
        ms_cache_renew(store->cache, item);
        item->loaded = true;
    } else {
        ms_cache_drop(store->cache, item);
    }
    ms_item_end_write(item);
    return result;
}

ms_result ms_chain_append(ms_store *store, ms_item *item, const ms_journal_record *record,
                          int64_t now) {
    const ms_journal_position end = {item->version, item->check};
    const ms_result result =
        store->journal->append(store->journal, &item->link.chain, end, record, now);
    if (result == MS_OK)
        item->check = record->end.check;
    if (result == MS_UNAVAILABLE) /* The journal may have taken the record after all. */
        item->behind = true;
    if (result == MS_NOT_FOUND || result == MS_DAMAGED) {
        ms_cache_drop(store->cache, item);
    } else if (!item->cached) {
        /* The item has left the cache meanwhile. A copy that was loaded since lacks the record. */
        ms_cache_drop_by_name(store->cache, &item->link.chain, now);
    }
    return result == MS_VERSION_CONFLICT ? MS_LOST_RACE : result;
}

/* An append shows whether the copy was up to date, so most changes take one trip to a shared
 * journal. Any other answer may rest on an old copy, and is given only after catching up. */
static ms_result attempt_until_current(ms_store *store, ms_item *item, int64_t now,
                                       ms_attempt_at_change *attempt, void *context) {
    if (!store->journal)
        return item->cached ? attempt(context) : MS_NOT_FOUND;
    if (!item->cached)
        return MS_BUSY;
    bool is_current = !may_be_behind(store, item);
    for (int tries = 0; tries < MAX_LOST_RACES; tries++) {
        const uint32_t version = item->version;
        ms_result result = attempt(context);
        const bool is_final = item->version > version || result == MS_UNAVAILABLE ||
                              result == MS_NOT_FOUND || result == MS_DAMAGED;
        if (is_final || (is_current && result != MS_LOST_RACE))
            return result;
        result = catch_up(store, item, now);
        if (result != MS_OK)
            return result;
        is_current = true;
    }
    return MS_UNAVAILABLE;
}

ms_result ms_chain_change(ms_store *store, ms_item *item, ms_if_busy if_busy, int64_t now,
                          ms_attempt_at_change *attempt, void *context) {
    /* Without a journal nothing is loaded, so nobody keeps the lock for long. */
    if (!ms_item_begin_write(item, store->journal ? if_busy : MS_KEEP_WAITING))
        return MS_BUSY;
    const ms_result result = attempt_until_current(store, item, now, attempt, context);
    ms_item_end_write(item);
    return ms_store_count_error(store, result);
}

bool ms_chain_follow(ms_store *store, ms_item *item, int64_t now) {
    ms_item_begin_write(item, MS_KEEP_WAITING);
    if (item->loaded)
        ms_store_count_error(store, catch_up(store, item, now));
    const bool followed = !item->behind;
    ms_item_end_write(item);
    return followed;
}

/* After MS_UNAVAILABLE the chain may or may not be there, so its copy is checked before it is next
 * shown. */
ms_result ms_chain_remove(ms_store *store, const ms_chain *chain, int64_t now) {
    if (!store->journal)
        return ms_cache_drop_by_name(store->cache, chain, now) ? MS_OK : MS_NOT_FOUND;
    const ms_result result = store->journal->remove(store->journal, chain, now);
    ms_item *item = ms_cache_find(store->cache, chain, now);
    if (item && (result == MS_OK || result == MS_NOT_FOUND))
        ms_cache_drop(store->cache, item);
    if (item && result == MS_UNAVAILABLE) {
        ms_item_begin_write(item, MS_KEEP_WAITING);
        item->behind = true;
        ms_item_end_write(item);
    }
    ms_cache_release(store->cache, item);
    return ms_store_count_error(store, result);
}
