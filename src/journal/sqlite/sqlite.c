/* The journal that keeps games in an SQLite file. It has one connection, under one lock, since
 * SQLite allows one writer at a time and the store answers most reads from memory. The lock is
 * released before any record is visited. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "journal/kinds.h"
#include "journal/outage.h"
#include "journal/sqlite/file.h"
#include "journal/sqlite/tables.h"
#include "minesweeper/system.h"

enum {
    BUSY_PATIENCE_MS = 1000,
    TIDY_US = 400000,
    TIDY_PAUSE_NS = 1000000,
};

static const char SUBJECT[] = "the SQLite store";

typedef struct {
    ms_journal journal;
    int64_t ttl_ms;
    ms_outage outage;

    pthread_mutex_t lock; /* Guards the members below. */
    ms_sqlite_file file;
    ms_tables *tables;
    bool failing;  /* No write has worked since the last failure. */
    bool damaged;  /* The file is damaged. Writes stop, since they could spread the damage. */
    bool moved;    /* The file has left its path. Writes stop, since a restart would lose them. */
    bool unsynced; /* Some commits may not have reached the disk yet. */
    bool wal_has_waste; /* The WAL holds deleted games, or takes up room on a full disk. */
} sqlite_journal;

static sqlite_journal *lock(ms_journal *journal) {
    sqlite_journal *self = (sqlite_journal *)journal;
    pthread_mutex_lock(&self->lock);
    return self;
}

static ms_result unlock(sqlite_journal *self, ms_result result) {
    pthread_mutex_unlock(&self->lock);
    return result;
}

static int64_t cutoff(const sqlite_journal *self, int64_t now) {
    return now > self->ttl_ms ? now - self->ttl_ms : 0;
}

static bool may_write(const sqlite_journal *self) {
    return !self->damaged && !self->moved;
}

static void set_failing(sqlite_journal *self, bool failing) {
    /* Only the first request waits for another program's lock, so that no queue builds up. */
    if (failing != self->failing)
        sqlite3_busy_timeout(self->file.db, failing ? 0 : BUSY_PATIENCE_MS);
    self->failing = failing;
}

static void note_error(sqlite_journal *self, int code) {
    set_failing(self, true);
    const char *cause = sqlite3_errstr(code);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        self->damaged = true;
        cause = "its file is damaged; stop the server and restore a backup";
    } else if (code == SQLITE_FULL || code == SQLITE_IOERR) {
        self->wal_has_waste = true;
        cause = "the disk is full or failing";
    } else if (code == SQLITE_BUSY) {
        cause = "another program is writing to its file";
    }
    ms_outage_note_failure(&self->outage, SUBJECT, cause);
}

static ms_result after_read(sqlite_journal *self, ms_result result) {
    if (result == MS_UNAVAILABLE)
        note_error(self, ms_tables_error(self->tables));
    return result;
}

static ms_result after_write(sqlite_journal *self, ms_result result) {
    if (result == MS_OK) {
        set_failing(self, false);
        self->unsynced = true;
    }
    return after_read(self, result);
}

static ms_result after_delete(sqlite_journal *self, ms_result result) {
    self->wal_has_waste |= result == MS_OK;
    return after_write(self, result);
}

static ms_result create_game(ms_journal *journal, const ms_id *id, const ms_journal_record *record,
                             int64_t now) {
    sqlite_journal *self = lock(journal);
    if (!may_write(self))
        return unlock(self, MS_UNAVAILABLE);
    return unlock(self, after_write(self, ms_tables_create(self->tables, id, record, now)));
}

static ms_result append_record(ms_journal *journal, const ms_id *id, ms_journal_position expected,
                               const ms_journal_record *record, int64_t now) {
    sqlite_journal *self = lock(journal);
    if (!may_write(self))
        return unlock(self, MS_UNAVAILABLE);
    const ms_result result =
        ms_tables_append(self->tables, id, expected, record, now, cutoff(self, now));
    return unlock(self, after_write(self, result));
}

static ms_result remove_game(ms_journal *journal, const ms_id *id) {
    sqlite_journal *self = lock(journal);
    if (!may_write(self))
        return unlock(self, MS_UNAVAILABLE);
    const ms_result result = ms_tables_remove(self->tables, id, cutoff(self, ms_system_wall_ms()));
    return unlock(self, after_delete(self, result));
}

static ms_result read_records(ms_journal *journal, const ms_id *id, uint32_t from, int64_t now,
                              ms_journal_visitor *visit, void *context, ms_journal_position *end) {
    for (;;) {
        ms_slice slice;
        sqlite_journal *self = lock(journal);
        ms_result result = ms_tables_read(self->tables, id, from, cutoff(self, now), &slice);
        result = unlock(self, after_read(self, result));
        for (size_t i = 0; result == MS_OK && i < slice.count; i++)
            result = visit(context, slice.bytes[i], slice.sizes[i]);
        ms_slice_clear(&slice);
        if (result != MS_OK)
            return result;
        *end = slice.end;
        if (!slice.more)
            return MS_OK;
        from = slice.end.version + 1;
    }
}

static ms_result check_health(ms_journal *journal) {
    sqlite_journal *self = lock(journal);
    self->moved = ms_sqlite_file_has_moved(&self->file);
    if (self->moved)
        ms_outage_note_failure(&self->outage, SUBJECT, "its file was deleted, moved or replaced");
    if (!may_write(self))
        return unlock(self, MS_UNAVAILABLE);
    const int code = self->failing ? ms_sqlite_file_probe(&self->file) : SQLITE_OK;
    if (code != SQLITE_OK) {
        note_error(self, code);
        return unlock(self, MS_UNAVAILABLE);
    }
    set_failing(self, false);
    ms_outage_note_success(&self->outage, SUBJECT);
    return unlock(self, MS_OK);
}

/* Deletes some expired rows or, once none is left, shrinks the file a little. Returns false when
 * there is nothing more to do. */
static bool tidy_one_step(ms_journal *journal, int64_t now) {
    sqlite_journal *self = lock(journal);
    ms_result result = MS_UNAVAILABLE;
    if (may_write(self))
        result = after_delete(self, ms_tables_expire(self->tables, cutoff(self, now)));
    if (result == MS_NOT_FOUND && ms_sqlite_file_shrink(&self->file))
        result = after_delete(self, MS_OK);
    return unlock(self, result) == MS_OK;
}

static void empty_wal(sqlite_journal *self) {
    sqlite3 *db = self->file.db;
    sqlite3_busy_timeout(db, 0); /* A backup in progress is not waited for. */
    if (sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) == SQLITE_OK)
        self->wal_has_waste = false;
    sqlite3_busy_timeout(db, self->failing ? 0 : BUSY_PATIENCE_MS);
}

/* Flushes recent commits to the disk, which bounds what a power cut can lose. It waits for the disk
 * without the lock. Emptying the WAL does need the lock, so that is put off until a second has
 * passed with no writes. */
static void flush(ms_journal *journal) {
    sqlite_journal *self = lock(journal);
    const bool unsynced = self->unsynced;
    self->unsynced = false;
    if (!unsynced && self->wal_has_waste && may_write(self))
        empty_wal(self);
    (void)unlock(self, MS_OK);
    if (unsynced)
        ms_sqlite_file_sync(&self->file);
}

static void tidy(ms_journal *journal, int64_t now) {
    (void)check_health(journal);
    const int64_t deadline = ms_system_steady_us() + TIDY_US;
    /* The pause after each step lets waiting moves take the lock. */
    while (tidy_one_step(journal, now) && ms_system_steady_us() < deadline)
        nanosleep(&(struct timespec){.tv_nsec = TIDY_PAUSE_NS}, NULL);
    flush(journal);
}

static void close_journal(ms_journal *journal) {
    sqlite_journal *self = (sqlite_journal *)journal;
    if (self->tables)
        ms_tables_close(self->tables);
    if (self->damaged)
        sqlite3_db_config(self->file.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    ms_sqlite_file_close(&self->file);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* Returns NULL, or why the file cannot be used. */
static const char *start(sqlite_journal *self, const char *path) {
    const ms_sqlite_schema schema = {.format = MS_TABLES_FORMAT, .sql = ms_tables_schema};
    const char *cause = ms_sqlite_file_open(&self->file, path, &schema);
    if (cause)
        return cause;
    const int code = ms_tables_open(self->file.db, &self->tables);
    if (code != SQLITE_OK)
        return code == SQLITE_ERROR ? "its tables are damaged" : sqlite3_errstr(code);
    cause = ms_sqlite_file_adopt(&self->file);
    sqlite3_busy_timeout(self->file.db, BUSY_PATIENCE_MS);
    return cause;
}

ms_journal *ms_sqlite_open(const char *path, const ms_journal_config *config, char *error,
                           size_t error_size) {
    if (strncmp(path, "//", 2) == 0)
        path += 2; /* The address was written as a URL, sqlite://PATH. */
    if (!*path || strcmp(path, ":memory:") == 0) {
        (void)snprintf(error, error_size, "the SQLite store needs a file, as in sqlite:games.db");
        return NULL;
    }
    sqlite_journal *self = malloc(sizeof *self);
    if (!self) {
        (void)snprintf(error, error_size, "out of memory");
        return NULL;
    }
    *self = (sqlite_journal){
        .journal = {.create = create_game,
                    .append = append_record,
                    .read = read_records,
                    .remove = remove_game,
                    .tidy = tidy,
                    .check = check_health,
                    .close = close_journal},
        .ttl_ms = config->ttl_ms,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    const char *cause = start(self, path);
    if (cause) {
        (void)snprintf(error, error_size, "cannot keep games in %s: %s", path, cause);
        close_journal(&self->journal);
        return NULL;
    }
    return &self->journal;
}
