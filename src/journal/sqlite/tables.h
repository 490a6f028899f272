/* Reads and changes the tables that schema.h describes. Changes are made within a transaction.
 * SQLite's errors are left in `sql`, and after one the results of these calls mean nothing. */
#ifndef JOURNAL_SQLITE_TABLES_H
#define JOURNAL_SQLITE_TABLES_H

#include "journal/sqlite/schema.h"
#include "journal/sqlite/sql.h"

typedef struct {
    int64_t games;           /* Every game that still has a row. */
    int64_t challenge_bytes; /* The most that the rows of challenges and their games take. */
} ms_tables_totals;

typedef struct {
    ms_sql *sql;
    int64_t ttl_ms;
    int64_t last_write_at;             /* Of a game, as the file was opened. */
    uint8_t key[MS_JOURNAL_KEY_BYTES]; /* It never changes, so any thread may read it. */
    ms_tables_totals totals;           /* With the changes of the transaction under way. */
    ms_tables_totals committed;
    sqlite3_stmt *begin, *commit, *rollback;
    sqlite3_stmt *statements[MS_CHAIN_KIND_COUNT][MS_SQL_COUNT];
    sqlite3_stmt *dealt_statements[MS_DEALT_SQL_COUNT];
} ms_tables;

/* Converts a file of an earlier format, and gives it a key if it has none. If it fails, the file is
 * unchanged. */
void ms_tables_open(ms_tables *tables, ms_sql *sql, int64_t ttl_ms);

/* Takes tables that are all zeros too. */
void ms_tables_close(ms_tables *tables);

void ms_tables_begin(ms_tables *tables);

/* Commits the transaction or, after an error, undoes all of it. */
void ms_tables_end(ms_tables *tables);

/* The last record of a chain. */
typedef struct {
    enum {
        MS_CHAIN_ABSENT,
        MS_CHAIN_EXPIRED, /* It has expired or was removed, and still has rows. */
        MS_CHAIN_LIVE,
    } state;
    ms_journal_position position;
    int64_t stamp;
    bool dealt; /* It is a game that lives as long as its challenge. */
} ms_chain_end;

ms_chain_end ms_tables_find(ms_tables *tables, const ms_chain *chain, int64_t now);

/* Adds a record after `end`, which is absent for a new chain. */
void ms_tables_add(ms_tables *tables, const ms_chain *chain, const ms_chain_end *end,
                   const ms_journal_record *record, int64_t now);

/* Deleted pages are overwritten, so deleting writes about as much as it deletes. ms_tables_erase
 * and ms_tables_expire therefore stop with the record that takes them past `step` bytes. */

/* Deletes a chain's records, oldest first, and before them a challenge's games. It returns what is
 * left of `step`. If some remain, the chain counts as expired from now on, so that a half-deleted
 * one is never read. */
int64_t ms_tables_erase(ms_tables *tables, const ms_chain *chain, int64_t step);

/* True where ms_tables_expire has work to do. */
bool ms_tables_may_expire(ms_tables *tables, int64_t now);

void ms_tables_expire(ms_tables *tables, int64_t now, int64_t step);

enum {
    MS_SLICE_RECORDS = 256,
    MS_SLICE_BYTES = 128 * 1024, /* A slice ends with the record that takes it past this. */
};

/* A slice is a run of one chain's records. They are copies, so another thread can visit them. */
typedef struct {
    size_t count;
    uint8_t *bytes[MS_SLICE_RECORDS];
    size_t sizes[MS_SLICE_RECORDS];
    /* The position after the last record here or, if there is none, at the end of the chain. */
    ms_journal_position end;
    bool more; /* More records follow these. */
} ms_slice;

/* Fills an empty slice with the first records that end at version `from` or later. Returns false
 * where the chain does not live. Whatever the result, the caller must call ms_slice_clear. */
bool ms_tables_read(ms_tables *tables, const ms_chain *chain, uint32_t from, int64_t now,
                    ms_slice *slice);

void ms_slice_clear(ms_slice *slice);

#endif
