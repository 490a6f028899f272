/* The SQL tables, and every statement that is run on them. A game is the rows of `records` that
 * have its id. The last of those rows gives the game's position and its age, so a move inserts one
 * row and changes no other. The table `games` serves only expiry: for each game it holds a time no
 * later than the last move, and the game is looked at when that time is old enough.
 *
 * One thread uses the tables at a time. A game is live if its last record was written after
 * `cutoff`. Each call is one transaction. After MS_UNAVAILABLE, ms_tables_error returns SQLite's
 * code for the failure. */
#ifndef JOURNAL_SQLITE_TABLES_H
#define JOURNAL_SQLITE_TABLES_H

#include <sqlite3.h>

#include "minesweeper/journal.h"

/* The format of the tables, whatever the records in them hold. Raise it only for a change that an
 * older server would get wrong, and then convert the files of earlier formats as they open. */
enum {
    MS_TABLES_FORMAT = 1
};

extern const char ms_tables_schema[];

typedef struct ms_tables ms_tables;

/* Returns SQLite's code. */
int ms_tables_open(sqlite3 *db, ms_tables **tables);
void ms_tables_close(ms_tables *tables);
int ms_tables_error(const ms_tables *tables);

/* Counts every game that still has a row. Any thread may call it. */
int64_t ms_tables_game_count(const ms_tables *tables);

ms_result ms_tables_create(ms_tables *tables, const ms_id *id, const ms_journal_record *record,
                           int64_t now);

ms_result ms_tables_append(ms_tables *tables, const ms_id *id, ms_journal_position expected,
                           const ms_journal_record *record, int64_t now, int64_t cutoff);

/* Deleted pages are overwritten, so deleting writes about as much as it deletes. Each of these two
 * stops with the record that takes it past `step` bytes. */

/* Removes a game. It is gone at once, though a long game leaves some rows for ms_tables_expire to
 * delete. */
ms_result ms_tables_remove(ms_tables *tables, const ms_id *id, int64_t cutoff, int64_t step);

/* Deletes some expired rows. Returns MS_NOT_FOUND if there are none. */
ms_result ms_tables_expire(ms_tables *tables, int64_t cutoff, int64_t step);

enum {
    MS_SLICE_RECORDS = 256,
    MS_SLICE_BYTES = 128 * 1024, /* A slice ends with the record that takes it past this. */
};

/* A slice is a run of one game's records. They are copies, so they can be visited with no lock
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
ms_result ms_tables_read(ms_tables *tables, const ms_id *id, uint32_t from, int64_t cutoff,
                         ms_slice *slice);

void ms_slice_clear(ms_slice *slice);

#endif
