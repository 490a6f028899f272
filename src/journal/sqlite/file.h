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
#include <stdint.h>

enum {
    MS_SQLITE_PATH_SIZE = PATH_MAX + sizeof "-rescue"
};

/* The tables that a file should hold. */
typedef struct {
    int format;      /* Kept as the file's user_version. A file with a higher one is refused. */
    const char *sql; /* Creates the tables in a new file. */
} ms_sqlite_schema;

typedef struct {
    sqlite3 *db;
    int claim; /* The descriptor whose lock keeps other servers off the file. */
    int wal;   /* The WAL's descriptor, once the file is adopted. */
    int64_t page_size;
    char path[PATH_MAX];
} ms_sqlite_file;

typedef struct {
    int64_t all;   /* With those that are only in the WAL so far. */
    int64_t spare; /* Those among them that hold nothing, and will be used again. */
} ms_sqlite_pages;

/* Claims and inspects the file. In one that holds nothing yet, it creates `schema`. Returns NULL,
 * or why the file cannot be used. The caller closes `file` in both cases. */
const char *ms_sqlite_file_open(ms_sqlite_file *file, const char *path,
                                const ms_sqlite_schema *schema);

/* Makes an open file private and ready for writing. Returns NULL, or why it cannot. */
const char *ms_sqlite_file_adopt(ms_sqlite_file *file);

/* Says why a file cannot be used, from the code that SQLite gave while it was being opened. */
const char *ms_sqlite_file_explain(int code);

/* An adopted file's WAL is left as it is, so that it keeps its room on the disk. */
void ms_sqlite_file_close(ms_sqlite_file *file);

/* Writes the path of a file that stands beside this one, and returns it. */
const char *ms_sqlite_file_companion(const ms_sqlite_file *file, const char *suffix,
                                     char path[MS_SQLITE_PATH_SIZE]);

/* False where the file cannot be read. */
bool ms_sqlite_file_count_pages(const ms_sqlite_file *file, ms_sqlite_pages *pages);

/* True where the path no longer leads to the open file, so a restart would not find it. */
bool ms_sqlite_file_has_moved(const ms_sqlite_file *file);

/* Writes a page without changing it, to learn whether writes work. Returns SQLite's code. */
int ms_sqlite_file_probe(ms_sqlite_file *file);

/* Hands about `bytes` of free pages back to the system. False where too few are free to bother. */
bool ms_sqlite_file_shrink(ms_sqlite_file *file, int64_t bytes);

/* Waits until every commit so far is on the disk. May run beside any other call. */
void ms_sqlite_file_sync(const ms_sqlite_file *file);

#endif
