/* Runs statements on a connection, and keeps the first error. After an error every call does
 * nothing and finds no rows, so a caller can run a series of statements and check once, at the end.
 *
 * One thread uses a connection at a time. */
#ifndef JOURNAL_SQLITE_SQL_H
#define JOURNAL_SQLITE_SQL_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    sqlite3 *db;
    int error; /* SQLite's code, or SQLITE_OK. */
} ms_sql;

/* Keeps `code`, unless there is an error already. */
void ms_sql_note(ms_sql *sql, int code);

/* Returns the error and clears it, so that statements run again. */
int ms_sql_take_error(ms_sql *sql);

/* Runs statements that give no rows. Their text is formatted as by printf. */
void ms_sql_execute(ms_sql *sql, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Runs a query that gives one number. Returns 0 after an error. */
int64_t ms_sql_number(ms_sql *sql, const char *text);

/* Returns NULL after an error, which the calls below accept. The caller finalizes the statement. */
sqlite3_stmt *ms_sql_prepare(ms_sql *sql, const char *text);

/* Moves to the statement's next row, and returns false if there is none. */
bool ms_sql_next_row(ms_sql *sql, sqlite3_stmt *statement);

/* Ends a run of a statement, so that it holds no lock and can run again. */
void ms_sql_reset(ms_sql *sql, sqlite3_stmt *statement);

/* Runs a prepared statement that gives no rows. */
void ms_sql_run(ms_sql *sql, sqlite3_stmt *statement);

#endif
