/* The Lua scripts that do the journal's work in Redis. Each is atomic and takes one round trip.
 *
 * A chain is one list, and its changes are announced on a channel with the same name as its key.
 * Each element of the list is a header and then a record. The header's numbers are big-endian:
 *
 *     format (1 byte) | version (4) | check (4) | the record's bytes
 *
 * key.h gives the names of the lists. The only other keys are `minesweeper:format`, and
 * `minesweeper:key`, which holds the journal's key. */
#ifndef JOURNAL_REDIS_SCRIPTS_H
#define JOURNAL_REDIS_SCRIPTS_H

/* These three are macros so that they can be written into the text of the scripts. */
#define MS_REDIS_HEADER_SIZE 9

/* The format of an element's header, whatever the record behind it holds. Elements are written in
 * this format, and those of every earlier one must still be read. */
#define MS_REDIS_ELEMENT_FORMAT 1

/* The format of the database as a whole: which keys there are, and of what type. It is stored in
 * `minesweeper:format`, and a server that finds a higher one there refuses the database. To
 * change a key, raise it, and convert the databases of earlier formats as they open. */
#define MS_REDIS_KEYS_FORMAT 1

/* Each script takes one key, and then the arguments that are listed beside it. An empty ttl leaves
 * the expiry as it is. The read script answers with the chain's last header, followed by a slice: a
 * bounded run of its elements. */
typedef enum {
    MS_SCRIPT_CREATE, /* header, record, ttl */
    MS_SCRIPT_APPEND, /* header, record, ttl, the last element's expected header, sender */
    MS_SCRIPT_READ,   /* the first version that is wanted */
    MS_SCRIPT_REMOVE, /* sender */
    MS_SCRIPT_KEEP,   /* further keys, ttl, sender */
    MS_SCRIPT_CHECK,  /* none; it fails wherever a write would */
    MS_SCRIPT_KEY,    /* a key to store if there is none; it answers with the one that is stored */
    MS_SCRIPT_COUNT,
} ms_script;

/* A script's answer, where that is a number. */
typedef enum {
    MS_ANSWER_DONE,
    MS_ANSWER_NO_CHAIN,
    MS_ANSWER_CONFLICT,
    MS_ANSWER_DAMAGED,
    MS_ANSWER_NEWER_FORMAT,
    MS_ANSWER_EXISTS,
} ms_script_answer;

extern const char *const ms_scripts[MS_SCRIPT_COUNT];

#endif
