/* The open file with its tables: its transactions, flushes and checkpoints, and whether it may be
 * written to. Any failure of the disk starts an *outage*, in which reads go on and nothing is
 * written. The outage ends once the log has been copied into the file, and a flush has worked.
 *
 * One thread uses it at a time. */
#ifndef JOURNAL_SQLITE_DATABASE_H
#define JOURNAL_SQLITE_DATABASE_H

#include "journal/outage.h"
#include "journal/sqlite/space.h"
#include "journal/sqlite/tables.h"

/* Start it as all zeros. */
typedef struct {
    ms_file file;
    ms_tables tables;
    ms_space space;
    _Atomic int64_t game_count; /* As last committed. Any thread may read it. */

    ms_outage outage;
    bool failing; /* Nothing has been flushed since the last failure. */
    bool damaged; /* Writes stop for good, since they could spread the damage. */
    bool moved;   /* The file has left its path. Writes stop, since a restart would lose them. */
    int64_t next_refusal_log_us;

    int log_pages;
    int unflushed_pages;    /* Those of the log that may not be on the disk yet. */
    bool log_has_deletions; /* The log may hold the bytes of chains that have been deleted. */
} ms_database;

enum {
    MS_DATABASE_CAUSE_SIZE = 64
};

/* Returns NULL, or why the file cannot be used, which may be written in `buffer`. Whatever the
 * result, the caller closes the database. */
const char *ms_database_open(ms_database *database, const char *path,
                             const ms_journal_config *config, char buffer[MS_DATABASE_CAUSE_SIZE]);

/* Flushes all that has been committed, for the last time. False where that failed. */
bool ms_database_finish(ms_database *database);

void ms_database_close(ms_database *database);

/* Begins a transaction. After MS_OK, and only then, the caller must call ms_database_commit. */
ms_result ms_database_begin(ms_database *database);

/* Commits the transaction, or undoes all of it and returns why. */
ms_result ms_database_commit(ms_database *database);

/* To be called after statements outside a transaction. Returns their failure, or MS_OK. */
ms_result ms_database_take_error(ms_database *database);

/* Takes the space for a record that is about to be added. False where there is none. */
bool ms_database_admit(ms_database *database, ms_space_purpose purpose, size_t size);

/* True where cutting unused pages off the file would give the disk some space back. */
bool ms_database_should_shrink(ms_database *database);

/* To be called after each transaction. Flushes the log or makes a checkpoint, if one is due. */
void ms_database_tend_log(ms_database *database);

/* To be called once a second, which bounds what a power cut can lose. */
void ms_database_flush(ms_database *database);

/* MS_OK where writes work now. It tries to end an outage. */
ms_result ms_database_check(ms_database *database);

#endif
