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

/* Format 1 knows a dealt game only by its first record. That is of record format 3, and has its
 * challenge's id at byte 28, or at 29 if the game has a grade. */
const char ms_schema_to_format_2[] =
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
    "CREATE TABLE IF NOT EXISTS sealing_key (bytes BLOB NOT NULL);\n"
    "CREATE TABLE dealt_games (\n"
    "  id BLOB PRIMARY KEY,\n"
    "  challenge BLOB NOT NULL) WITHOUT ROWID;\n"
    "CREATE INDEX dealt_games_by_challenge ON dealt_games (challenge);\n"
    "INSERT INTO dealt_games SELECT records.id, challenges.id FROM records CROSS JOIN challenges\n"
    "  WHERE version = 1 AND substr(bytes, 1, 1) BETWEEN x'20' AND x'2f'\n"
    "  AND challenges.id IN (substr(bytes, 28, 16), substr(bytes, 29, 16));\n"
    "UPDATE games SET live_at = 0x7fffffffffffffff WHERE id IN (SELECT id FROM dealt_games);\n"
    "PRAGMA user_version = 2";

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

const char *const ms_schema_dealt_statements[MS_DEALT_SQL_COUNT] = {
    [MS_SQL_CHALLENGE_OF_GAME] = "SELECT challenge FROM dealt_games WHERE id = ?1",
    [MS_SQL_A_GAME_OF_CHALLENGE] = "SELECT id FROM dealt_games WHERE challenge = ?1 LIMIT 1",
    [MS_SQL_INSERT_DEALT_GAME] = "INSERT INTO dealt_games VALUES (?1, ?2)",
    [MS_SQL_DELETE_DEALT_GAME] = "DELETE FROM dealt_games WHERE id = ?1",
};
