/* The SQL that makes the tables, and that appends to, reads and deletes chains. */
#include "journal/sqlite/schema.h"

const char ms_schema_of_games[] = "CREATE TABLE records (\n"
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

const char ms_schema_additions[] =
    "CREATE TABLE IF NOT EXISTS challenge_records (\n"
    "  id BLOB NOT NULL,\n"
    "  version INTEGER NOT NULL,\n"
    "  checksum INTEGER NOT NULL,\n"
    "  kept_until INTEGER NOT NULL,\n"
    "  bytes BLOB NOT NULL,\n"
    "  PRIMARY KEY (id, version));\n"
    "CREATE TABLE IF NOT EXISTS challenges (\n"
    "  id BLOB PRIMARY KEY,\n"
    "  live_at INTEGER NOT NULL) WITHOUT ROWID;\n"
    "CREATE INDEX IF NOT EXISTS challenges_by_age ON challenges (live_at);\n"
    "CREATE TABLE IF NOT EXISTS sealing_key (bytes BLOB NOT NULL)";

/* The statements for one kind of chain, from the names of its two tables and of its stamp. */
#define STATEMENTS(records, chains, stamp)                                                         \
    {                                                                                              \
        [MS_SQL_LAST_RECORD] = ("SELECT version, checksum, " stamp " FROM " records                \
                                " WHERE id = ?1 ORDER BY version DESC LIMIT 1"),                   \
        [MS_SQL_RECORDS_FROM] = ("SELECT version, checksum, bytes FROM " records                   \
                                 " WHERE id = ?1 AND version >= ?2 ORDER BY version"),             \
        [MS_SQL_INSERT_RECORD] = ("INSERT INTO " records " VALUES (?1, ?2, ?3, ?4, ?5)"),          \
        [MS_SQL_RECORD_SIZES] =                                                                    \
            ("SELECT version, length(bytes) FROM " records " WHERE id = ?1 ORDER BY version"),     \
        [MS_SQL_DELETE_RECORDS_TO] = ("DELETE FROM " records " WHERE id = ?1 AND version <= ?2"),  \
        [MS_SQL_BACKDATE_LAST_RECORD] =                                                            \
            ("UPDATE " records " SET " stamp " = ?2 WHERE id = ?1 AND "                            \
             "version = (SELECT max(version) FROM " records " WHERE id = ?1)"),                    \
        [MS_SQL_OLDEST_CHAIN] =                                                                    \
            ("SELECT id FROM " chains " WHERE live_at <= ?2 ORDER BY live_at LIMIT 1"),            \
        [MS_SQL_SET_CHAIN] = ("INSERT OR REPLACE INTO " chains " VALUES (?1, ?2)"),                \
        [MS_SQL_DELETE_CHAIN] = ("DELETE FROM " chains " WHERE id = ?1"),                          \
    }

const char *const ms_schema_statements[MS_CHAIN_KIND_COUNT][MS_SQL_COUNT] = {
    [MS_CHAIN_GAME] = STATEMENTS("records", "games", "written_at"),
    [MS_CHAIN_CHALLENGE] = STATEMENTS("challenge_records", "challenges", "kept_until"),
};
