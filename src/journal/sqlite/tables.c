/* Creates, appends to, reads and deletes chains, and stores the key. */
#include "journal/sqlite/tables.h"

#include <stdlib.h>
#include <string.h>

#include "minesweeper/system.h"

enum {
    PAGE_BYTES = 1024,
    ROW_BYTES = PAGE_BYTES, /* What changing a row counts for in a step, beside its record. */
    ROW_OVERHEAD = 128,     /* What a row takes beside its record, with its entry in the index. */
    LONG_AGO = 0,           /* A row with this stamp counts as expired at any time. */
};

/* Counts a row of a challenge or of a dealt game that is added, with a `sign` of 1, or deleted,
 * with -1. It may leave part of a page unused, but no more than its own size. */
static void count_row(ms_tables *tables, int sign, int64_t size) {
    const int64_t most_bytes = ROW_OVERHEAD + size + (size < PAGE_BYTES ? size : PAGE_BYTES);
    tables->totals.challenge_bytes += sign * most_bytes;
}

static void count_totals(ms_tables *tables) {
    ms_sql *sql = tables->sql;
    tables->totals.games = ms_sql_number(sql, "SELECT count(*) FROM games");
    sqlite3_stmt *row =
        ms_sql_prepare(sql, "SELECT length(bytes) FROM challenge_records UNION ALL "
                            "SELECT length(bytes) FROM dealt_games JOIN records USING (id)");
    while (ms_sql_next_row(sql, row))
        count_row(tables, 1, sqlite3_column_int64(row, 0));
    sqlite3_finalize(row);
}

/* Copies the first column of a row, and returns false unless it has just `size` bytes. */
static bool copy_column(ms_tables *tables, sqlite3_stmt *row, uint8_t *out, size_t size) {
    const void *bytes = sqlite3_column_blob(row, 0);
    if (!bytes && sqlite3_errcode(tables->sql->db) == SQLITE_NOMEM)
        ms_sql_note(tables->sql, SQLITE_NOMEM);
    if (!bytes || (size_t)sqlite3_column_bytes(row, 0) != size)
        return false;
    memcpy(out, bytes, size);
    return true;
}

static void load_or_make_key(ms_tables *tables) {
    ms_sql *sql = tables->sql;
    bool found = false;
    sqlite3_stmt *row = ms_sql_prepare(sql, "SELECT bytes FROM sealing_key");
    while (ms_sql_next_row(sql, row))
        found |= copy_column(tables, row, tables->key, sizeof tables->key);
    sqlite3_finalize(row);
    if (found)
        return;

    ms_system_random(tables->key, sizeof tables->key);
    sqlite3_stmt *insert = ms_sql_prepare(sql, "INSERT INTO sealing_key VALUES (?1)");
    if (insert)
        sqlite3_bind_blob(insert, 1, tables->key, sizeof tables->key, SQLITE_STATIC);
    ms_sql_run(sql, insert);
    sqlite3_finalize(insert);
}

void ms_tables_open(ms_tables *tables, ms_sql *sql, int64_t ttl_ms) {
    *tables = (ms_tables){.sql = sql, .ttl_ms = ttl_ms};
    tables->begin = ms_sql_prepare(sql, "BEGIN IMMEDIATE");
    tables->commit = ms_sql_prepare(sql, "COMMIT");
    tables->rollback = ms_sql_prepare(sql, "ROLLBACK");
    if (sql->error)
        return;
    ms_tables_begin(tables);
    if (ms_sql_number(sql, "PRAGMA user_version") == 1)
        ms_sql_execute(sql, "%s", ms_schema_to_format_2);
    load_or_make_key(tables);
    count_totals(tables);
    tables->last_write_at =
        ms_sql_number(sql, "SELECT written_at FROM records ORDER BY rowid DESC LIMIT 1");
    for (size_t kind = 0; kind < MS_CHAIN_KIND_COUNT; kind++)
        for (size_t i = 0; i < MS_SQL_COUNT; i++)
            tables->statements[kind][i] = ms_sql_prepare(sql, ms_schema_statements[kind][i]);
    for (size_t i = 0; i < MS_DEALT_SQL_COUNT; i++)
        tables->dealt_statements[i] = ms_sql_prepare(sql, ms_schema_dealt_statements[i]);
    ms_tables_end(tables);
}

void ms_tables_close(ms_tables *tables) {
    sqlite3_finalize(tables->begin);
    sqlite3_finalize(tables->commit);
    sqlite3_finalize(tables->rollback);
    for (size_t kind = 0; kind < MS_CHAIN_KIND_COUNT; kind++)
        for (size_t i = 0; i < MS_SQL_COUNT; i++)
            sqlite3_finalize(tables->statements[kind][i]);
    for (size_t i = 0; i < MS_DEALT_SQL_COUNT; i++)
        sqlite3_finalize(tables->dealt_statements[i]);
}

void ms_tables_begin(ms_tables *tables) {
    ms_sql_run(tables->sql, tables->begin);
}

void ms_tables_end(ms_tables *tables) {
    ms_sql *sql = tables->sql;
    ms_sql_run(sql, tables->commit);
    if (!sql->error) {
        tables->committed = tables->totals;
        return;
    }
    tables->totals = tables->committed;
    /* After some errors SQLite has rolled back already. The first error is the one to report. */
    if (!sqlite3_get_autocommit(sql->db))
        ms_sql_run(&(ms_sql){.db = sql->db}, tables->rollback);
}

/* Binding copies nothing, so it cannot fail. A statement that has no ?2 ignores `number`. */
static sqlite3_stmt *bind(ms_tables *tables, ms_statement name, const ms_chain *chain,
                          int64_t number) {
    sqlite3_stmt *statement = tables->statements[chain->kind][name];
    sqlite3_bind_blob(statement, 1, chain->id.bytes, sizeof chain->id.bytes, SQLITE_STATIC);
    if (sqlite3_bind_parameter_count(statement) >= 2)
        sqlite3_bind_int64(statement, 2, number);
    return statement;
}

static void run(ms_tables *tables, ms_statement name, const ms_chain *chain, int64_t number) {
    ms_sql_run(tables->sql, bind(tables, name, chain, number));
}

static sqlite3_stmt *bind_dealt(ms_tables *tables, ms_dealt_statement name, const ms_id *id) {
    sqlite3_stmt *statement = tables->dealt_statements[name];
    sqlite3_bind_blob(statement, 1, id->bytes, sizeof id->bytes, SQLITE_STATIC);
    return statement;
}

/* Finds the challenge of a dealt game, or one of the games of a challenge. False if there is none.
 */
static bool find_related(ms_tables *tables, const ms_chain *chain, ms_chain *related) {
    const bool is_game = chain->kind == MS_CHAIN_GAME;
    related->kind = is_game ? MS_CHAIN_CHALLENGE : MS_CHAIN_GAME;
    sqlite3_stmt *row = bind_dealt(
        tables, is_game ? MS_SQL_CHALLENGE_OF_GAME : MS_SQL_A_GAME_OF_CHALLENGE, &chain->id);
    const bool found = ms_sql_next_row(tables->sql, row) &&
                       copy_column(tables, row, related->id.bytes, sizeof related->id.bytes);
    ms_sql_reset(tables->sql, row);
    return found;
}

/* A chain has expired if its stamp is no later than this. */
static int64_t cutoff(const ms_tables *tables, ms_chain_kind kind, int64_t now) {
    if (kind == MS_CHAIN_CHALLENGE)
        return now;
    return now > tables->ttl_ms ? now - tables->ttl_ms : LONG_AGO;
}

static ms_journal_position position_of(sqlite3_stmt *row) {
    return (ms_journal_position){.version = (uint32_t)sqlite3_column_int64(row, 0),
                                 .check = (uint32_t)sqlite3_column_int64(row, 1)};
}

ms_chain_end ms_tables_find(ms_tables *tables, const ms_chain *chain, int64_t now) {
    ms_chain_end end = {.state = MS_CHAIN_ABSENT};
    sqlite3_stmt *row = bind(tables, MS_SQL_LAST_RECORD, chain, 0);
    if (ms_sql_next_row(tables->sql, row)) {
        end.position = position_of(row);
        end.stamp = sqlite3_column_int64(row, 2);
        end.state = end.stamp > cutoff(tables, chain->kind, now) ? MS_CHAIN_LIVE : MS_CHAIN_EXPIRED;
    }
    ms_sql_reset(tables->sql, row);

    ms_chain challenge;
    end.dealt = chain->kind == MS_CHAIN_GAME && find_related(tables, chain, &challenge);
    if (end.dealt && end.stamp != LONG_AGO) {
        const bool lives = ms_tables_find(tables, &challenge, now).state == MS_CHAIN_LIVE;
        end.state = lives ? MS_CHAIN_LIVE : MS_CHAIN_EXPIRED;
    }
    return end;
}

void ms_tables_add(ms_tables *tables, const ms_chain *chain, const ms_chain_end *end,
                   const ms_journal_record *record, int64_t now) {
    const int64_t stamp = chain->kind == MS_CHAIN_CHALLENGE ? record->kept_until : now;
    sqlite3_stmt *insert = bind(tables, MS_SQL_INSERT_RECORD, chain, record->end.version);
    sqlite3_bind_int64(insert, 3, record->end.check);
    sqlite3_bind_int64(insert, 4, stamp);
    sqlite3_bind_blob64(insert, 5, record->bytes, record->size, SQLITE_STATIC);
    ms_sql_run(tables->sql, insert);

    const bool is_new = end->state == MS_CHAIN_ABSENT;
    const bool dealt = is_new ? record->dealt_by != NULL : end->dealt;
    if (dealt || chain->kind == MS_CHAIN_CHALLENGE)
        count_row(tables, 1, (int64_t)record->size);
    if (is_new && chain->kind == MS_CHAIN_GAME)
        tables->totals.games++;
    if (is_new && dealt) {
        sqlite3_stmt *link = bind_dealt(tables, MS_SQL_INSERT_DEALT_GAME, &chain->id);
        sqlite3_bind_blob(link, 2, record->dealt_by->bytes, MS_ID_BYTES, SQLITE_STATIC);
        ms_sql_run(tables->sql, link);
    }
    /* Expiry has to hear of a new chain, and of one whose life is cut short. */
    if (is_new || stamp < end->stamp)
        run(tables, MS_SQL_SET_CHAIN, chain, dealt ? INT64_MAX : stamp);
}

int64_t ms_tables_erase(ms_tables *tables, const ms_chain *chain, int64_t step) {
    const bool is_challenge = chain->kind == MS_CHAIN_CHALLENGE;
    ms_chain related;
    while (is_challenge && step > 0 && find_related(tables, chain, &related))
        step = ms_tables_erase(tables, &related, step);
    const bool counted = is_challenge || find_related(tables, chain, &related);

    int64_t last_version = -1;
    sqlite3_stmt *row = bind(tables, MS_SQL_RECORD_SIZES, chain, 0);
    bool more = ms_sql_next_row(tables->sql, row);
    for (; more && step > 0; more = ms_sql_next_row(tables->sql, row)) {
        const int64_t size = sqlite3_column_int64(row, 1);
        last_version = sqlite3_column_int64(row, 0);
        step -= ROW_BYTES + size;
        if (counted)
            count_row(tables, -1, size);
    }
    ms_sql_reset(tables->sql, row);

    run(tables, MS_SQL_DELETE_RECORDS_TO, chain, last_version);
    if (more) {
        run(tables, MS_SQL_BACKDATE_LAST_RECORD, chain, LONG_AGO);
        run(tables, MS_SQL_SET_CHAIN, chain, LONG_AGO);
        return step;
    }
    run(tables, MS_SQL_DELETE_CHAIN, chain, 0);
    if (!is_challenge) {
        tables->totals.games -= sqlite3_changes(tables->sql->db);
        ms_sql_run(tables->sql, bind_dealt(tables, MS_SQL_DELETE_DEALT_GAME, &chain->id));
    }
    return step;
}

static bool find_oldest_of(ms_tables *tables, ms_chain_kind kind, int64_t now, ms_chain *chain) {
    chain->kind = kind;
    sqlite3_stmt *row = bind(tables, MS_SQL_OLDEST_CHAIN, chain, cutoff(tables, kind, now));
    const bool found = ms_sql_next_row(tables->sql, row) &&
                       copy_column(tables, row, chain->id.bytes, sizeof chain->id.bytes);
    ms_sql_reset(tables->sql, row);
    return found;
}

/* Finds a chain that may have expired. Challenges come first, since on a busy server some game has
 * always just expired. */
static bool find_oldest(ms_tables *tables, int64_t now, ms_chain *chain) {
    return find_oldest_of(tables, MS_CHAIN_CHALLENGE, now, chain) ||
           find_oldest_of(tables, MS_CHAIN_GAME, now, chain);
}

bool ms_tables_may_expire(ms_tables *tables, int64_t now) {
    return find_oldest(tables, now, &(ms_chain){0});
}

void ms_tables_expire(ms_tables *tables, int64_t now, int64_t step) {
    for (ms_chain chain = {0}; step > 0 && find_oldest(tables, now, &chain); step -= ROW_BYTES) {
        const ms_chain_end end = ms_tables_find(tables, &chain, now);
        if (end.state == MS_CHAIN_LIVE)
            run(tables, MS_SQL_SET_CHAIN, &chain, end.stamp);
        else
            step = ms_tables_erase(tables, &chain, step);
    }
}

/* Returns the record's size. */
static size_t copy_record(ms_tables *tables, sqlite3_stmt *row, ms_slice *slice) {
    const void *bytes = sqlite3_column_blob(row, 2);
    const size_t size = (size_t)sqlite3_column_bytes(row, 2);
    /* A damaged record may be empty, and malloc(0) may return NULL. The extra byte lets such a
     * record reach the visitor, which reports the damage. */
    uint8_t *copy = malloc(size + 1);
    if (!copy) {
        ms_sql_note(tables->sql, SQLITE_NOMEM);
        return 0;
    }
    if (bytes)
        memcpy(copy, bytes, size);
    slice->bytes[slice->count] = copy;
    slice->sizes[slice->count++] = size;
    slice->end = position_of(row);
    return size;
}

bool ms_tables_read(ms_tables *tables, const ms_chain *chain, uint32_t from, int64_t now,
                    ms_slice *slice) {
    const ms_chain_end end = ms_tables_find(tables, chain, now);
    if (end.state != MS_CHAIN_LIVE)
        return false;
    slice->end = end.position;
    sqlite3_stmt *row = bind(tables, MS_SQL_RECORDS_FROM, chain, from);
    size_t total = 0;
    slice->more = ms_sql_next_row(tables->sql, row);
    while (slice->more && slice->count < MS_SLICE_RECORDS && total <= MS_SLICE_BYTES) {
        total += copy_record(tables, row, slice);
        slice->more = ms_sql_next_row(tables->sql, row);
    }
    ms_sql_reset(tables->sql, row);
    return true;
}

void ms_slice_clear(ms_slice *slice) {
    while (slice->count > 0)
        free(slice->bytes[--slice->count]);
}
