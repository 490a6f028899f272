/* The store keeps games and challenges by id, within one budget of memory, and with an optional
 * journal behind it. This header has the calls about the store as a whole. Those about one game are
 * in game_store.h, and those about one challenge in challenge_store.h.
 *
 * Every call is safe from any thread. Times are milliseconds since the Unix epoch. Where the store
 * has a journal, a call that returns an ms_result may wait on it, and may fail with MS_UNAVAILABLE,
 * MS_DAMAGED or MS_DISK_FULL. It may also fail with MS_BUSY, because another request is loading the
 * game or challenge, or because the copy that the caller holds has been replaced. The caller then
 * releases what it holds, calls ms_store_await, and starts again. */
#ifndef MINESWEEPER_STORE_H
#define MINESWEEPER_STORE_H

#include <sys/queue.h>

#include "minesweeper/game.h"
#include "minesweeper/id.h"
#include "minesweeper/journal.h"

typedef struct ms_store ms_store;

typedef struct {
    const char *journal; /* An address for ms_journal_open, or NULL for memory alone. */
    int64_t ttl_ms;
    size_t max_bytes;
    int64_t max_disk_bytes; /* 0 is no limit. */
    const char *redis_ca;   /* As in ms_journal_config. */
} ms_store_config;

typedef struct {
    size_t games[MS_STATUS_COUNT];
    uint64_t endings[MS_STATUS_COUNT]; /* The games that have been won and lost on this server. */
    size_t bytes;
    size_t stranded_bytes;
    size_t max_bytes;
    size_t challenges;
    size_t challenge_bytes; /* They are a part of `bytes`. */
    size_t max_challenge_bytes;
    uint64_t journal_errors;
    bool knows_usage; /* The journal has filled in `usage`. */
    ms_journal_usage usage;
} ms_store_stats;

/* Why a game or a challenge is opened. */
typedef enum {
    MS_TO_READ,
    MS_TO_PLAY, /* The copy may be behind the journal, since making a change finds that out. */
} ms_purpose;

/* A watcher is woken after each recorded move, and when the game leaves memory. `wake` runs on
 * another thread with the game locked, so it must do no more than signal. */
typedef struct ms_watcher {
    void (*wake)(void *context);
    void *context;

    bool idle; /* This and the link belong to the store. */
    LIST_ENTRY(ms_watcher) link;
} ms_watcher;

/* A request that waits after MS_BUSY. `wake` is called once, on another thread, and must do no more
 * than signal. */
typedef struct ms_waiter {
    ms_id id; /* Of a game or a challenge. */
    void (*wake)(void *context);
    void *context;
    struct ms_waiter *next; /* It belongs to the store. */
} ms_waiter;

/* On failure returns NULL and writes one line that names the cause to `error`. */
ms_store *ms_store_new(const ms_store_config *config, char *error, size_t error_size);

/* Every game and challenge must have been released. False where the journal could not flush its
 * last writes. */
bool ms_store_free(ms_store *store);

bool ms_store_has_journal(const ms_store *store);

/* Whether the last writes are safe from a power cut only once ms_store_free has returned. */
bool ms_store_needs_flush(const ms_store *store);

/* Copies the key that ids are sealed under, and never waits. Without a journal the key lasts as
 * long as the store, like the games. */
void ms_store_key(ms_store *store, uint8_t key[MS_JOURNAL_KEY_BYTES]);

/* Has `waiter` woken when its game or challenge is free. For a dealt game, that includes the
 * challenge that dealt it. Returns false, and never wakes the waiter, where they are free now. */
bool ms_store_await(ms_store *store, ms_waiter *waiter, int64_t now);

/* Drops what has expired, and fetches the moves that streams have missed in an outage. To be called
 * about once a second; it may wait on the journal. */
void ms_store_tidy(ms_store *store, int64_t now);

/* Takes `bytes` off the budget, in place of any earlier figure. They are memory that games have
 * left behind, and that the process cannot give back to the system. */
void ms_store_set_stranded(ms_store *store, size_t bytes);

/* MS_OK where games can be read and written now. */
ms_result ms_store_check(ms_store *store);

ms_store_stats ms_store_read_stats(ms_store *store);

#endif
