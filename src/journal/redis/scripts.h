/* What Redis does for the journal, as Lua scripts, each of which is atomic and one round trip.
 *
 * A game is one list, whose key also names the channel that announces its changes. Each element
 * is a record behind a header, in which numbers have their high byte first:
 *
 *     format (1 byte) | version (4) | check (4) | the record's bytes
 */
#ifndef STORE_JOURNAL_REDIS_SCRIPTS_H
#define STORE_JOURNAL_REDIS_SCRIPTS_H

enum {
    MS_REDIS_HEADER_SIZE = 9
};

/* Each takes one key, and then these arguments. */
typedef enum {
    MS_SCRIPT_CREATE, /* header, record, ttl */
    MS_SCRIPT_APPEND, /* header, record, ttl, the last element's expected header, origin */
    MS_SCRIPT_READ,   /* first version; answers the chain's last header, then a page of elements */
    MS_SCRIPT_REMOVE, /* origin */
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
