/* A journal keeps games outside the process. It sees a game as an id and a chain of opaque
 * records: the first creates the game, and each later one holds the moves of one request.
 *
 *     record:      the new game ──── one move ──── a batch of eight
 *     position:              {0, c0}       {1, c1}               {9, c2}
 *
 * With a journal, the journal is the truth and the store's table is a cache. Every call may be
 * made from many threads at once, may block for a bounded time unless it says otherwise, and may
 * fail with MS_UNAVAILABLE or MS_NO_MEMORY. A game whose last record is `ttl_ms` old or more is
 * MS_NOT_FOUND. Times are milliseconds since the Unix epoch. */
#ifndef MINESWEEPER_JOURNAL_H
#define MINESWEEPER_JOURNAL_H

#include <stddef.h>

#include "minesweeper/id.h"
#include "minesweeper/result.h"

/* A place in a game's chain. `check` sums all the records up to it, so two histories that reach
 * one version by different moves, as after a restore from a backup, have different positions. */
typedef struct {
    uint32_t version;
    uint32_t check;
} ms_journal_position;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    ms_journal_position end; /* Where the chain stands after this record. */
} ms_journal_record;

/* Takes one record, whose bytes last for the call. It does not call the journal, and may take
 * tens of milliseconds. Any result but MS_OK ends the read with that result. */
typedef ms_result ms_journal_visitor(void *context, const uint8_t *bytes, size_t size);

/* Says that a watched game may have changed or gone. It may block, and may call the journal. */
typedef void ms_journal_listener(void *context, const ms_id *id);

typedef struct ms_journal ms_journal;

/* Each kind of journal begins its own structure with this one. */
struct ms_journal {
    /* Other servers write to it too, so a cached game may be behind. */
    bool shared;

    /* Starts a chain, at version 0 or 1. */
    ms_result (*create)(ms_journal *journal, const ms_id *id, const ms_journal_record *record,
                        int64_t now);

    /* Adds a record, whole or not at all, if the chain still ends at `expected`; else
     * MS_VERSION_CONFLICT. Only after MS_UNAVAILABLE is it unknown whether it was added. */
    ms_result (*append)(ms_journal *journal, const ms_id *id, ms_journal_position expected,
                        const ms_journal_record *record, int64_t now);

    /* Visits in order the records that end at version `from` or later (0: all of them), in bounded
     * memory. `end` gets the chain's position as of the last record visited, or its present
     * position. */
    ms_result (*read)(ms_journal *journal, const ms_id *id, uint32_t from, int64_t now,
                      ms_journal_visitor *visit, void *context, ms_journal_position *end);

    ms_result (*remove)(ms_journal *journal, const ms_id *id);

    /* Called about once a second, to delete expired games in short steps. May be NULL. */
    void (*tidy)(ms_journal *journal, int64_t now);

    /* MS_OK where games can be read and written now. */
    ms_result (*check)(ms_journal *journal);

    /* Shared journals only; neither blocks. From `watch` until `unwatch` the listener is called,
     * on the journal's own thread: once the watch is in force, whenever another server appends to
     * the game or removes it, and after any outage. Calls for one id are counted, and pair up. */
    ms_result (*watch)(ms_journal *journal, const ms_id *id);
    void (*unwatch)(ms_journal *journal, const ms_id *id);

    /* Returns once the listener is no longer running, and frees the journal. */
    void (*close)(ms_journal *journal);
};

typedef struct {
    int64_t ttl_ms;
    ms_journal_listener *listener;
    void *listener_context;
} ms_journal_config;

/* Opens `sqlite:PATH` or `redis://...`. On failure returns NULL and writes one line that names the
 * cause, and never a password, to `error`. */
ms_journal *ms_journal_open(const char *address, const ms_journal_config *config, char *error,
                            size_t error_size);

#endif
