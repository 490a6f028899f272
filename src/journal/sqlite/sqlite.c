/* The journal that keeps chains in an SQLite file. It has one connection for them, under one lock,
 * since SQLite allows one writer at a time and the store answers most reads from memory. The lock
 * is released before any record is visited, and a thread of low priority never takes it: see
 * deputy.h. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "journal/kinds.h"
#include "journal/outage.h"
#include "journal/sqlite/deputy.h"
#include "journal/sqlite/file.h"
#include "journal/sqlite/room.h"
#include "journal/sqlite/schema.h"
#include "journal/sqlite/tables.h"
#include "minesweeper/system.h"

enum {
    BUSY_PATIENCE_MS = 1000,
    TIDY_US = 400000,
    TIDY_PAUSE_NS = 1000000,
    GIVE_WAY_NS = 100000,
    FULL_LOG_PAUSE_US = 60000000,
};

static const char SUBJECT[] = "the SQLite store";
static const char NO_THREAD[] = "this server has no memory for another thread";

typedef struct {
    ms_journal journal;
    ms_outage outage;
    ms_deputy *deputy;
    atomic_int callers; /* How many threads have the lock or are waiting for it. */

    pthread_mutex_t lock; /* Guards the members below. */
    ms_sqlite_file file;
    ms_tables *tables;
    ms_room room;
    int64_t next_full_log_us; /* No refusal for lack of room is logged before this time. */
    bool failing;             /* No write has worked since the last failure. */
    bool damaged;  /* The file is damaged. Writes stop, since they could spread the damage. */
    bool moved;    /* The file has left its path. Writes stop, since a restart would lose them. */
    bool unsynced; /* Some commits may not have reached the disk yet. */
    bool wal_has_waste; /* The WAL holds deleted chains. */
} sqlite_journal;

/* The arguments of a call, in a form that can be handed to the deputy. */
typedef struct call call;

/* The part of a call that is made under the lock. */
typedef ms_result action(sqlite_journal *self, const call *given);

struct call {
    action *change; /* What `commit_change` is to commit. */
    const ms_chain *chain;
    int64_t now;
    const ms_journal_record *record;
    ms_journal_position expected;
    uint32_t from;
    ms_slice *slice;
    bool *created;
};

typedef struct {
    sqlite_journal *self;
    action *act;
    const call *given;
    ms_result result;
} errand;

static void run_errand(void *context) {
    errand *task = context;
    pthread_mutex_lock(&task->self->lock);
    task->result = task->act(task->self, task->given);
    pthread_mutex_unlock(&task->self->lock);
}

static ms_result under_lock(ms_journal *journal, action *act, const call *given) {
    errand task = {.self = (sqlite_journal *)journal, .act = act, .given = given};
    task.self->callers++;
    ms_deputy_run(task.self->deputy, run_errand, &task);
    task.self->callers--;
    return task.result;
}

/* Comes between the steps of a long job. A mutex is not fair: without a pause, the job would have
 * it back before a waiting move had even woken. */
static void give_way(ms_journal *journal) {
    if (((sqlite_journal *)journal)->callers > 0)
        nanosleep(&(struct timespec){.tv_nsec = GIVE_WAY_NS}, NULL);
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

static bool is_disk_error(int code) {
    return code == SQLITE_FULL || code == SQLITE_IOERR;
}

static void note_error(sqlite_journal *self, int code) {
    set_failing(self, true);
    const char *cause = sqlite3_errstr(code);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        self->damaged = true;
        cause = "its file is damaged; stop the server and restore a backup";
    } else if (is_disk_error(code)) {
        cause = "the disk is full or failing";
    } else if (code == SQLITE_BUSY) {
        cause = "another program is writing to its file";
    }
    ms_outage_note_failure(&self->outage, SUBJECT, cause);
}

/* A backup in progress is not waited for. */
static bool empty_wal(sqlite_journal *self) {
    sqlite3_busy_timeout(self->file.db, 0);
    const bool emptied = ms_room_empty_wal(&self->room);
    sqlite3_busy_timeout(self->file.db, self->failing ? 0 : BUSY_PATIENCE_MS);
    self->wal_has_waste &= !emptied;
    return emptied;
}

static void note_commit(sqlite_journal *self) {
    set_failing(self, false);
    self->unsynced = true;
    ms_room_note_commit(&self->room);
}

/* Makes a change to the tables. One that the disk had no room for is tried again, from the start of
 * the WAL, where there is headroom. */
static ms_result commit_change(sqlite_journal *self, const call *given) {
    if (!may_write(self))
        return MS_UNAVAILABLE;
    ms_result result = given->change(self, given);
    if (result == MS_UNAVAILABLE && is_disk_error(ms_tables_error(self->tables)) && empty_wal(self))
        result = given->change(self, given);
    if (result == MS_OK)
        note_commit(self);
    if (result != MS_UNAVAILABLE)
        return result;
    note_error(self, ms_tables_error(self->tables));
    return ms_tables_error(self->tables) == SQLITE_FULL ? MS_DISK_FULL : result;
}

static void log_refusal(sqlite_journal *self, ms_chain_kind kind, ms_room_purpose purpose,
                        const char *cause) {
    static const char *const refused[MS_CHAIN_KIND_COUNT][2] = {
        [MS_CHAIN_GAME] = {[MS_ROOM_FOR_CHAIN] = "new games", [MS_ROOM_FOR_APPEND] = "moves"},
        [MS_CHAIN_CHALLENGE] = {[MS_ROOM_FOR_CHAIN] = "new challenges",
                                [MS_ROOM_FOR_APPEND] = "changes to challenges"},
    };
    const int64_t now_us = ms_system_steady_us();
    if (now_us < self->next_full_log_us)
        return;
    self->next_full_log_us = now_us + FULL_LOG_PAUSE_US;
    ms_system_log("%s is refusing %s, since %s", SUBJECT, refused[kind][purpose], cause);
}

static bool take_room(sqlite_journal *self, ms_room_purpose purpose, const call *given) {
    const ms_chain_kind kind = given->chain->kind;
    const size_t size = given->record->size;
    const char *cause = NULL;
    if (!ms_room_take(&self->room, purpose, size))
        cause = self->room.capacity == self->room.max_bytes ? "it is near --max-disk"
                                                            : "the disk is nearly full";
    else if (kind == MS_CHAIN_CHALLENGE &&
             !ms_room_allows_challenges(&self->room, purpose,
                                        ms_tables_challenge_bytes(self->tables) + (int64_t)size))
        cause = "challenges have used their share of its room";
    if (cause)
        log_refusal(self, kind, purpose, cause);
    return !cause;
}

/* Inserts the first record or, while an earlier chain of that name has rows, deletes some of them.
 */
static ms_result insert_chain(sqlite_journal *self, const call *given) {
    const ms_result result =
        ms_tables_vacate(self->tables, given->chain, given->now, self->room.step);
    self->wal_has_waste |= result == MS_OK;
    *given->created = result == MS_NOT_FOUND;
    if (result != MS_NOT_FOUND)
        return result;
    if (!take_room(self, MS_ROOM_FOR_CHAIN, given))
        return MS_DISK_FULL;
    return ms_tables_create(self->tables, given->chain, given->record, given->now);
}

static ms_result insert_record(sqlite_journal *self, const call *given) {
    if (!take_room(self, MS_ROOM_FOR_APPEND, given))
        return MS_DISK_FULL;
    return ms_tables_append(self->tables, given->chain, given->expected, given->record, given->now);
}

static ms_result insert_key(sqlite_journal *self, const call *given) {
    (void)given;
    if (!ms_room_take(&self->room, MS_ROOM_FOR_APPEND, MS_JOURNAL_KEY_BYTES))
        return MS_DISK_FULL;
    return ms_tables_complete(self->tables);
}

static ms_result delete_chain(sqlite_journal *self, const call *given) {
    const ms_result result =
        ms_tables_remove(self->tables, given->chain, given->now, self->room.step);
    self->wal_has_waste |= result == MS_OK;
    return result;
}

/* Deletes some expired rows or, once none is left, shrinks the file a little. Returns MS_NOT_FOUND
 * when there is nothing more to do. */
static ms_result delete_expired(sqlite_journal *self, const call *given) {
    ms_result result = ms_tables_expire(self->tables, given->now, self->room.step);
    if (result == MS_NOT_FOUND && ms_room_shrink_file(&self->room))
        result = MS_OK;
    self->wal_has_waste |= result == MS_OK;
    return result;
}

static ms_result create_chain(ms_journal *journal, const ms_chain *chain,
                              const ms_journal_record *record, int64_t now) {
    bool created = false;
    const call given = {
        .change = insert_chain, .chain = chain, .record = record, .now = now, .created = &created};
    for (;; give_way(journal)) {
        const ms_result result = under_lock(journal, commit_change, &given);
        if (result != MS_OK || created)
            return result;
    }
}

static ms_result append_record(ms_journal *journal, const ms_chain *chain,
                               ms_journal_position expected, const ms_journal_record *record,
                               int64_t now) {
    const call given = {.change = insert_record,
                        .chain = chain,
                        .expected = expected,
                        .record = record,
                        .now = now};
    return under_lock(journal, commit_change, &given);
}

static ms_result remove_chain(ms_journal *journal, const ms_chain *chain, int64_t now) {
    return under_lock(journal, commit_change,
                      &(call){.change = delete_chain, .chain = chain, .now = now});
}

static ms_result read_slice(sqlite_journal *self, const call *given) {
    const ms_result result =
        ms_tables_read(self->tables, given->chain, given->from, given->now, given->slice);
    if (result == MS_UNAVAILABLE)
        note_error(self, ms_tables_error(self->tables));
    return result;
}

static ms_result read_records(ms_journal *journal, const ms_chain *chain, uint32_t from,
                              int64_t now, ms_journal_visitor *visit, void *context,
                              ms_journal_position *end) {
    for (;; give_way(journal)) {
        ms_slice slice;
        const call given = {.chain = chain, .from = from, .now = now, .slice = &slice};
        ms_result result = under_lock(journal, read_slice, &given);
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

/* Learns whether writes work, and returns SQLite's code. */
static int probe(sqlite_journal *self) {
    const int code = ms_sqlite_file_probe(&self->file);
    return is_disk_error(code) && empty_wal(self) ? ms_sqlite_file_probe(&self->file) : code;
}

static bool copy_key(ms_journal *journal, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    return ms_tables_key(((sqlite_journal *)journal)->tables, key);
}

/* Where there is no room for a key, the games are served without one until there is. */
static void store_key_if_missing(sqlite_journal *self) {
    uint8_t key[MS_JOURNAL_KEY_BYTES];
    if (!self->failing && !ms_tables_key(self->tables, key))
        (void)commit_change(self, &(call){.change = insert_key});
}

static ms_result check_file(sqlite_journal *self, const call *given) {
    (void)given;
    self->moved = ms_sqlite_file_has_moved(&self->file);
    if (self->moved)
        ms_outage_note_failure(&self->outage, SUBJECT, "its file was deleted, moved or replaced");
    if (!may_write(self))
        return MS_UNAVAILABLE;
    const int code = self->failing ? probe(self) : SQLITE_OK;
    if (code != SQLITE_OK) {
        note_error(self, code);
        return MS_UNAVAILABLE;
    }
    set_failing(self, false);
    store_key_if_missing(self);
    ms_outage_note_success(&self->outage, SUBJECT);
    return MS_OK;
}

static ms_result check_health(ms_journal *journal) {
    return under_lock(journal, check_file, NULL);
}

/* Flushes recent commits to the disk, which bounds what a power cut can lose. It waits for the disk
 * without the lock. Emptying the WAL does need the lock, so that is put off until a second has
 * passed with no writes. */
static void flush(sqlite_journal *self) {
    pthread_mutex_lock(&self->lock);
    const bool unsynced = self->unsynced;
    self->unsynced = false;
    if (!unsynced && self->wal_has_waste && may_write(self))
        (void)empty_wal(self);
    else
        ms_room_survey(&self->room);
    pthread_mutex_unlock(&self->lock);
    if (unsynced)
        ms_sqlite_file_sync(&self->file);
}

static void tidy(ms_journal *journal, int64_t now) {
    (void)check_health(journal);
    const call step = {.change = delete_expired, .now = now};
    const int64_t deadline = ms_system_steady_us() + TIDY_US;
    /* The pause after each step lets waiting moves take the lock. */
    while (under_lock(journal, commit_change, &step) == MS_OK && ms_system_steady_us() < deadline)
        nanosleep(&(struct timespec){.tv_nsec = TIDY_PAUSE_NS}, NULL);
    flush((sqlite_journal *)journal);
}

static ms_journal_usage read_usage(ms_journal *journal) {
    const sqlite_journal *self = (sqlite_journal *)journal;
    return (ms_journal_usage){.games = (uint64_t)ms_tables_game_count(self->tables),
                              .disk_bytes = (uint64_t)self->room.held,
                              .max_disk_bytes = (uint64_t)self->room.capacity};
}

static void close_journal(ms_journal *journal) {
    sqlite_journal *self = (sqlite_journal *)journal;
    ms_deputy_stop(self->deputy);
    if (self->room.file && !self->damaged)
        (void)empty_wal(self);
    ms_room_close(&self->room);
    if (self->tables)
        ms_tables_close(self->tables);
    ms_sqlite_file_close(&self->file);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* Returns NULL, or why the file cannot be used. */
static const char *start(sqlite_journal *self, const char *path, const ms_journal_config *config) {
    const ms_sqlite_schema schema = {.format = MS_TABLES_FORMAT, .sql = ms_schema_of_games};
    const char *cause = ms_sqlite_file_open(&self->file, path, &schema);
    if (cause)
        return cause;
    int code = ms_tables_open(self->file.db, config->ttl_ms, &self->tables);
    if (code != SQLITE_OK)
        return code == SQLITE_ERROR ? "its tables are damaged" : sqlite3_errstr(code);
    cause = ms_sqlite_file_adopt(&self->file);
    if (cause)
        return cause;
    if (!ms_room_init(&self->room, &self->file, config->max_disk_bytes))
        return NO_THREAD;

    /* A disk that takes no writes is an outage, since the games can still be read. */
    code = probe(self);
    sqlite3_busy_timeout(self->file.db, BUSY_PATIENCE_MS);
    if (is_disk_error(code))
        note_error(self, code);
    else if (code != SQLITE_OK)
        return ms_sqlite_file_explain(code);
    store_key_if_missing(self);
    self->deputy = ms_deputy_start();
    return self->deputy ? NULL : NO_THREAD;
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
        .journal = {.create = create_chain,
                    .append = append_record,
                    .read = read_records,
                    .remove = remove_chain,
                    .tidy = tidy,
                    .check = check_health,
                    .key = copy_key,
                    .usage = read_usage,
                    .close = close_journal},
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    const char *cause = start(self, path, config);
    if (cause) {
        (void)snprintf(error, error_size, "cannot keep games in %s: %s", path, cause);
        close_journal(&self->journal);
        return NULL;
    }
    return &self->journal;
}
