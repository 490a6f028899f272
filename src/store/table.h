/* Entries by id, with linear hashing: each insertion splits at most one bucket, so the table grows
 * without the pause of a rehash. Ids are random, and serve as their own hash. It has no lock.
 *
 *     0          count - round        round        count
 *     |  split already  |  still to split  |  their halves  | */
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "store/entry.h"

typedef struct {
    ms_entry **buckets; /* Room for 2 * round. */
    size_t round;       /* The largest power of two that is at most `bucket_count`. */
    size_t bucket_count;
    size_t entry_count;
} ms_table;

/* False for lack of memory. */
bool ms_table_init(ms_table *table);
void ms_table_close(ms_table *table);

ms_entry *ms_table_find(const ms_table *table, const ms_id *id);

/* Cannot fail: without memory to grow, the chains get longer. */
void ms_table_insert(ms_table *table, ms_entry *entry);
void ms_table_remove(ms_table *table, ms_entry *entry);

#endif
