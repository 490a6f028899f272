/* Starts and stops the database, commits and flushes, and turns SQLite's errors into outages. */
#include "journal/sqlite/database.h"

#include <inttypes.h>
#include <stdio.h>

#include "minesweeper/system.h"

enum {
    LOCK_PATIENCE_MS = 1000, /* How long another program's lock is waited for. */
    /* Moves wait for each flush. Many short ones keep any move from waiting for the whole log. */
    MAX_UNFLUSHED_BYTES = 2 * 1024 * 1024,
    REFUSAL_LOG_PAUSE_US = 60000000,
};

static const char SUBJECT[] = "the SQLite store";

static const char *explain_full_disk(const ms_database *database,
                                     char buffer[MS_DATABASE_CAUSE_SIZE]) {
    (void)snprintf(buffer, MS_DATABASE_CAUSE_SIZE, "the disk is full; free %" PRId64 " MiB",
                   ms_space_mib_to_free(&database->space));
    return buffer;
}

static const char *explain_failure(const ms_database *database, int code,
                                   char buffer[MS_DATABASE_CAUSE_SIZE]) {
    if (database->damaged)
        return "its file is damaged; stop the server and restore a backup";
    switch (code) {
    case SQLITE_FULL:
        return explain_full_disk(database, buffer);
    case SQLITE_IOERR:
        return "the disk is full or failing";
    case SQLITE_BUSY:
        return "another program is writing to its file";
    default:
        return sqlite3_errstr(code);
    }
}

ms_result ms_database_take_error(ms_database *database) {
    const int code = ms_sql_take_error(&database->file.sql);
    if (code == SQLITE_OK)
        return MS_OK;
    if (code == SQLITE_NOMEM)
        return MS_NO_MEMORY;
    database->failing = true;
    database->damaged |= code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    char buffer[MS_DATABASE_CAUSE_SIZE];
    ms_outage_note_failure(&database->outage, SUBJECT, explain_failure(database, code, buffer));
    return code == SQLITE_FULL ? MS_DISK_FULL : MS_UNAVAILABLE;
}

/* SQLite calls this after each commit. With it in place, SQLite makes no checkpoints of its own,
 * whose failures it would not report. */
static int note_commit(void *context, sqlite3 *db, const char *name, int log_pages) {
    (void)db;
    (void)name;
    ms_database *database = context;
    const bool has_started_again = log_pages <= database->log_pages;
    database->unflushed_pages += has_started_again ? log_pages : log_pages - database->log_pages;
    database->log_pages = log_pages;
    return SQLITE_OK;
}

static void flush_log(ms_database *database) {
    ms_file_flush(&database->file);
    if (!database->file.sql.error)
        database->unflushed_pages = 0;
}

/* SQLITE_CHECKPOINT_PASSIVE leaves the log to be written over, and SQLITE_CHECKPOINT_TRUNCATE
 * empties it. Neither waits for a backup to end. */
static void checkpoint(ms_database *database, int mode) {
    sqlite3_busy_timeout(database->file.sql.db, 0);
    if (ms_file_checkpoint(&database->file, mode)) {
        database->log_pages = 0;
        database->unflushed_pages = 0;
    }
    sqlite3_busy_timeout(database->file.sql.db, LOCK_PATIENCE_MS);
    if (ms_file_measure(&database->file).log == 0)
        database->log_has_deletions = false;
    ms_space_measure(&database->space);
}

/* Linux drops the writes of a flush that fails, and the next flush succeeds without them. So a
 * flush alone would prove nothing, but the checkpoint writes every page of the log once more. It
 * also gives the log's space back to a full disk. */
static void recover(ms_database *database) {
    ms_sql *sql = &database->file.sql;
    checkpoint(database, SQLITE_CHECKPOINT_TRUNCATE);
    if (!ms_space_allows_writing(&database->space))
        ms_sql_note(sql, SQLITE_FULL);
    /* Only the first request waits for another program's lock, so that no queue builds up. */
    sqlite3_busy_timeout(sql->db, 0);
    flush_log(database);
    sqlite3_busy_timeout(sql->db, LOCK_PATIENCE_MS);
    if (!sql->error)
        database->failing = false;
}

static ms_result get_ready_to_write(ms_database *database) {
    if (database->damaged || database->moved)
        return MS_UNAVAILABLE;
    if (database->failing || !ms_space_allows_writing(&database->space))
        recover(database);
    return ms_database_take_error(database);
}

ms_result ms_database_begin(ms_database *database) {
    const ms_result result = get_ready_to_write(database);
    if (result != MS_OK)
        return result;
    ms_tables_begin(&database->tables);
    /* Committing after an error rolls back whatever is open, and reports the error. */
    return database->file.sql.error ? ms_database_commit(database) : MS_OK;
}

ms_result ms_database_commit(ms_database *database) {
    ms_tables_end(&database->tables);
    database->game_count = database->tables.committed.games;
    return ms_database_take_error(database);
}

static void log_refusal(ms_database *database, ms_space_purpose purpose, const char *cause) {
    static const char *const refused[] = {
        [MS_SPACE_FOR_NEW_GAME] = "new games",
        [MS_SPACE_FOR_MOVES] = "moves",
        [MS_SPACE_FOR_NEW_CHALLENGE] = "new challenges",
        [MS_SPACE_FOR_ENLARGING] = "new entries and boards",
        [MS_SPACE_FOR_FINISHING] = "moves and results in challenges",
    };
    const int64_t now_us = ms_system_steady_us();
    if (now_us < database->next_refusal_log_us)
        return;
    database->next_refusal_log_us = now_us + REFUSAL_LOG_PAUSE_US;
    ms_system_log("%s is refusing %s, since %s", SUBJECT, refused[purpose], cause);
}

bool ms_database_admit(ms_database *database, ms_space_purpose purpose, size_t size) {
    ms_space *space = &database->space;
    const int64_t challenge_bytes = database->tables.totals.challenge_bytes;
    const char *cause = NULL;
    if (!ms_space_take(space, purpose, size, challenge_bytes))
        cause = space->max_bytes && space->capacity == space->max_bytes ? "it is near --max-disk"
                                                                        : "the disk is nearly full";
    else if (!ms_space_is_within_share(space, purpose, challenge_bytes + (int64_t)size))
        cause = "challenges have used their share of its space";
    if (cause)
        log_refusal(database, purpose, cause);
    return !cause;
}

static bool is_checkpoint_due(const ms_database *database) {
    return database->log_pages * database->space.page_size >= database->space.log_limit;
}

/* A checkpoint stays due only while a backup holds it off. Shrinking would then give the disk
 * nothing back, and make the log longer. */
bool ms_database_should_shrink(ms_database *database) {
    return !is_checkpoint_due(database) && ms_space_should_shrink(&database->space);
}

void ms_database_tend_log(ms_database *database) {
    if (database->failing || database->unflushed_pages == 0)
        return;
    if (is_checkpoint_due(database))
        checkpoint(database, SQLITE_CHECKPOINT_PASSIVE);
    if (database->unflushed_pages * database->space.page_size >= MAX_UNFLUSHED_BYTES)
        flush_log(database);
    ms_database_take_error(database);
}

void ms_database_flush(ms_database *database) {
    if (database->failing)
        return;
    /* Emptying the log is slower, so it is put off until a second has passed with no writes. */
    if (database->unflushed_pages > 0)
        flush_log(database);
    else if (database->log_has_deletions)
        checkpoint(database, SQLITE_CHECKPOINT_TRUNCATE);
    ms_space_measure(&database->space);
    ms_database_take_error(database);
}

ms_result ms_database_check(ms_database *database) {
    database->moved = ms_file_has_moved(&database->file);
    if (database->moved)
        ms_outage_note_failure(&database->outage, SUBJECT,
                               "its file was deleted, moved or replaced");
    if (get_ready_to_write(database) != MS_OK)
        return MS_UNAVAILABLE;
    ms_outage_note_success(&database->outage, SUBJECT);
    return MS_OK;
}

/* Finds out, without writing anything, whether the file may be used. */
static const char *inspect(ms_database *database, const char *path,
                           char buffer[MS_DATABASE_CAUSE_SIZE]) {
    ms_file *file = &database->file;
    const char *cause = ms_file_claim(file, path);
    if (cause)
        return cause;
    if (!ms_space_allows_start(ms_file_measure(file).disk_free))
        return explain_full_disk(database, buffer);
    cause = ms_file_inspect(file);
    if (cause)
        return cause;
    /* Only SQLite knows by how much the log will make the file grow. */
    ms_space_measure(&database->space);
    if (!file->sql.error && !ms_space_allows_start(database->space.disk_spare))
        return explain_full_disk(database, buffer);
    return ms_file_take_refusal(file);
}

const char *ms_database_open(ms_database *database, const char *path,
                             const ms_journal_config *config, char buffer[MS_DATABASE_CAUSE_SIZE]) {
    ms_file *file = &database->file;
    database->space.file = file;
    database->space.max_bytes = config->max_disk_bytes;
    const char *cause = inspect(database, path, buffer);
    if (cause)
        return cause;
    ms_file_initialise(file);
    ms_tables_open(&database->tables, &file->sql, config->ttl_ms);
    database->game_count = database->tables.committed.games;
    ms_file_adopt(file);
    sqlite3_wal_hook(file->sql.db, note_commit, database);
    /* The last run may have ended in a crash, or after a flush that failed. */
    checkpoint(database, SQLITE_CHECKPOINT_TRUNCATE);
    flush_log(database);
    return ms_file_take_refusal(file);
}

bool ms_database_finish(ms_database *database) {
    if (database->damaged)
        return database->unflushed_pages == 0;
    checkpoint(database, SQLITE_CHECKPOINT_TRUNCATE);
    if (database->unflushed_pages > 0) /* A backup has held off the checkpoint. */
        flush_log(database);
    return ms_database_take_error(database) == MS_OK;
}

void ms_database_close(ms_database *database) {
    ms_tables_close(&database->tables);
    ms_file_close(&database->file);
}
