/* Reads and changes the tables that schema.h describes.
 *
 * One thread uses the tables at a time. Each call is one transaction. After MS_UNAVAILABLE,
 * ms_tables_error returns SQLite's code for the failure. */
#ifndef JOURNAL_SQLITE_TABLES_H
#define JOURNAL_SQLITE_TABLES_H

#include <sqlite3.h>

#include "minesweeper/journal.h"

typedef struct ms_tables ms_tables;

/* Returns SQLite's code. It writes nothing, so the file may still lack the additions. Until it has
 * them, no challenge is found and none can be created. Whatever the code, the caller closes
 * `*tables` if it was set. */
int ms_tables_open(sqlite3 *db, int64_t ttl_ms, ms_tables **tables);
void ms_tables_close(ms_tables *tables);
int ms_tables_error(const ms_tables *tables);

/* Counts every game that still has a row. Any thread may call it. */
int64_t ms_tables_game_count(const ms_tables *tables);

/* The most room that the rows of all challenges take in the file, in bytes. */
int64_t ms_tables_challenge_bytes(const ms_tables *tables);

/* False while the file has no key. Any thread may call it. */
bool ms_tables_key(ms_tables *tables, uint8_t key[MS_JOURNAL_KEY_BYTES]);

/* Gives a file that has no key a new one, and the tables that it lacks. */
ms_result ms_tables_complete(ms_tables *tables);

/* ms_tables_vacate has just found no row of this chain. */
ms_result ms_tables_create(ms_tables *tables, const ms_chain *chain,
                           const ms_journal_record *record, int64_t now);

ms_result ms_tables_append(ms_tables *tables, const ms_chain *chain, ms_journal_position expected,
                           const ms_journal_record *record, int64_t now);

/* Deleted pages are overwritten, so deleting writes about as much as it deletes. Each of these
 * three stops with the record that takes it past `step` bytes. */

/* Removes a chain. It is gone at once, though a long one leaves some rows for ms_tables_expire to
 * delete. */
ms_result ms_tables_remove(ms_tables *tables, const ms_chain *chain, int64_t now, int64_t step);

/* Deletes some of the rows that an earlier chain of this name has left. Returns MS_NOT_FOUND if
 * there are none, and MS_EXISTS if that chain has not expired. */
ms_result ms_tables_vacate(ms_tables *tables, const ms_chain *chain, int64_t now, int64_t step);

/* Deletes some expired rows. Returns MS_NOT_FOUND if there are none. */
ms_result ms_tables_expire(ms_tables *tables, int64_t now, int64_t step);

enum {
    MS_SLICE_RECORDS = 256,
    MS_SLICE_BYTES = 128 * 1024, /* A slice ends with the record that takes it past this. */
};

/* A slice is a run of one chain's records. They are copies, so they can be visited with no lock
 * held. */
typedef struct {
    size_t count;
    uint8_t *bytes[MS_SLICE_RECORDS];
    size_t sizes[MS_SLICE_RECORDS];
    /* The position after the last record here or, if there is none, at the end of the chain. */
    ms_journal_position end;
    bool more; /* More records follow these. */
} ms_slice;

/* Copies the first records that end at version `from` or later. Whatever the result, the caller
 * must call ms_slice_clear. */
ms_result ms_tables_read(ms_tables *tables, const ms_chain *chain, uint32_t from, int64_t now,
                         ms_slice *slice);

void ms_slice_clear(ms_slice *slice);

#endif
