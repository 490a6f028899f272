/* The hash table that finds a game or a challenge by its id. */
#include "store/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ROUND = 256
};

bool ms_id_table_init(ms_id_table *table) {
    *table = (ms_id_table){
        .buckets = calloc(2 * (size_t)FIRST_ROUND, sizeof(ms_link *)),
        .round = FIRST_ROUND,
        .bucket_count = FIRST_ROUND,
    };
    return table->buckets != NULL;
}

void ms_id_table_close(ms_id_table *table) {
    free(table->buckets);
}

static ms_link **bucket_of(const ms_id_table *table, const ms_id *id) {
    size_t hash;
    memcpy(&hash, id->bytes, sizeof hash);
    const size_t index = hash & (2 * table->round - 1);
    return &table->buckets[index < table->bucket_count ? index : index - table->round];
}

static void add_to_bucket(ms_id_table *table, ms_link *link) {
    ms_link **bucket = bucket_of(table, &link->chain.id);
    link->next_in_bucket = *bucket;
    *bucket = link;
}

static void split_bucket(ms_id_table *table) {
    const size_t source = table->bucket_count - table->round;
    if (source + 1 == table->round) {
        ms_link **buckets = realloc(table->buckets, 4 * table->round * sizeof(ms_link *));
        if (!buckets)
            return;
        table->buckets = buckets;
        table->round *= 2;
    }

    ms_link *link = table->buckets[source];
    table->buckets[source] = NULL;
    table->buckets[table->bucket_count++] = NULL;
    while (link) {
        ms_link *next = link->next_in_bucket;
        add_to_bucket(table, link);
        link = next;
    }
}

ms_link *ms_id_table_find(const ms_id_table *table, const ms_chain *chain) {
    ms_link *link = *bucket_of(table, &chain->id);
    while (link && (link->chain.kind != chain->kind ||
                    memcmp(&link->chain.id, &chain->id, sizeof chain->id) != 0))
        link = link->next_in_bucket;
    return link;
}

void ms_id_table_insert(ms_id_table *table, ms_link *link) {
    if (++table->link_count > table->bucket_count)
        split_bucket(table);
    add_to_bucket(table, link);
}

void ms_id_table_remove(ms_id_table *table, ms_link *link) {
    ms_link **place = bucket_of(table, &link->chain.id);
    while (*place != link)
        place = &(*place)->next_in_bucket;
    *place = link->next_in_bucket;
    table->link_count--;
}
