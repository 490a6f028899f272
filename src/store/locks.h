/* The two locks of a game or a challenge, taken in this order:
 *
 *     write   lets one request at a time make a change; held until the journal has it
 *     state   guards the bytes; held to apply a brief change or to read a piece of a reply
 *
 * A reply in progress takes only `state`, so it never waits on a journal. Nor does it wait for a
 * long move, which ms_entry_apply makes on a copy of the game. Loading from a journal
 * holds `write` for long, so a request may leave a waiter and give its thread back. */
#ifndef STORE_LOCKS_H
#define STORE_LOCKS_H

#include <pthread.h>
#include <stdatomic.h>

#include "minesweeper/store.h"

typedef struct {
    pthread_mutex_t write;
    pthread_mutex_t state;
    _Atomic(ms_waiter *) waiters; /* For `write`. Changed under `state`, and read without it. */
} ms_locks;

void ms_locks_init(ms_locks *locks);
void ms_locks_close(ms_locks *locks);

/* Takes `write` if it is free within a few milliseconds, which is longer than a change holds it. */
bool ms_locks_try_write(ms_locks *locks);

/* Releases `write`, and wakes the waiters. */
void ms_locks_end_write(ms_locks *locks);

/* Adds a waiter, unless `write` is free. */
bool ms_locks_await(ms_locks *locks, ms_waiter *waiter);

#endif
