/* The writer is the one thread that uses the database. Other threads queue *tasks* for it, and
 * sleep until theirs is done. Each transaction commits all the changes that are waiting, so the
 * busier the server is, the less each one costs. A caller's priority holds up no other caller,
 * since no caller ever holds a lock of SQLite's. */
#ifndef JOURNAL_SQLITE_WRITER_H
#define JOURNAL_SQLITE_WRITER_H

#include "journal/sqlite/database.h"

typedef enum {
    MS_TASK_ADDS,    /* Adds one record, in a transaction that it shares. */
    MS_TASK_DELETES, /* Deletes up to a step, which is enough for a transaction of its own. */
    MS_TASK_ALONE,   /* Runs outside any transaction, so it sees only what has been committed. */
} ms_task_kind;

/* Does a task's work, on the writer. One that changes the tables must change nothing unless it
 * returns MS_OK. An error of SQLite's overrides the result, for each task of the transaction. */
typedef ms_result ms_task_function(ms_database *database, void *context);

typedef struct {
    ms_task_kind kind;
    size_t record_size; /* For MS_TASK_ADDS. */
    ms_task_function *run;
    void *context;
} ms_task;

typedef struct ms_writer ms_writer;

/* The database is the writer's until it stops. Returns NULL if the thread cannot be started. */
ms_writer *ms_writer_start(ms_database *database);

/* Waits until the task has run, and its changes are committed. Its share of the writer's CPU counts
 * as the caller's, so that the client pays for it. Any thread may call this. */
ms_result ms_writer_run(ms_writer *writer, ms_task task);

/* No call of ms_writer_run is under way. */
void ms_writer_stop(ms_writer *writer);

#endif
