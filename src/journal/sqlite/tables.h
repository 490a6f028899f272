/* The tables and every statement on them. A game is the rows of `records` that have its id, and
 * the last of them gives its position and its age, so a move inserts one row and changes no other.
 * `games` only says when each game is next worth a look for expiry.
 *
 * One thread uses it at a time. A game is live where its last record was written after `cutoff`.
 * Each call is one transaction, and after MS_UNAVAILABLE `ms_tables_error` has SQLite's code. */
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

ms_result ms_tables_create(ms_tables *tables, const ms_id *id, const ms_journal_record *record,
                           int64_t now);

ms_result ms_tables_append(ms_tables *tables, const ms_id *id, ms_journal_position expected,
                           const ms_journal_record *record, int64_t now, int64_t cutoff);

/* A long game is gone at once, but leaves some of its rows for ms_tables_expire. */
ms_result ms_tables_remove(ms_tables *tables, const ms_id *id, int64_t cutoff);

/* Deletes a few milliseconds' worth of expired rows. MS_NOT_FOUND once none is left. */
ms_result ms_tables_expire(ms_tables *tables, int64_t cutoff);

enum {
    MS_SLICE_RECORDS = 256,
    MS_SLICE_BYTES = 128 * 1024, /* A slice ends with the record that takes it past this. */
};

/* Copies of some records, which can be visited with no lock held. */
typedef struct {
    size_t count;
    uint8_t *bytes[MS_SLICE_RECORDS];
    size_t sizes[MS_SLICE_RECORDS];
    ms_journal_position end; /* After the last of them or, with none, the chain's own. */
    bool more;
} ms_slice;

/* Copies the first records that end at version `from` or later. Clear `slice` after any result. */
ms_result ms_tables_read(ms_tables *tables, const ms_id *id, uint32_t from, int64_t cutoff,
                         ms_slice *slice);

void ms_slice_clear(ms_slice *slice);

#endif
