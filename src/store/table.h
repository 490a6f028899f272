/* Games and challenges by their kind and id, with linear hashing: each insertion splits at most one
 * bucket, so the table grows without the pause of a rehash. Ids are random, and serve as their own
 * hash. It has no lock.
 *
 *     0          count - round        round        count
 *     |  split already  |  still to split  |  their halves  | */
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "minesweeper/journal.h"

/* What a table holds has one of these as its first member, so a pointer to either is one to both.
 */
typedef struct ms_link {
    ms_chain chain;
    struct ms_link *next_in_bucket;
} ms_link;

/* What a member costs beyond its own size: the allocator's header, and two slots of the table. */
enum {
    MS_LINK_OVERHEAD = 32
};

typedef struct {
    ms_link **buckets; /* Room for 2 * round. */
    size_t round;      /* The largest power of two that is at most `bucket_count`. */
    size_t bucket_count;
    size_t link_count;
} ms_id_table;

/* False for lack of memory. */
bool ms_id_table_init(ms_id_table *table);
void ms_id_table_close(ms_id_table *table);

ms_link *ms_id_table_find(const ms_id_table *table, const ms_chain *chain);

/* Cannot fail: without memory to grow, the chains get longer. */
void ms_id_table_insert(ms_id_table *table, ms_link *link);
void ms_id_table_remove(ms_id_table *table, ms_link *link);

#endif
