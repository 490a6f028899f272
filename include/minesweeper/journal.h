/* A journal keeps games and challenges outside the process. It sees each as a chain of records,
 * whose bytes it does not read. A game's first record creates it, and each later one holds the
 * moves of one request. After each record the chain stands at a position:
 *
 *     record:      the new game ──── one move ──── a batch of eight
 *     position:              {0, c0}       {1, c1}               {9, c2}
 *
 * With a journal, the journal is the truth, and what the store has in memory is a cache of it.
 * Every call may be made from many threads at once, may block for a bounded time unless it says
 * otherwise, and may fail with MS_UNAVAILABLE or MS_NO_MEMORY, and one that writes with
 * MS_DISK_FULL. A chain that has expired is MS_NOT_FOUND. Times are milliseconds since the Unix
 * epoch. */
#ifndef MINESWEEPER_JOURNAL_H
#define MINESWEEPER_JOURNAL_H

#include <stddef.h>

#include "minesweeper/id.h"
#include "minesweeper/result.h"

enum {
    MS_JOURNAL_KEY_BYTES = 32,
    MS_JOURNAL_GAMES_A_CALL = 64,
};

/* The kinds differ in how long they last, and each has ids of its own. */
typedef enum {
    MS_CHAIN_GAME, /* Expires when its last record is `ttl_ms` old or, if dealt, with its challenge.
                    */
    MS_CHAIN_CHALLENGE, /* Expires at its last record's `kept_until`. */
    MS_CHAIN_KIND_COUNT,
} ms_chain_kind;

/* The name of a chain. */
typedef struct {
    ms_chain_kind kind;
    ms_id id;
} ms_chain;

/* A place in a chain. `check` is a checksum of all the records up to that place. Two
 * histories can reach the same version by different moves, as after a restore from a backup, and
 * then their checksums tell them apart. */
typedef struct {
    uint32_t version;
    uint32_t check;
} ms_journal_position;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    ms_journal_position end; /* Where the chain stands after this record. */

    /* When the challenge expires, which may move either way. Every record of a challenge gives
     * this, and so does the first record of a dealt game. */
    int64_t kept_until;
    const ms_id *dealt_by; /* Every record of a dealt game names its challenge. Else NULL. */

    /* The record adds an entrant or a board to a challenge. Where space is short it is refused
     * early, so that the games which were dealt can be finished and counted. */
    bool enlarges;
} ms_journal_record;

/* Is called for each record that is read. The bytes are valid only during the call. It must not
 * call the journal, but may take tens of milliseconds. Any result but MS_OK ends the read with that
 * result. */
typedef ms_result ms_journal_visitor(void *context, const uint8_t *bytes, size_t size);

/* Says that a watched game may have changed or gone. It may block, and may call the journal. */
typedef void ms_journal_listener(void *context, const ms_id *id);

typedef struct {
    uint64_t games;          /* With those that are gone, until their last row is deleted. */
    uint64_t disk_bytes;     /* What the journal's files take. */
    uint64_t max_disk_bytes; /* What they could take, under their limit and on this disk. */
} ms_journal_usage;

typedef struct ms_journal ms_journal;

/* Each kind of journal begins its own structure with this one. */
struct ms_journal {
    /* True where other servers write to it too, so that a cached game may be out of date. */
    bool shared;

    /* True where a power cut can lose its last writes until `close` has returned. */
    bool needs_flush;

    /* When a game was last written to before the journal was opened, or 0 if that is not known. */
    int64_t last_write_at;

    /* Starts a chain with its first record, which ends at version 0 or 1. If the chain exists, the
     * result is MS_EXISTS, so among any number of callers and servers just one succeeds. A chain
     * that has expired or was removed does not exist. */
    ms_result (*create)(ms_journal *journal, const ms_chain *chain, const ms_journal_record *record,
                        int64_t now);

    /* Adds a record, whole or not at all, if the chain still ends at `expected`. The record must
     * end at a higher version. If the chain ends elsewhere, the result is MS_VERSION_CONFLICT.
     * After MS_UNAVAILABLE the record may or may not have been added; after any other failure it
     * was not. */
    ms_result (*append)(ms_journal *journal, const ms_chain *chain, ms_journal_position expected,
                        const ms_journal_record *record, int64_t now);

    /* Visits, in order, the records that end at version `from` or later, so 0 visits them all. The
     * memory that it uses is bounded, however long the chain. `end` gets the position after the
     * last record visited or, if there was none, the position at which the chain ends. */
    ms_result (*read)(ms_journal *journal, const ms_chain *chain, uint32_t from, int64_t now,
                      ms_journal_visitor *visit, void *context, ms_journal_position *end);

    /* Deletes a chain without reading its records, so a damaged one can be deleted too. */
    ms_result (*remove)(ms_journal *journal, const ms_chain *chain, int64_t now);

    /* Has up to MS_JOURNAL_GAMES_A_CALL dealt games expire at `kept_until`, or deletes them if that
     * has come. NULL where the journal itself makes them go with their challenge. */
    ms_result (*keep_games)(ms_journal *journal, const ms_id *games, size_t count,
                            int64_t kept_until, int64_t now);

    /* Called about once a second, to delete expired chains and to flush. May be NULL. */
    void (*tidy)(ms_journal *journal, int64_t now);

    /* MS_OK where games can be read and written now. */
    ms_result (*check)(ms_journal *journal);

    /* Copies the random key that the journal keeps for all of its servers. Never blocks. The key
     * of a shared journal can change, after a restore, so ask each time. */
    void (*key)(ms_journal *journal, uint8_t key[MS_JOURNAL_KEY_BYTES]);

    /* Never blocks, and is about a second behind at most. NULL where the journal cannot know. */
    ms_journal_usage (*usage)(ms_journal *journal);

    /* Only a shared journal has these two, which are for games, and neither blocks. Between `watch`
     * and `unwatch`, the journal's own thread calls the listener when the watch takes effect,
     * whenever another server appends to the game or removes it, and after any outage. A game may
     * be watched several times over, and each `watch` needs its own `unwatch`. */
    ms_result (*watch)(ms_journal *journal, const ms_id *id);
    void (*unwatch)(ms_journal *journal, const ms_id *id);

    /* Returns once the listener is no longer running, and frees the journal. False where its last
     * writes may not have reached the disk. */
    bool (*close)(ms_journal *journal);
};

typedef struct {
    int64_t ttl_ms;
    ms_journal_listener *listener;
    void *listener_context;
    int64_t max_disk_bytes; /* For a journal that has files of its own. 0 is no limit. */
    /* A file of the authorities to trust for TLS, or NULL for the system's. */
    const char *redis_ca;
} ms_journal_config;

/* Opens an address that --store takes, other than `memory`. On failure it returns NULL, and writes
 * to `error` one line that names the cause and never holds a password. */
ms_journal *ms_journal_open(const char *address, const ms_journal_config *config, char *error,
                            size_t error_size);

#endif
