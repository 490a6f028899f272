/* The SQLite file: claims it for one server, decides whether it may be used, and writes it to the
 * disk. SQLite appends each commit to the *log*, the -wal file beside it. A *checkpoint* copies the
 * log into the file, and then the log starts again. A *flush* waits until what has been written is
 * on the disk, so that a power cut cannot lose it.
 *
 * A function that returns text returns why the file cannot be used, or NULL. The others leave their
 * errors in `sql`. */
#ifndef JOURNAL_SQLITE_FILE_H
#define JOURNAL_SQLITE_FILE_H

#include <limits.h>

#include "journal/sqlite/sql.h"

typedef struct {
    ms_sql sql;
    int descriptor; /* Its lock keeps other servers off the file. */
    char path[PATH_MAX];
} ms_file;

/* The bytes that the file and SQLite's two files beside it take on the disk. */
typedef struct {
    int64_t file;
    int64_t log;
    int64_t log_index;
    int64_t disk_free;
} ms_file_sizes;

/* Creates the file if it is missing, locks it, and checks that it is no other program's. Whatever
 * the result, the caller closes `file`. */
const char *ms_file_claim(ms_file *file, const char *path);

/* Opens a claimed file in SQLite, and checks all of it. Nothing is written. */
const char *ms_file_inspect(ms_file *file);

/* Gives an inspected file its first tables, if it holds nothing yet. */
void ms_file_initialise(ms_file *file);

/* Makes the file private, and turns the log on. From here on it counts as this server's. */
void ms_file_adopt(ms_file *file);

/* Takes the error in `sql`, as a reason for not starting. */
const char *ms_file_take_refusal(ms_file *file);

void ms_file_close(ms_file *file);

ms_file_sizes ms_file_measure(const ms_file *file);

/* True where the path no longer leads to the open file, so a restart would not find it. */
bool ms_file_has_moved(const ms_file *file);

/* Flushes the log. That takes a write, so it also shows whether writes work. */
void ms_file_flush(ms_file *file);

/* Makes a checkpoint in one of SQLite's modes. Returns true if the file now has every commit, and
 * has been flushed. Another program that is reading can prevent that, which is no error. */
bool ms_file_checkpoint(ms_file *file, int mode);

#endif
