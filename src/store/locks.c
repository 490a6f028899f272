/* Taking a write lock with a limit on the wait, and waking those who did not get it. */
#include "store/locks.h"

#include <time.h>

static const long patience_ns = 10000000;

void ms_locks_init(ms_locks *locks) {
    pthread_mutex_init(&locks->write, NULL);
    pthread_mutex_init(&locks->state, NULL);
    atomic_init(&locks->waiters, NULL);
}

void ms_locks_close(ms_locks *locks) {
    pthread_mutex_destroy(&locks->write);
    pthread_mutex_destroy(&locks->state);
}

bool ms_locks_try_write(ms_locks *locks) {
    if (pthread_mutex_trylock(&locks->write) == 0)
        return true;
    if (locks->waiters) /* Another request has found already that the wait is long. */
        return false;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += patience_ns;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    return pthread_mutex_timedlock(&locks->write, &deadline) == 0;
}

/* This and ms_locks_await both work under `state`, so no waiter is added too late to be woken. */
void ms_locks_end_write(ms_locks *locks) {
    pthread_mutex_lock(&locks->state);
    ms_waiter *waiter = locks->waiters ? atomic_exchange(&locks->waiters, NULL) : NULL;
    pthread_mutex_unlock(&locks->write);
    pthread_mutex_unlock(&locks->state);
    while (waiter) {
        ms_waiter *next = waiter->next; /* A waiter may be freed as soon as it is woken. */
        waiter->wake(waiter->context);
        waiter = next;
    }
}

bool ms_locks_await(ms_locks *locks, ms_waiter *waiter) {
    pthread_mutex_lock(&locks->state);
    const bool busy = pthread_mutex_trylock(&locks->write) != 0;
    if (busy)
        waiter->next = atomic_exchange(&locks->waiters, waiter);
    else
        pthread_mutex_unlock(&locks->write);
    pthread_mutex_unlock(&locks->state);
    return busy;
}
