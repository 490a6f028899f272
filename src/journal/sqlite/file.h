/* Looks after the SQLite file: claims it for one server, decides whether it may be used, and keeps
 * it in order. SQLite writes each commit to the WAL (write-ahead log), a second file beside it, and
 * later copies the WAL into the file itself.
 *
 * One thread uses it at a time, except where a declaration says otherwise. */
#ifndef JOURNAL_SQLITE_FILE_H
#define JOURNAL_SQLITE_FILE_H

#include <limits.h>
#include <sqlite3.h>
#include <stdbool.h>

/* The tables that a file should hold. */
typedef struct {
    int format;      /* Kept as the file's user_version. A file with a higher one is refused. */
    const char *sql; /* Creates the tables in a new file. */
} ms_sqlite_schema;

typedef struct {
    sqlite3 *db;
    int claim; /* The descriptor whose lock keeps other servers off the file. */
    char path[PATH_MAX];
} ms_sqlite_file;

/* Claims and inspects the file. It writes only to a missing or empty file, in which it creates
 * `schema`. Returns NULL, or why the file cannot be used. The caller closes `file` in both
 * cases. */
const char *ms_sqlite_file_open(ms_sqlite_file *file, const char *path,
                                const ms_sqlite_schema *schema);

/* Makes an open file private and ready for writing. Returns NULL, or why it cannot. */
const char *ms_sqlite_file_adopt(ms_sqlite_file *file);

void ms_sqlite_file_close(ms_sqlite_file *file);

/* True where the path no longer leads to the open file, so a restart would not find it. */
bool ms_sqlite_file_has_moved(const ms_sqlite_file *file);

/* Writes a page without changing it, to learn whether writes work. Returns SQLite's code. */
int ms_sqlite_file_probe(ms_sqlite_file *file);

/* Hands a few free pages back to the system. False where too few are free to bother. */
bool ms_sqlite_file_shrink(ms_sqlite_file *file);

/* Waits until every commit so far is on the disk. May run beside any other call. */
void ms_sqlite_file_sync(const ms_sqlite_file *file);

#endif
