/* The tables of the SQLite file, and the text of the statements that are run on chains.
 *
 * Each kind of chain has two tables. A chain is the rows of the first that have its id. Each row
 * has a stamp: for a game the time at which it was written, and for a challenge the time until
 * which it is kept. The last row gives the chain's position and its stamp, so an append inserts one
 * row and as a rule changes no other. The second table serves only expiry: for each chain it holds
 * a time no later than the stamp, and the chain is looked at when that time is old enough. A long
 * chain is deleted in steps, and meanwhile both times are 0, so that it counts as expired.
 *
 * The table `dealt_games` names the challenge of each dealt game. Such a game lives for as long as
 * that challenge does, and is deleted with it, so its time in `games` is one that never comes.
 *
 * The table `sealing_key` holds the journal's key. The file's `application_id` is "MSWP", and its
 * `user_version` is the format below. */
#ifndef JOURNAL_SQLITE_SCHEMA_H
#define JOURNAL_SQLITE_SCHEMA_H

#include "minesweeper/journal.h"

/* The format of the tables, whatever the records in them hold. To change a table, raise it, and
 * convert the files of earlier formats as they open. */
enum {
    MS_TABLES_FORMAT = 2
};

/* Creates the tables of games, which make a file of format 1. */
extern const char ms_schema_of_games[];

/* Converts a file of format 1, which may or may not have the tables of challenges and of the key.
 */
extern const char ms_schema_to_format_2[];

/* Where a statement is about one chain, ?1 is its id. */
typedef enum {
    MS_SQL_LAST_RECORD,
    MS_SQL_RECORDS_FROM,
    MS_SQL_INSERT_RECORD,
    MS_SQL_RECORD_SIZES,
    MS_SQL_DELETE_RECORDS_TO,
    MS_SQL_BACKDATE_LAST_RECORD,
    MS_SQL_OLDEST_CHAIN,
    MS_SQL_SET_CHAIN,
    MS_SQL_DELETE_CHAIN,
    MS_SQL_COUNT,
} ms_statement;

extern const char *const ms_schema_statements[MS_CHAIN_KIND_COUNT][MS_SQL_COUNT];

typedef enum {
    MS_SQL_CHALLENGE_OF_GAME,
    MS_SQL_A_GAME_OF_CHALLENGE,
    MS_SQL_INSERT_DEALT_GAME, /* ?2 is the challenge's id. */
    MS_SQL_DELETE_DEALT_GAME,
    MS_DEALT_SQL_COUNT,
} ms_dealt_statement;

extern const char *const ms_schema_dealt_statements[MS_DEALT_SQL_COUNT];

#endif
