/* The journal that keeps chains in an SQLite file. Each call becomes one or more tasks for the
 * writer, and each task stands just above the call that queues it. A long read or deletion is many
 * short tasks, so that other callers' moves get their turn in between. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "journal/kinds.h"
#include "journal/sqlite/writer.h"
#include "minesweeper/system.h"

enum {
    TIDY_US = 400000 /* How long each call of `tidy` may go on deleting. */
};

typedef struct {
    ms_journal journal;
    ms_database database;
    ms_writer *writer;
} sqlite_journal;

/* The arguments of a call, which are the context of its tasks. */
typedef struct {
    const ms_chain *chain;
    int64_t now;
    const ms_journal_record *record;
    ms_journal_position expected;
    uint32_t from;
    ms_slice *slice;
} call;

static sqlite_journal *self_of(ms_journal *journal) {
    return (sqlite_journal *)journal;
}

static ms_result run(ms_journal *journal, ms_task_kind kind, ms_task_function *task, call *given) {
    const size_t record_size = kind == MS_TASK_ADDS ? given->record->size : 0;
    return ms_writer_run(self_of(journal)->writer, (ms_task){kind, record_size, task, given});
}

static ms_space_purpose purpose_of(const call *given, const ms_chain_end *end) {
    const bool is_challenge = given->chain->kind == MS_CHAIN_CHALLENGE;
    if (given->record->enlarges)
        return MS_SPACE_FOR_ENLARGING;
    if (end->state == MS_CHAIN_ABSENT)
        return is_challenge ? MS_SPACE_FOR_NEW_CHALLENGE : MS_SPACE_FOR_NEW_GAME;
    return is_challenge || end->dealt ? MS_SPACE_FOR_FINISHING : MS_SPACE_FOR_MOVES;
}

static ms_result add_record(ms_database *database, const call *given, const ms_chain_end *end) {
    if (!ms_database_admit(database, purpose_of(given, end), given->record->size))
        return MS_DISK_FULL;
    ms_tables_add(&database->tables, given->chain, end, given->record, given->now);
    return MS_OK;
}

/* Returns MS_BUSY while an earlier chain of this name still has rows. */
static ms_result add_first_record(ms_database *database, void *context) {
    const call *given = context;
    const ms_chain_end end = ms_tables_find(&database->tables, given->chain, given->now);
    if (end.state != MS_CHAIN_ABSENT)
        return end.state == MS_CHAIN_LIVE ? MS_EXISTS : MS_BUSY;
    /* A dealt game is deleted with its challenge, so it must not be added after that. */
    const ms_id *dealt_by = given->record->dealt_by;
    if (dealt_by &&
        ms_tables_find(&database->tables, &(ms_chain){MS_CHAIN_CHALLENGE, *dealt_by}, given->now)
                .state != MS_CHAIN_LIVE)
        return MS_NOT_FOUND;
    return add_record(database, given, &end);
}

static ms_result erase_if_expired(ms_database *database, void *context) {
    const call *given = context;
    if (ms_tables_find(&database->tables, given->chain, given->now).state == MS_CHAIN_EXPIRED)
        ms_tables_erase(&database->tables, given->chain, database->space.step);
    return MS_OK;
}

static ms_result create_chain(ms_journal *journal, const ms_chain *chain,
                              const ms_journal_record *record, int64_t now) {
    call given = {.chain = chain, .record = record, .now = now};
    for (;;) {
        ms_result result = run(journal, MS_TASK_ADDS, add_first_record, &given);
        if (result != MS_BUSY)
            return result;
        result = run(journal, MS_TASK_DELETES, erase_if_expired, &given);
        if (result != MS_OK)
            return result;
    }
}

static ms_result add_next_record(ms_database *database, void *context) {
    const call *given = context;
    const ms_chain_end end = ms_tables_find(&database->tables, given->chain, given->now);
    if (end.state != MS_CHAIN_LIVE)
        return MS_NOT_FOUND;
    if (end.position.version != given->expected.version ||
        end.position.check != given->expected.check)
        return MS_VERSION_CONFLICT;
    return add_record(database, given, &end);
}

static ms_result append_record(ms_journal *journal, const ms_chain *chain,
                               ms_journal_position expected, const ms_journal_record *record,
                               int64_t now) {
    call given = {.chain = chain, .expected = expected, .record = record, .now = now};
    return run(journal, MS_TASK_ADDS, add_next_record, &given);
}

/* A long chain is gone at once, but leaves some rows for `tidy` to delete. */
static ms_result erase_if_live(ms_database *database, void *context) {
    const call *given = context;
    if (ms_tables_find(&database->tables, given->chain, given->now).state != MS_CHAIN_LIVE)
        return MS_NOT_FOUND;
    ms_tables_erase(&database->tables, given->chain, database->space.step);
    return MS_OK;
}

static ms_result remove_chain(ms_journal *journal, const ms_chain *chain, int64_t now) {
    return run(journal, MS_TASK_DELETES, erase_if_live, &(call){.chain = chain, .now = now});
}

static ms_result read_slice(ms_database *database, void *context) {
    const call *given = context;
    const bool found =
        ms_tables_read(&database->tables, given->chain, given->from, given->now, given->slice);
    return found ? MS_OK : MS_NOT_FOUND;
}

static ms_result read_records(ms_journal *journal, const ms_chain *chain, uint32_t from,
                              int64_t now, ms_journal_visitor *visit, void *context,
                              ms_journal_position *end) {
    ms_slice slice = {0};
    call given = {.chain = chain, .from = from, .now = now, .slice = &slice};
    do {
        ms_result result = run(journal, MS_TASK_ALONE, read_slice, &given);
        for (size_t i = 0; result == MS_OK && i < slice.count; i++)
            result = visit(context, slice.bytes[i], slice.sizes[i]);
        ms_slice_clear(&slice);
        if (result != MS_OK)
            return result;
        *end = slice.end;
        given.from = slice.end.version + 1;
    } while (slice.more);
    return MS_OK;
}

static ms_result check_database(ms_database *database, void *context) {
    (void)context;
    return ms_database_check(database);
}

static ms_result check_health(ms_journal *journal) {
    return run(journal, MS_TASK_ALONE, check_database, NULL);
}

/* This only reads, so that an idle server takes no lock that another program could be holding. */
static ms_result find_waste(ms_database *database, void *context) {
    const call *given = context;
    const bool found =
        ms_tables_may_expire(&database->tables, given->now) || ms_database_should_shrink(database);
    return found ? MS_OK : MS_NOT_FOUND;
}

/* Deletes some expired rows or, once none is left, shrinks the file a little. */
static ms_result delete_waste(ms_database *database, void *context) {
    const call *given = context;
    if (ms_tables_may_expire(&database->tables, given->now))
        ms_tables_expire(&database->tables, given->now, database->space.step);
    else
        ms_space_shrink(&database->space);
    return MS_OK;
}

static ms_result flush_database(ms_database *database, void *context) {
    (void)context;
    ms_database_flush(database);
    return MS_OK;
}

/* A task that fails here has started an outage, which is logged, and is tried again next time. The
 * first round is made however late it is, so that waste goes even from a slow disk. */
static void tidy(ms_journal *journal, int64_t now) {
    call given = {.now = now};
    const int64_t deadline = ms_system_steady_us() + TIDY_US;
    ms_result result = check_health(journal);
    while (result == MS_OK) {
        result = run(journal, MS_TASK_ALONE, find_waste, &given);
        if (result == MS_OK)
            result = run(journal, MS_TASK_DELETES, delete_waste, &given);
        if (ms_system_steady_us() >= deadline)
            break;
    }
    run(journal, MS_TASK_ALONE, flush_database, NULL);
}

static void copy_key(ms_journal *journal, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    memcpy(key, self_of(journal)->database.tables.key, MS_JOURNAL_KEY_BYTES);
}

static ms_journal_usage read_usage(ms_journal *journal) {
    const ms_database *database = &self_of(journal)->database;
    return (ms_journal_usage){.games = (uint64_t)database->game_count,
                              .disk_bytes = (uint64_t)database->space.files_size,
                              .max_disk_bytes = (uint64_t)database->space.capacity};
}

static ms_result finish_database(ms_database *database, void *context) {
    (void)context;
    return ms_database_finish(database) ? MS_OK : MS_UNAVAILABLE;
}

/* The writer makes the last flush too. A thread that waits for a hung disk handles no signal, and
 * the caller's thread has to. */
static bool close_journal(ms_journal *journal) {
    sqlite_journal *self = self_of(journal);
    const bool flushed = run(journal, MS_TASK_ALONE, finish_database, NULL) == MS_OK;
    ms_writer_stop(self->writer);
    ms_database_close(&self->database);
    free(self);
    return flushed;
}

ms_journal *ms_sqlite_open(const char *path, const ms_journal_config *config, char *error,
                           size_t error_size) {
    if (strncmp(path, "//", 2) == 0)
        path += 2; /* The address was written as a URL, sqlite://PATH. */
    if (!*path || strcmp(path, ":memory:") == 0) {
        (void)snprintf(error, error_size, "the SQLite store needs a file, as in sqlite:games.db");
        return NULL;
    }
    sqlite_journal *self = calloc(1, sizeof *self);
    if (!self) {
        (void)snprintf(error, error_size, "out of memory");
        return NULL;
    }
    self->journal = (ms_journal){.needs_flush = true,
                                 .create = create_chain,
                                 .append = append_record,
                                 .read = read_records,
                                 .remove = remove_chain,
                                 .tidy = tidy,
                                 .check = check_health,
                                 .key = copy_key,
                                 .usage = read_usage,
                                 .close = close_journal};
    char buffer[MS_DATABASE_CAUSE_SIZE];
    const char *cause = ms_database_open(&self->database, path, config, buffer);
    self->journal.last_write_at = self->database.tables.last_write_at;
    if (!cause)
        self->writer = ms_writer_start(&self->database);
    if (self->writer)
        return &self->journal;
    (void)snprintf(error, error_size, "cannot keep games in %s: %s", path,
                   cause ? cause : "this server has no memory for another thread");
    ms_database_close(&self->database);
    free(self);
    return NULL;
}
