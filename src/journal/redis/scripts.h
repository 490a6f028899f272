/* What Redis does for the journal, as Lua scripts, each of which is atomic and one round trip.
 *
 * A game is one list, whose key also names the channel that announces its changes. Each element
 * is a record behind a header, in which numbers have their high byte first:
 *
 *     format (1 byte) | version (4) | check (4) | the record's bytes
 */
#ifndef JOURNAL_REDIS_SCRIPTS_H
#define JOURNAL_REDIS_SCRIPTS_H

/* These three are macros so that they can be written into the text of the scripts. */
#define MS_REDIS_HEADER_SIZE 9

/* The format of an element's header, whatever the record behind it holds. Elements are written in
 * this format, and those of every earlier one must still be read. */
#define MS_REDIS_ELEMENT_FORMAT 1

/* The format of the database as a whole: which keys there are, and of what type. It is stored in
 * `minesweeper:format`, and a server that finds a higher one there refuses the database. So raise
 * it only for a change that an older server would get wrong, and not for a new kind of key. */
#define MS_REDIS_KEYS_FORMAT 1

/* Each takes one key, and then these arguments. */
typedef enum {
    MS_SCRIPT_CREATE, /* header, record, ttl */
    MS_SCRIPT_APPEND, /* header, record, ttl, the last element's expected header, sender */
    MS_SCRIPT_READ,   /* first version; answers the chain's last header, then a slice of elements */
    MS_SCRIPT_REMOVE, /* sender */
    MS_SCRIPT_CHECK,  /* none; fails wherever a write would */
    MS_SCRIPT_COUNT,
} ms_script;

/* A script's answer, where that is a number. */
typedef enum {
    MS_ANSWER_DONE,
    MS_ANSWER_NO_GAME,
    MS_ANSWER_CONFLICT,
    MS_ANSWER_DAMAGED,
    MS_ANSWER_NEWER_FORMAT,
} ms_script_answer;

extern const char *const ms_scripts[MS_SCRIPT_COUNT];

#endif
