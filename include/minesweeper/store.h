/* Games by id: their locks, their expiry and the memory budget, with an optional journal behind.
 *
 * Every call is safe from any thread. Where ms_store_has_journal, those that return an ms_result
 * may wait on it and fail with MS_UNAVAILABLE, MS_DAMAGED or MS_DISK_FULL. Times are milliseconds
 * since the Unix epoch. */
#ifndef MINESWEEPER_STORE_H
#define MINESWEEPER_STORE_H

#include <sys/queue.h>

#include "minesweeper/game.h"
#include "minesweeper/id.h"
#include "minesweeper/journal.h"

/* How long after its last move a game in play is safe from leaving memory to make room. */
enum {
    MS_PLAYING_STAYS_MS = 60 * 60 * 1000
};

typedef struct ms_store ms_store;

/* A counted reference to one game. It stays readable after the game is deleted or expires. */
typedef struct ms_entry ms_entry;

typedef struct {
    const char *journal; /* An address for ms_journal_open, or NULL for memory alone. */
    int64_t ttl_ms;
    size_t max_bytes;
    int64_t max_disk_bytes; /* 0 is no limit. */
    const char *redis_ca;   /* As in ms_journal_config. */
} ms_store_config;

/* What a game keeps of the challenge that dealt it. */
typedef struct {
    ms_id challenge;
    uint32_t entry_number;
    uint32_t board_number;
    bool hints_allowed;
} ms_deal;

/* Moves to be made all or none, with no other client's in between. */
typedef struct {
    const ms_move *moves;
    size_t count;
    bool conditional; /* Only if the game is at `if_version`. */
    uint64_t if_version;
    const uint8_t *layout; /* NULL, or laid for a first reveal of `layout_cell`. */
    uint32_t layout_cell;
} ms_batch;

typedef struct {
    ms_summary before;
    ms_summary after;
    size_t reached; /* How many moves were made. Where one is refused, this is its index. */

    /* These are 0 unless a move was recorded. */
    size_t bytes;    /* The memory that the game holds. */
    int64_t idle_ms; /* How long the game had gone without a move. */
} ms_batch_outcome;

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

typedef enum {
    MS_TO_READ,
    MS_TO_PLAY, /* The game may be behind a shared journal, which ms_store_play finds out. */
} ms_purpose;

/* A watcher is woken after each recorded move, and when the game leaves. `wake` runs on another
 * thread with the entry locked, so it must do no more than signal. */
typedef struct ms_watcher {
    void (*wake)(void *context);
    void *context;

    bool idle; /* The rest belongs to the store. */
    LIST_ENTRY(ms_watcher) link;
} ms_watcher;

/* A request that waits for a busy game. `wake` is called once, on another thread, and only signals.
 */
typedef struct ms_waiter {
    ms_id id;
    void (*wake)(void *context);
    void *context;
    struct ms_waiter *next; /* It belongs to the store. */
} ms_waiter;

/* What a locked entry shows. The game may hold later moves that are not recorded yet. */
typedef struct {
    const ms_game *game; /* NULL for an idle watcher whose game has left memory to make room. */
    uint32_t version;
    bool gone;
} ms_view;

/* On failure returns NULL and writes one line that names the cause to `error`. */
ms_store *ms_store_new(const ms_store_config *config, char *error, size_t error_size);

/* Every entry has been released. */
void ms_store_free(ms_store *store);

bool ms_store_has_journal(const ms_store *store);

/* Copies the key that ids are sealed under, and never waits. Returns false while a journal has
 * none. Without a journal it lasts as long as the store, like the games. */
bool ms_store_key(ms_store *store, uint8_t key[MS_JOURNAL_KEY_BYTES]);

/* Takes `game` over, on failure too. It gets a random id if `id` is NULL. `deal` is copied, and is
 * NULL for an ordinary game. Fails with MS_FULL, or with MS_EXISTS where a game has that id. */
ms_result ms_store_create(ms_store *store, ms_game *game, const ms_id *id, const ms_deal *deal,
                          ms_entry **entry);

/* Fails with MS_NOT_FOUND, or with MS_FULL where there is no room to load the game. */
ms_result ms_store_open(ms_store *store, const ms_id *id, ms_purpose purpose, int64_t now,
                        ms_entry **entry);

/* Takes NULL too. */
void ms_store_release(ms_store *store, ms_entry *entry);

/* Makes the batch's moves, and stops early if one ends the game. Fails as ms_game_play does, or
 * with MS_VERSION_CONFLICT, MS_FULL or MS_NOT_FOUND. In every case `outcome` says where the game
 * stands. If the game had to be loaded afresh, `*entry` is replaced with the new one. */
ms_result ms_store_play(ms_store *store, ms_entry **entry, const ms_batch *batch, int64_t now,
                        ms_batch_outcome *outcome);

/* Fails with MS_NOT_FOUND or MS_DEALT. The game is not loaded, so a damaged one can be deleted. */
ms_result ms_store_delete(ms_store *store, const ms_id *id, int64_t now);

/* Deletes a dealt game that no client has heard of. Where that fails, the game is left to expire.
 */
void ms_store_withdraw(ms_store *store, const ms_id *id, int64_t now);

/* With a journal, opening and playing fail with MS_BUSY rather than keep a thread waiting while
 * another request loads the game. This has `waiter` woken when the game is free. It returns false,
 * and never wakes it, where the game is free already. The waiter's id may be that of a challenge,
 * and one that waits for a dealt game waits for its challenge too. */
bool ms_store_await(ms_store *store, ms_waiter *waiter, int64_t now);

/* Neither waits on the journal. The caller keeps `watcher`, and one reference to `entry` for it,
 * until it has unwatched. In between it reads the game only through ms_entry_lock. */
ms_result ms_store_watch(ms_store *store, ms_entry *entry, ms_watcher *watcher);
void ms_store_unwatch(ms_store *store, ms_entry *entry, ms_watcher *watcher);

/* Drops expired games. To be called about once a second; it may wait on the journal. */
void ms_store_tidy(ms_store *store, int64_t now);

/* How long a game is kept after its last move. */
int64_t ms_store_ttl_ms(const ms_store *store);

/* Takes `bytes` off the budget, in place of any earlier figure. They are memory that games have
 * left behind, and that the process cannot give back to the system. */
void ms_store_set_stranded(ms_store *store, size_t bytes);

/* MS_OK where games can be read and written now. */
ms_result ms_store_check(ms_store *store);

ms_store_stats ms_store_read_stats(ms_store *store);

/* These never change, and need no lock. */
const ms_id *ms_entry_id(const ms_entry *entry);
const ms_settings *ms_entry_settings(const ms_entry *entry);
const ms_deal *ms_entry_deal(const ms_entry *entry); /* NULL for an ordinary game. */

/* The memory that the game holds. It needs no lock. */
size_t ms_entry_memory(const ms_entry *entry);

/* Takes the lock for itself. */
ms_summary ms_entry_summary(ms_entry *entry, uint32_t version);

/* This lock is never held across a wait on the journal or on a client. */
ms_view ms_entry_lock(ms_entry *entry);
void ms_entry_unlock(ms_entry *entry);

/* Says, with the entry locked, that the watcher has read every move. Until the next move, it then
 * does not keep the game from leaving memory. */
void ms_entry_note_idle(ms_entry *entry, ms_watcher *watcher);

#endif
