/* Makes partial checkpoints on a thread and a connection of their own. */
#include "journal/sqlite/copier.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* https://sqlite.org/walformat.html gives the layout of the -shm file. */
    SHM_BLOCK_SIZE = 32768,
    PAGES_COPIED_OFFSET = 96,
};

typedef enum {
    IDLE,
    MARKED,  /* The end of the next pass is marked. */
    COPYING, /* The thread has the connections to itself. */
    STOPPED,
} stage;

struct ms_copier {
    const ms_sqlite_file *file;
    sqlite3 *db;
    sqlite3 *marker; /* No checkpoint goes past the commit that this connection is reading. */
    bool connected;
    pthread_t thread;

    pthread_mutex_t lock; /* Guards the members below. */
    pthread_cond_t changed;
    stage stage;
    int pages_copied;
};

static bool execute(sqlite3 *db, const char *sql) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool connect_to(const ms_sqlite_file *file, sqlite3 **db) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(file->path, db, flags, NULL) != SQLITE_OK)
        return false;
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* A read makes SQLite open the WAL. */
    return execute(*db, "PRAGMA synchronous = NORMAL; PRAGMA schema_version");
}

static bool mark(ms_copier *copier) {
    if (execute(copier->marker, "BEGIN; PRAGMA schema_version"))
        return true;
    (void)execute(copier->marker, "ROLLBACK");
    return false;
}

static void unmark(ms_copier *copier) {
    (void)execute(copier->marker, "ROLLBACK");
}

/* Makes the next checkpoint copy the WAL from its start. SQLite has no call for that, so this
 * clears its count in the -shm file. */
static void forget_what_was_copied(sqlite3 *db) {
    sqlite3_file *file = NULL;
    volatile void *block = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (file->pMethods->xShmMap(file, 0, SHM_BLOCK_SIZE, false, &block) == SQLITE_OK && block)
        ((volatile uint32_t *)block)[PAGES_COPIED_OFFSET / sizeof(uint32_t)] = 0;
}

/* Returns how many of the WAL's pages are in the file and on the disk. SQLite counts the pages of
 * a partial checkpoint as copied without flushing them. Linux drops the writes of a flush that
 * fails, so those pages must then be written again. */
static int make_pass(ms_copier *copier) {
    int copied = 0;
    const int code =
        sqlite3_wal_checkpoint_v2(copier->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, &copied);
    const bool flushed = fdatasync(copier->file->claim) == 0;
    if (!flushed)
        forget_what_was_copied(copier->db);
    unmark(copier);
    return code == SQLITE_OK && flushed ? copied : 0;
}

/* The caller holds the lock. */
static void enter(ms_copier *copier, stage next, int pages_copied) {
    copier->stage = next;
    copier->pages_copied = pages_copied;
    pthread_cond_broadcast(&copier->changed);
}

static void *serve(void *context) {
    ms_copier *copier = context;
    pthread_mutex_lock(&copier->lock);
    while (copier->stage != STOPPED) {
        if (copier->stage != COPYING) {
            pthread_cond_wait(&copier->changed, &copier->lock);
            continue;
        }
        pthread_mutex_unlock(&copier->lock);
        const int copied = make_pass(copier);
        pthread_mutex_lock(&copier->lock);
        enter(copier, IDLE, copied);
    }
    pthread_mutex_unlock(&copier->lock);
    return NULL;
}

static void discard(ms_copier *copier) {
    sqlite3_close(copier->marker);
    sqlite3_close(copier->db);
    pthread_cond_destroy(&copier->changed);
    pthread_mutex_destroy(&copier->lock);
    free(copier);
}

ms_copier *ms_copier_start(const ms_sqlite_file *file) {
    ms_copier *copier = malloc(sizeof *copier);
    if (!copier)
        return NULL;
    *copier = (ms_copier){
        .file = file, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    copier->connected = connect_to(file, &copier->db) && connect_to(file, &copier->marker);
    if (pthread_create(&copier->thread, NULL, serve, copier) == 0)
        return copier;
    discard(copier);
    return NULL;
}

bool ms_copier_advance(ms_copier *copier, int wanted) {
    pthread_mutex_lock(&copier->lock);
    const bool enough = copier->pages_copied >= wanted;
    if (copier->stage == MARKED)
        enter(copier, COPYING, 0);
    else if (copier->stage == IDLE && !enough && copier->connected && mark(copier))
        copier->stage = MARKED;
    pthread_mutex_unlock(&copier->lock);
    return enough;
}

void ms_copier_settle(ms_copier *copier) {
    pthread_mutex_lock(&copier->lock);
    while (copier->stage == COPYING)
        pthread_cond_wait(&copier->changed, &copier->lock);
    if (copier->stage == MARKED)
        unmark(copier);
    enter(copier, IDLE, 0);
    pthread_mutex_unlock(&copier->lock);
}

void ms_copier_stop(ms_copier *copier) {
    if (!copier)
        return;
    ms_copier_settle(copier);
    pthread_mutex_lock(&copier->lock);
    enter(copier, STOPPED, 0);
    pthread_mutex_unlock(&copier->lock);
    pthread_join(copier->thread, NULL);
    discard(copier);
}
