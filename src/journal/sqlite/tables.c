/* Creates, appends to, reads and deletes chains, and stores the key. */
#include "journal/sqlite/tables.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "journal/held_key.h"
#include "journal/sqlite/schema.h"
#include "minesweeper/system.h"

enum {
    PAGE_BYTES = 1024,
    ROW_BYTES = PAGE_BYTES, /* What changing a row counts for in a step, beside its record. */
    ROW_OVERHEAD = 128,     /* What a row takes beside its record, with its entry in the index. */
    LONG_AGO = 0,           /* A row with this stamp counts as expired at any time. */
};

typedef enum {
    BEGIN_READING,
    BEGIN_WRITING,
    COMMIT,
    ROLLBACK,
    CONTROL_COUNT,
} control;

static const char *const control_sql[CONTROL_COUNT] = {
    [BEGIN_READING] = "BEGIN",
    [BEGIN_WRITING] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [ROLLBACK] = "ROLLBACK",
};

struct ms_tables {
    sqlite3 *db;
    int64_t ttl_ms;
    sqlite3_stmt *controls[CONTROL_COUNT];
    sqlite3_stmt *statements[MS_CHAIN_KIND_COUNT][MS_SQL_COUNT];
    bool has_tables[MS_CHAIN_KIND_COUNT];
    int error;
    ms_held_key key;
    _Atomic int64_t game_count;
    int64_t challenge_bytes;

    /* By the transaction under way. Deleting makes them negative. */
    int chains_added[MS_CHAIN_KIND_COUNT];
    int64_t bytes_added[MS_CHAIN_KIND_COUNT];
};

typedef struct {
    ms_journal_position position;
    int64_t stamp;
    bool has_rows;
} chain_end;

/* The most room that the row of a record takes. It may leave part of a page unused: no more than
 * its own size. */
static int64_t room_for(int64_t size) {
    return ROW_OVERHEAD + size + (size < PAGE_BYTES ? size : PAGE_BYTES);
}

/* Prepares those of the statements that are not prepared yet. Returns SQLite's code. */
static int prepare(sqlite3 *db, const char *const *sql, sqlite3_stmt **statements, size_t count) {
    int code = SQLITE_OK;
    for (size_t i = 0; code == SQLITE_OK && i < count; i++)
        if (!statements[i])
            code = sqlite3_prepare_v2(db, sql[i], -1, &statements[i], NULL);
    return code;
}

/* Runs a query once, and gives each of its rows to `take`. Returns SQLite's code. */
static int for_each_row(ms_tables *tables, const char *sql,
                        void (*take)(ms_tables *tables, sqlite3_stmt *row)) {
    sqlite3_stmt *row = NULL;
    const int code = sqlite3_prepare_v2(tables->db, sql, -1, &row, NULL);
    if (code != SQLITE_OK)
        return code;
    while (sqlite3_step(row) == SQLITE_ROW)
        take(tables, row);
    return sqlite3_finalize(row);
}

static void take_game_count(ms_tables *tables, sqlite3_stmt *row) {
    tables->game_count = sqlite3_column_int64(row, 0);
}

static void take_challenge_size(ms_tables *tables, sqlite3_stmt *row) {
    tables->challenge_bytes += room_for(sqlite3_column_int64(row, 0));
}

static void take_key(ms_tables *tables, sqlite3_stmt *row) {
    const uint8_t *bytes = sqlite3_column_blob(row, 0);
    if (bytes && sqlite3_column_bytes(row, 0) == MS_JOURNAL_KEY_BYTES)
        ms_held_key_set(&tables->key, bytes);
}

static int load_kind(ms_tables *tables, ms_chain_kind kind) {
    const int code =
        prepare(tables->db, ms_schema_statements[kind], tables->statements[kind], MS_SQL_COUNT);
    tables->has_tables[kind] = code == SQLITE_OK;
    return code;
}

/* Returns SQLITE_ERROR where the file lacks one of their tables. */
static int load_additions(ms_tables *tables) {
    tables->challenge_bytes = 0;
    int code = load_kind(tables, MS_CHAIN_CHALLENGE);
    if (code == SQLITE_OK)
        code = for_each_row(tables, "SELECT length(bytes) FROM challenge_records",
                            take_challenge_size);
    if (code == SQLITE_OK)
        code = for_each_row(tables, "SELECT bytes FROM sealing_key", take_key);
    return code;
}

int ms_tables_open(sqlite3 *db, int64_t ttl_ms, ms_tables **tables) {
    ms_tables *made = malloc(sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    *made = (ms_tables){.db = db, .ttl_ms = ttl_ms, .key = {.lock = PTHREAD_RWLOCK_INITIALIZER}};
    *tables = made;
    int code = prepare(db, control_sql, made->controls, CONTROL_COUNT);
    if (code == SQLITE_OK)
        code = load_kind(made, MS_CHAIN_GAME);
    if (code == SQLITE_OK)
        code = for_each_row(made, "SELECT count(*) FROM games", take_game_count);
    if (code != SQLITE_OK)
        return code;
    code = load_additions(made);
    return code == SQLITE_ERROR ? SQLITE_OK : code;
}

void ms_tables_close(ms_tables *tables) {
    for (size_t i = 0; i < CONTROL_COUNT; i++)
        sqlite3_finalize(tables->controls[i]);
    for (size_t kind = 0; kind < MS_CHAIN_KIND_COUNT; kind++)
        for (size_t i = 0; i < MS_SQL_COUNT; i++)
            sqlite3_finalize(tables->statements[kind][i]);
    free(tables);
}

int ms_tables_error(const ms_tables *tables) {
    return tables->error;
}

int64_t ms_tables_game_count(const ms_tables *tables) {
    return tables->game_count;
}

int64_t ms_tables_challenge_bytes(const ms_tables *tables) {
    return tables->challenge_bytes;
}

bool ms_tables_key(ms_tables *tables, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    return ms_held_key_get(&tables->key, key);
}

/* A chain has expired if its stamp is no later than this. */
static int64_t cutoff(const ms_tables *tables, ms_chain_kind kind, int64_t now) {
    if (kind == MS_CHAIN_CHALLENGE)
        return now;
    return now > tables->ttl_ms ? now - tables->ttl_ms : LONG_AGO;
}

static int64_t stamp_of(const ms_chain *chain, const ms_journal_record *record, int64_t now) {
    return chain->kind == MS_CHAIN_CHALLENGE ? record->kept_until : now;
}

/* Binding copies nothing, so it cannot fail. A statement that has no ?2 ignores `number`. */
static sqlite3_stmt *bind(ms_tables *tables, ms_sql name, const ms_chain *chain, int64_t number) {
    sqlite3_stmt *statement = tables->statements[chain->kind][name];
    sqlite3_bind_blob(statement, 1, chain->id.bytes, sizeof chain->id.bytes, SQLITE_STATIC);
    if (sqlite3_bind_parameter_count(statement) >= 2)
        sqlite3_bind_int64(statement, 2, number);
    return statement;
}

static ms_result result_of(ms_tables *tables, int code) {
    if (code == SQLITE_OK)
        return MS_OK;
    tables->error = code;
    return code == SQLITE_NOMEM ? MS_NO_MEMORY : MS_UNAVAILABLE;
}

/* Resets `statement` after a run. Returns its failure if it had one, and otherwise `result`. */
static ms_result finish(ms_tables *tables, sqlite3_stmt *statement, ms_result result) {
    const int code = sqlite3_reset(statement);
    return code == SQLITE_OK ? result : result_of(tables, code);
}

static ms_result execute(ms_tables *tables, sqlite3_stmt *statement) {
    sqlite3_step(statement);
    return finish(tables, statement, MS_OK);
}

static ms_result run(ms_tables *tables, ms_sql name, const ms_chain *chain, int64_t number) {
    return execute(tables, bind(tables, name, chain, number));
}

static ms_result begin_transaction(ms_tables *tables, control begin) {
    memset(tables->chains_added, 0, sizeof tables->chains_added);
    memset(tables->bytes_added, 0, sizeof tables->bytes_added);
    return execute(tables, tables->controls[begin]);
}

/* Commits the transaction where `result` is MS_OK, and else undoes it. */
static ms_result end_transaction(ms_tables *tables, ms_result result) {
    if (result == MS_OK)
        result = execute(tables, tables->controls[COMMIT]);
    if (result == MS_OK) {
        tables->game_count += tables->chains_added[MS_CHAIN_GAME];
        tables->challenge_bytes += tables->bytes_added[MS_CHAIN_CHALLENGE];
    }
    if (!sqlite3_get_autocommit(tables->db))
        (void)execute(tables, tables->controls[ROLLBACK]);
    return result;
}

static int insert_new_key(sqlite3 *db) {
    uint8_t key[MS_JOURNAL_KEY_BYTES];
    ms_system_random(key, sizeof key);
    sqlite3_stmt *statement = NULL;
    const int code =
        sqlite3_prepare_v2(db, "INSERT INTO sealing_key VALUES (?1)", -1, &statement, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_bind_blob(statement, 1, key, sizeof key, SQLITE_STATIC);
    sqlite3_step(statement);
    return sqlite3_finalize(statement);
}

ms_result ms_tables_complete(ms_tables *tables) {
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = result_of(tables, sqlite3_exec(tables->db, ms_schema_additions, NULL, NULL, NULL));
    if (result == MS_OK)
        result = result_of(tables, insert_new_key(tables->db));
    result = end_transaction(tables, result);
    return result == MS_OK ? result_of(tables, load_additions(tables)) : result;
}

static ms_journal_position position_of(sqlite3_stmt *row) {
    return (ms_journal_position){.version = (uint32_t)sqlite3_column_int64(row, 0),
                                 .check = (uint32_t)sqlite3_column_int64(row, 1)};
}

static ms_result find_live(ms_tables *tables, const ms_chain *chain, int64_t now, chain_end *last) {
    *last = (chain_end){.stamp = LONG_AGO};
    if (!tables->has_tables[chain->kind])
        return MS_NOT_FOUND;
    sqlite3_stmt *row = bind(tables, MS_SQL_LAST_RECORD, chain, 0);
    if (sqlite3_step(row) == SQLITE_ROW)
        *last = (chain_end){position_of(row), sqlite3_column_int64(row, 2), true};
    return finish(tables, row,
                  last->stamp > cutoff(tables, chain->kind, now) ? MS_OK : MS_NOT_FOUND);
}

static ms_result insert(ms_tables *tables, const ms_chain *chain, const ms_journal_record *record,
                        int64_t stamp) {
    sqlite3_stmt *statement = bind(tables, MS_SQL_INSERT_RECORD, chain, record->end.version);
    sqlite3_bind_int64(statement, 3, record->end.check);
    sqlite3_bind_int64(statement, 4, stamp);
    sqlite3_bind_blob64(statement, 5, record->bytes, record->size, SQLITE_STATIC);
    tables->bytes_added[chain->kind] += room_for((int64_t)record->size);
    return execute(tables, statement);
}

ms_result ms_tables_create(ms_tables *tables, const ms_chain *chain,
                           const ms_journal_record *record, int64_t now) {
    if (!tables->has_tables[chain->kind])
        return MS_DISK_FULL;
    const int64_t stamp = stamp_of(chain, record, now);
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = insert(tables, chain, record, stamp);
    if (result == MS_OK)
        result = run(tables, MS_SQL_SET_CHAIN, chain, stamp);
    tables->chains_added[chain->kind]++;
    return end_transaction(tables, result);
}

ms_result ms_tables_append(ms_tables *tables, const ms_chain *chain, ms_journal_position expected,
                           const ms_journal_record *record, int64_t now) {
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = find_live(tables, chain, now, &last);
    if (result != MS_OK)
        return end_transaction(tables, result);
    if (last.position.version != expected.version || last.position.check != expected.check)
        return end_transaction(tables, MS_VERSION_CONFLICT);
    const int64_t stamp = stamp_of(chain, record, now);
    result = insert(tables, chain, record, stamp);
    if (result == MS_OK &&
        stamp < last.stamp) /* Its life is cut short, so expiry must look sooner. */
        result = run(tables, MS_SQL_SET_CHAIN, chain, stamp);
    return end_transaction(tables, result);
}

/* Finds the version up to which a chain's records fit in `*step`, and subtracts their size from it.
 * The first one always fits. `last` gets INT64_MAX if they all do. */
static ms_result find_last_in_step(ms_tables *tables, const ms_chain *chain, int64_t *step,
                                   int64_t *last) {
    sqlite3_stmt *row = bind(tables, MS_SQL_RECORD_SIZES, chain, 0);
    for (bool first = true; sqlite3_step(row) == SQLITE_ROW; first = false) {
        if (*step <= 0 && !first)
            return finish(tables, row, MS_OK);
        *last = sqlite3_column_int64(row, 0);
        const int64_t size = sqlite3_column_int64(row, 1);
        *step -= ROW_BYTES + size;
        tables->bytes_added[chain->kind] -= room_for(size);
    }
    *last = INT64_MAX;
    return finish(tables, row, MS_OK);
}

/* Deletes as many of a chain's records as fit in `*step`, oldest first. If some remain, the chain
 * is backdated so that it counts as expired under any ttl, and so a half-deleted one is never read.
 */
static ms_result erase(ms_tables *tables, const ms_chain *chain, int64_t *step) {
    int64_t last = 0;
    ms_result result = find_last_in_step(tables, chain, step, &last);
    if (result == MS_OK)
        result = run(tables, MS_SQL_DELETE_RECORDS_TO, chain, last);
    if (result != MS_OK)
        return result;
    if (last == INT64_MAX) {
        result = run(tables, MS_SQL_DELETE_CHAIN, chain, 0);
        tables->chains_added[chain->kind] -= sqlite3_changes(tables->db);
        return result;
    }
    result = run(tables, MS_SQL_BACKDATE_LAST_RECORD, chain, LONG_AGO);
    return result == MS_OK ? run(tables, MS_SQL_SET_CHAIN, chain, LONG_AGO) : result;
}

ms_result ms_tables_remove(ms_tables *tables, const ms_chain *chain, int64_t now, int64_t step) {
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = find_live(tables, chain, now, &last);
    if (result == MS_OK)
        result = erase(tables, chain, &step);
    return end_transaction(tables, result);
}

ms_result ms_tables_vacate(ms_tables *tables, const ms_chain *chain, int64_t now, int64_t step) {
    chain_end last;
    ms_result result = find_live(tables, chain, now, &last);
    if (result != MS_NOT_FOUND || !last.has_rows)
        return result == MS_OK ? MS_EXISTS : result;
    result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = erase(tables, chain, &step);
    return end_transaction(tables, result);
}

/* Sets the id of `chain` to that of the oldest one of its kind that may have expired. */
static ms_result find_oldest(ms_tables *tables, int64_t now, ms_chain *chain) {
    if (!tables->has_tables[chain->kind])
        return MS_NOT_FOUND;
    sqlite3_stmt *row = bind(tables, MS_SQL_OLDEST_CHAIN, chain, cutoff(tables, chain->kind, now));
    const void *bytes = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_blob(row, 0) : NULL;
    if (!bytes || sqlite3_column_bytes(row, 0) != sizeof chain->id.bytes)
        return finish(tables, row, MS_NOT_FOUND);
    memcpy(chain->id.bytes, bytes, sizeof chain->id.bytes);
    return finish(tables, row, MS_OK);
}

static ms_result erase_or_postpone(ms_tables *tables, const ms_chain *chain, int64_t now,
                                   int64_t *step) {
    chain_end last;
    const ms_result result = find_live(tables, chain, now, &last);
    if (result == MS_OK)
        return run(tables, MS_SQL_SET_CHAIN, chain, last.stamp);
    return result == MS_NOT_FOUND ? erase(tables, chain, step) : result;
}

static ms_result expire_kind(ms_tables *tables, ms_chain_kind kind, int64_t now, int64_t step) {
    ms_chain chain = {.kind = kind};
    ms_result result = find_oldest(tables, now, &chain);
    if (result != MS_OK)
        return result;
    result = begin_transaction(tables, BEGIN_WRITING);
    while (result == MS_OK) {
        result = erase_or_postpone(tables, &chain, now, &step);
        step -= ROW_BYTES;
        if (result != MS_OK || step <= 0)
            break;
        result = find_oldest(tables, now, &chain);
    }
    return end_transaction(tables, result == MS_NOT_FOUND ? MS_OK : result);
}

/* Challenges come first: on a busy server some game has always just expired. */
ms_result ms_tables_expire(ms_tables *tables, int64_t now, int64_t step) {
    const ms_result result = expire_kind(tables, MS_CHAIN_CHALLENGE, now, step);
    return result == MS_NOT_FOUND ? expire_kind(tables, MS_CHAIN_GAME, now, step) : result;
}

static bool copy_record(sqlite3_stmt *row, ms_slice *slice) {
    const void *bytes = sqlite3_column_blob(row, 2);
    const size_t size = (size_t)sqlite3_column_bytes(row, 2);
    /* A damaged record may be empty, and malloc(0) may return NULL. The extra byte lets such a
     * record reach the visitor, which reports the damage. */
    uint8_t *copy = malloc(size + 1);
    if (!copy)
        return false;
    if (bytes)
        memcpy(copy, bytes, size);
    slice->bytes[slice->count] = copy;
    slice->sizes[slice->count++] = size;
    slice->end = position_of(row);
    return true;
}

static ms_result fill(ms_tables *tables, const ms_chain *chain, uint32_t from, ms_slice *slice) {
    sqlite3_stmt *row = bind(tables, MS_SQL_RECORDS_FROM, chain, from);
    for (size_t total = 0; sqlite3_step(row) == SQLITE_ROW;) {
        slice->more = slice->count == MS_SLICE_RECORDS || total > MS_SLICE_BYTES;
        if (slice->more)
            break;
        if (!copy_record(row, slice))
            return finish(tables, row, MS_NO_MEMORY);
        total += slice->sizes[slice->count - 1];
    }
    return finish(tables, row, MS_OK);
}

ms_result ms_tables_read(ms_tables *tables, const ms_chain *chain, uint32_t from, int64_t now,
                         ms_slice *slice) {
    slice->count = 0;
    slice->more = false;
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_READING);
    if (result == MS_OK)
        result = find_live(tables, chain, now, &last);
    if (result != MS_OK)
        return end_transaction(tables, result);
    slice->end = last.position;
    return end_transaction(tables, fill(tables, chain, from, slice));
}

void ms_slice_clear(ms_slice *slice) {
    while (slice->count > 0)
        free(slice->bytes[--slice->count]);
}
