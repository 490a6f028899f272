/* The SQL that creates, appends to, reads and deletes games. */
#include "journal/sqlite/tables.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char ms_tables_schema[] = "CREATE TABLE records (\n"
                                "  id BLOB NOT NULL,\n"
                                "  version INTEGER NOT NULL,\n"
                                "  checksum INTEGER NOT NULL,\n"
                                "  written_at INTEGER NOT NULL,\n"
                                "  bytes BLOB NOT NULL,\n"
                                "  PRIMARY KEY (id, version));\n"
                                "CREATE TABLE games (\n"
                                "  id BLOB PRIMARY KEY,\n"
                                "  live_at INTEGER NOT NULL) WITHOUT ROWID;\n"
                                "CREATE INDEX games_by_age ON games (live_at)";

enum {
    ROW_BYTES = 1024, /* What changing a row counts for in a step, beside its record: a page. */
    LONG_AGO = 0,     /* A row with this time counts as expired under any cutoff. */
};

typedef enum {
    BEGIN_READING,
    BEGIN_WRITING,
    COMMIT,
    ROLLBACK,
    LAST_RECORD,
    RECORDS_FROM,
    INSERT_RECORD,
    RECORD_SIZES,
    DELETE_RECORDS_TO,
    BACKDATE_LAST_RECORD,
    OLDEST_GAME,
    SET_GAME,
    DELETE_GAME,
    COUNT_GAMES,
    STATEMENT_COUNT,
} statement_name;

/* Where a statement is about one game, ?1 is its id. */
static const char *const sql[STATEMENT_COUNT] = {
    [BEGIN_READING] = "BEGIN",
    [BEGIN_WRITING] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [ROLLBACK] = "ROLLBACK",
    [LAST_RECORD] = ("SELECT version, checksum, written_at FROM records WHERE id = ?1 "
                     "ORDER BY version DESC LIMIT 1"),
    [RECORDS_FROM] = ("SELECT version, checksum, bytes FROM records "
                      "WHERE id = ?1 AND version >= ?2 ORDER BY version"),
    [INSERT_RECORD] = "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5)",
    [RECORD_SIZES] = "SELECT version, length(bytes) FROM records WHERE id = ?1 ORDER BY version",
    [DELETE_RECORDS_TO] = "DELETE FROM records WHERE id = ?1 AND version <= ?2",
    [BACKDATE_LAST_RECORD] = ("UPDATE records SET written_at = ?2 WHERE id = ?1 AND "
                              "version = (SELECT max(version) FROM records WHERE id = ?1)"),
    [OLDEST_GAME] = "SELECT id FROM games WHERE live_at <= ?2 ORDER BY live_at LIMIT 1",
    [SET_GAME] = "INSERT OR REPLACE INTO games VALUES (?1, ?2)",
    [DELETE_GAME] = "DELETE FROM games WHERE id = ?1",
    [COUNT_GAMES] = "SELECT count(*) FROM games",
};

struct ms_tables {
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    int error;
    _Atomic int64_t game_count;
    int games_added; /* By the transaction under way. Deleting makes it negative. */
};

typedef struct {
    ms_journal_position position;
    int64_t written_at;
} chain_end;

int ms_tables_open(sqlite3 *db, ms_tables **tables) {
    ms_tables *made = calloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    made->db = db;
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        const int code = sqlite3_prepare_v2(db, sql[i], -1, &made->statements[i], NULL);
        if (code != SQLITE_OK) {
            ms_tables_close(made);
            return code;
        }
    }
    sqlite3_stmt *count = made->statements[COUNT_GAMES];
    if (sqlite3_step(count) == SQLITE_ROW)
        made->game_count = sqlite3_column_int64(count, 0);
    *tables = made;
    return sqlite3_reset(count);
}

void ms_tables_close(ms_tables *tables) {
    for (size_t i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(tables->statements[i]);
    free(tables);
}

int ms_tables_error(const ms_tables *tables) {
    return tables->error;
}

int64_t ms_tables_game_count(const ms_tables *tables) {
    return tables->game_count;
}

/* Binding copies nothing, so it cannot fail. A statement that has no ?2 ignores `number`. */
static sqlite3_stmt *bind(ms_tables *tables, statement_name name, const ms_id *id, int64_t number) {
    sqlite3_stmt *statement = tables->statements[name];
    if (id)
        sqlite3_bind_blob(statement, 1, id->bytes, sizeof id->bytes, SQLITE_STATIC);
    if (sqlite3_bind_parameter_count(statement) >= 2)
        sqlite3_bind_int64(statement, 2, number);
    return statement;
}

/* Resets `statement` after a run. Returns its failure if it had one, and otherwise `result`. */
static ms_result finish(ms_tables *tables, sqlite3_stmt *statement, ms_result result) {
    const int code = sqlite3_reset(statement);
    if (code == SQLITE_OK)
        return result;
    tables->error = code;
    return code == SQLITE_NOMEM ? MS_NO_MEMORY : MS_UNAVAILABLE;
}

static ms_result run(ms_tables *tables, statement_name name, const ms_id *id, int64_t number) {
    sqlite3_stmt *statement = bind(tables, name, id, number);
    sqlite3_step(statement);
    return finish(tables, statement, MS_OK);
}

static ms_result begin_transaction(ms_tables *tables, statement_name kind) {
    tables->games_added = 0;
    return run(tables, kind, NULL, 0);
}

/* Commits the transaction where `result` is MS_OK, and else undoes it. */
static ms_result end_transaction(ms_tables *tables, ms_result result) {
    if (result == MS_OK)
        result = run(tables, COMMIT, NULL, 0);
    if (result == MS_OK)
        tables->game_count += tables->games_added;
    if (!sqlite3_get_autocommit(tables->db))
        (void)run(tables, ROLLBACK, NULL, 0);
    return result;
}

static ms_journal_position position_of(sqlite3_stmt *row) {
    return (ms_journal_position){.version = (uint32_t)sqlite3_column_int64(row, 0),
                                 .check = (uint32_t)sqlite3_column_int64(row, 1)};
}

static ms_result find_live(ms_tables *tables, const ms_id *id, int64_t cutoff, chain_end *last) {
    sqlite3_stmt *row = bind(tables, LAST_RECORD, id, 0);
    *last = (chain_end){.written_at = LONG_AGO};
    if (sqlite3_step(row) == SQLITE_ROW)
        *last = (chain_end){position_of(row), sqlite3_column_int64(row, 2)};
    return finish(tables, row, last->written_at > cutoff ? MS_OK : MS_NOT_FOUND);
}

static ms_result insert(ms_tables *tables, const ms_id *id, const ms_journal_record *record,
                        int64_t now) {
    sqlite3_stmt *statement = tables->statements[INSERT_RECORD];
    sqlite3_bind_int64(statement, 3, record->end.check);
    sqlite3_bind_int64(statement, 4, now);
    sqlite3_bind_blob64(statement, 5, record->bytes, record->size, SQLITE_STATIC);
    return run(tables, INSERT_RECORD, id, record->end.version);
}

ms_result ms_tables_create(ms_tables *tables, const ms_id *id, const ms_journal_record *record,
                           int64_t now) {
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = insert(tables, id, record, now);
    if (result == MS_OK)
        result = run(tables, SET_GAME, id, now);
    tables->games_added++;
    return end_transaction(tables, result);
}

ms_result ms_tables_append(ms_tables *tables, const ms_id *id, ms_journal_position expected,
                           const ms_journal_record *record, int64_t now, int64_t cutoff) {
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = find_live(tables, id, cutoff, &last);
    if (result != MS_OK)
        return end_transaction(tables, result);
    if (last.position.version != expected.version || last.position.check != expected.check)
        return end_transaction(tables, MS_VERSION_CONFLICT);
    return end_transaction(tables, insert(tables, id, record, now));
}

/* Finds the version up to which a game's records fit in `*step`, and subtracts their size from it.
 * The first one always fits. `last` gets INT64_MAX if they all do. */
static ms_result find_last_in_step(ms_tables *tables, const ms_id *id, int64_t *step,
                                   int64_t *last) {
    sqlite3_stmt *row = bind(tables, RECORD_SIZES, id, 0);
    for (bool first = true; sqlite3_step(row) == SQLITE_ROW; first = false) {
        if (*step <= 0 && !first)
            return finish(tables, row, MS_OK);
        *last = sqlite3_column_int64(row, 0);
        *step -= ROW_BYTES + sqlite3_column_int64(row, 1);
    }
    *last = INT64_MAX;
    return finish(tables, row, MS_OK);
}

/* Deletes as many of a game's records as fit in `*step`, oldest first. If some remain, the game is
 * backdated so that it counts as expired under any ttl, and so a half-deleted game is never read.
 */
static ms_result erase(ms_tables *tables, const ms_id *id, int64_t *step) {
    int64_t last = 0;
    ms_result result = find_last_in_step(tables, id, step, &last);
    if (result == MS_OK)
        result = run(tables, DELETE_RECORDS_TO, id, last);
    if (result != MS_OK)
        return result;
    if (last == INT64_MAX) {
        result = run(tables, DELETE_GAME, id, 0);
        tables->games_added -= sqlite3_changes(tables->db);
        return result;
    }
    result = run(tables, BACKDATE_LAST_RECORD, id, LONG_AGO);
    return result == MS_OK ? run(tables, SET_GAME, id, LONG_AGO) : result;
}

ms_result ms_tables_remove(ms_tables *tables, const ms_id *id, int64_t cutoff, int64_t step) {
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_WRITING);
    if (result == MS_OK)
        result = find_live(tables, id, cutoff, &last);
    if (result == MS_OK)
        result = erase(tables, id, &step);
    return end_transaction(tables, result);
}

static ms_result find_oldest(ms_tables *tables, int64_t cutoff, ms_id *id) {
    sqlite3_stmt *row = bind(tables, OLDEST_GAME, NULL, cutoff);
    const void *bytes = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_blob(row, 0) : NULL;
    if (!bytes || sqlite3_column_bytes(row, 0) != sizeof id->bytes)
        return finish(tables, row, MS_NOT_FOUND);
    memcpy(id->bytes, bytes, sizeof id->bytes);
    return finish(tables, row, MS_OK);
}

static ms_result erase_or_postpone(ms_tables *tables, const ms_id *id, int64_t cutoff,
                                   int64_t *step) {
    chain_end last;
    const ms_result result = find_live(tables, id, cutoff, &last);
    if (result == MS_OK)
        return run(tables, SET_GAME, id, last.written_at);
    return result == MS_NOT_FOUND ? erase(tables, id, step) : result;
}

ms_result ms_tables_expire(ms_tables *tables, int64_t cutoff, int64_t step) {
    ms_id id;
    ms_result result = find_oldest(tables, cutoff, &id);
    if (result != MS_OK)
        return result;
    result = begin_transaction(tables, BEGIN_WRITING);
    while (result == MS_OK) {
        result = erase_or_postpone(tables, &id, cutoff, &step);
        step -= ROW_BYTES;
        if (result != MS_OK || step <= 0)
            break;
        result = find_oldest(tables, cutoff, &id);
    }
    return end_transaction(tables, result == MS_NOT_FOUND ? MS_OK : result);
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

static ms_result fill(ms_tables *tables, const ms_id *id, uint32_t from, ms_slice *slice) {
    sqlite3_stmt *row = bind(tables, RECORDS_FROM, id, from);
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

ms_result ms_tables_read(ms_tables *tables, const ms_id *id, uint32_t from, int64_t cutoff,
                         ms_slice *slice) {
    slice->count = 0;
    slice->more = false;
    chain_end last;
    ms_result result = begin_transaction(tables, BEGIN_READING);
    if (result == MS_OK)
        result = find_live(tables, id, cutoff, &last);
    if (result != MS_OK)
        return end_transaction(tables, result);
    slice->end = last.position;
    return end_transaction(tables, fill(tables, id, from, slice));
}

void ms_slice_clear(ms_slice *slice) {
    while (slice->count > 0)
        free(slice->bytes[--slice->count]);
}
