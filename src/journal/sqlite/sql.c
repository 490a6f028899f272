/* Wraps SQLite's calls for statements, so that none of their errors is lost. */
#include "journal/sqlite/sql.h"

#include <stdarg.h>
#include <stddef.h>

void ms_sql_note(ms_sql *sql, int code) {
    if (!sql->error)
        sql->error = code;
}

int ms_sql_take_error(ms_sql *sql) {
    const int code = sql->error;
    sql->error = SQLITE_OK;
    return code;
}

void ms_sql_execute(ms_sql *sql, const char *format, ...) {
    if (sql->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *text = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    sql->error = text ? sqlite3_exec(sql->db, text, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(text);
}

int64_t ms_sql_number(ms_sql *sql, const char *text) {
    sqlite3_stmt *row = ms_sql_prepare(sql, text);
    const int64_t number = ms_sql_next_row(sql, row) ? sqlite3_column_int64(row, 0) : 0;
    ms_sql_note(sql, sqlite3_finalize(row));
    return number;
}

sqlite3_stmt *ms_sql_prepare(ms_sql *sql, const char *text) {
    sqlite3_stmt *statement = NULL;
    if (!sql->error)
        sql->error = sqlite3_prepare_v2(sql->db, text, -1, &statement, NULL);
    return statement;
}

bool ms_sql_next_row(ms_sql *sql, sqlite3_stmt *statement) {
    if (sql->error)
        return false;
    const int code = sqlite3_step(statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        sql->error = code;
    return code == SQLITE_ROW;
}

void ms_sql_reset(ms_sql *sql, sqlite3_stmt *statement) {
    ms_sql_note(sql, sqlite3_reset(statement));
}

void ms_sql_run(ms_sql *sql, sqlite3_stmt *statement) {
    ms_sql_next_row(sql, statement);
    ms_sql_reset(sql, statement);
}
