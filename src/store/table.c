/* The hash table that finds an entry by its id. */
#include "store/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ROUND = 256
};

bool ms_table_init(ms_table *table) {
    *table = (ms_table){
        .buckets = calloc(2 * (size_t)FIRST_ROUND, sizeof(ms_entry *)),
        .round = FIRST_ROUND,
        .bucket_count = FIRST_ROUND,
    };
    return table->buckets != NULL;
}

void ms_table_close(ms_table *table) {
    free(table->buckets);
}

static ms_entry **bucket_of(const ms_table *table, const ms_id *id) {
    size_t hash;
    memcpy(&hash, id->bytes, sizeof hash);
    const size_t index = hash & (2 * table->round - 1);
    return &table->buckets[index < table->bucket_count ? index : index - table->round];
}

static void link_entry(ms_table *table, ms_entry *entry) {
    ms_entry **bucket = bucket_of(table, &entry->id);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static void split_bucket(ms_table *table) {
    const size_t source = table->bucket_count - table->round;
    if (source + 1 == table->round) {
        ms_entry **buckets = realloc(table->buckets, 4 * table->round * sizeof(ms_entry *));
        if (!buckets)
            return;
        table->buckets = buckets;
        table->round *= 2;
    }

    ms_entry *entry = table->buckets[source];
    table->buckets[source] = NULL;
    table->buckets[table->bucket_count++] = NULL;
    while (entry) {
        ms_entry *next = entry->next_in_bucket;
        link_entry(table, entry);
        entry = next;
    }
}

ms_entry *ms_table_find(const ms_table *table, const ms_id *id) {
    ms_entry *entry = *bucket_of(table, id);
    while (entry && memcmp(&entry->id, id, sizeof *id) != 0)
        entry = entry->next_in_bucket;
    return entry;
}

void ms_table_insert(ms_table *table, ms_entry *entry) {
    if (++table->entry_count > table->bucket_count)
        split_bucket(table);
    link_entry(table, entry);
}

void ms_table_remove(ms_table *table, ms_entry *entry) {
    ms_entry **link = bucket_of(table, &entry->id);
    while (*link != entry)
        link = &(*link)->next_in_bucket;
    *link = entry->next_in_bucket;
    table->entry_count--;
}
