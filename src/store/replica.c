/* Writes a game's moves to the journal, and reads back those that the copy in memory lacks. */
#include "store/replica.h"

#include <stdlib.h>

#include "store/record.h"

/* With no `from`, the record creates the game. */
static ms_result write_record(ms_journal *journal, ms_entry *entry, const ms_journal_position *from,
                              int64_t at) {
    ms_journal_record record;
    uint8_t *bytes = ms_record_encode(entry->game, entry->deal, from, at, &record);
    if (!bytes)
        return MS_NO_MEMORY;
    const ms_chain chain = {MS_CHAIN_GAME, entry->link.id};
    const ms_result result = from ? journal->append(journal, &chain, *from, &record, at)
                                  : journal->create(journal, &chain, &record, at);
    if (result == MS_OK)
        entry->check = record.end.check;
    free(bytes);
    return result;
}

ms_result ms_replica_create(ms_journal *journal, ms_entry *entry) {
    return write_record(journal, entry, NULL, ms_game_created_at(entry->game));
}

ms_result ms_replica_append(ms_journal *journal, ms_entry *entry, int64_t now) {
    return write_record(journal, entry, &(ms_journal_position){entry->version, entry->check}, now);
}

typedef struct {
    ms_residents *residents;
    ms_entry *entry;
    int64_t now;
    int64_t last_record_at; /* Negative until one is applied. */
} reading;

/* One record on its way into an entry. The last two change only once it is applied. */
typedef struct {
    ms_entry *entry;
    const uint8_t *bytes;
    size_t size;
    uint32_t check;
    int64_t at;
} arrival;

/* With no `game`, the record is the first, and creates the entry's. */
static ms_result play_record(void *context, ms_game *game) {
    arrival *record = context;
    ms_entry *entry = record->entry;
    const ms_result result = ms_record_apply(record->bytes, record->size, &game, &entry->deal,
                                             &record->check, &record->at);
    if (!entry->game)
        entry->game = game;
    return result;
}

/* A game that is still loading has no readers, so its long moves need no copy. */
static ms_result load_record(arrival *record) {
    ms_entry_lock(record->entry);
    const ms_result result = play_record(record, record->entry->game);
    ms_entry_unlock(record->entry);
    return result;
}

static ms_result apply_record(void *context, const uint8_t *bytes, size_t size) {
    reading *read = context;
    ms_entry *entry = read->entry;
    arrival record = {entry, bytes, size, entry->check, 0};
    const ms_result result =
        entry->loaded ? ms_entry_apply(entry, play_record, &record) : load_record(&record);
    if (result != MS_OK)
        return result;

    if (!ms_residents_charge(read->residents, entry, 0, read->now)) {
        ms_entry_roll_back(entry);
        return MS_FULL;
    }
    entry->check = record.check;
    read->last_record_at = record.at;
    ms_entry_publish(entry);
    return MS_OK;
}

ms_result ms_replica_catch_up(ms_journal *journal, ms_residents *residents, ms_entry *entry,
                              int64_t now) {
    reading read = {residents, entry, now, -1};
    ms_journal_position end = {0};
    const uint32_t from = entry->loaded ? entry->version + 1 : 0;
    const ms_chain chain = {MS_CHAIN_GAME, entry->link.id};
    ms_result result = journal->read(journal, &chain, from, now, apply_record, &read, &end);
    if (result == MS_OK &&
        (!entry->game || end.version != entry->version || end.check != entry->check))
        result = MS_DAMAGED;

    if (result == MS_OK)
        entry->loaded = true;
    if (!entry->loaded || result == MS_NOT_FOUND || result == MS_DAMAGED)
        ms_residents_drop(residents, entry);
    else if (read.last_record_at >= 0)
        ms_residents_touch(residents, entry, ms_game_summary(entry->game, entry->version).status,
                           read.last_record_at);
    return result;
}

/* Any result but MS_OK ends the read, so only the first record is looked at. */
static ms_result judge_first_record(void *context, const uint8_t *bytes, size_t size) {
    (void)context;
    return ms_record_is_dealt(bytes, size) ? MS_DEALT : MS_EXISTS;
}

ms_result ms_replica_remove(ms_journal *journal, const ms_id *id, int64_t now) {
    const ms_chain chain = {MS_CHAIN_GAME, *id};
    ms_journal_position end;
    const ms_result found = journal->read(journal, &chain, 0, now, judge_first_record, NULL, &end);
    if (found == MS_DEALT || found == MS_UNAVAILABLE || found == MS_NO_MEMORY)
        return found;
    return journal->remove(journal, &chain, now);
}
