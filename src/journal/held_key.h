/* A journal's copy in memory of the key that it stores. Many threads may use it at once. */
#ifndef JOURNAL_HELD_KEY_H
#define JOURNAL_HELD_KEY_H

#include <pthread.h>

#include "minesweeper/journal.h"

/* Start it with `lock` set to PTHREAD_RWLOCK_INITIALIZER, and the rest as zeros. */
typedef struct {
    pthread_rwlock_t lock;
    bool known;
    uint8_t bytes[MS_JOURNAL_KEY_BYTES];
} ms_held_key;

/* False until a key has been set. */
bool ms_held_key_get(ms_held_key *held, uint8_t key[MS_JOURNAL_KEY_BYTES]);

void ms_held_key_set(ms_held_key *held, const uint8_t key[MS_JOURNAL_KEY_BYTES]);

#endif
