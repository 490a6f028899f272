/* Making an item, locking it, and waking those who wait for it or watch it. */
#include "store/item.h"

#include <stdlib.h>
#include <time.h>

/* An ordinary change holds the write lock for less than this. */
static const long brief_wait_ns = 10000000;

ms_item *ms_item_new(const ms_item_type *type, const ms_id *id) {
    ms_item *item = calloc(1, type->size);
    if (!item)
        return NULL;
    item->link.chain = (ms_chain){type->kind, *id};
    item->type = type;
    atomic_init(&item->references, 1);
    pthread_mutex_init(&item->write_lock, NULL);
    pthread_mutex_init(&item->state_lock, NULL);
    item->lifetime = (ms_lifetime){.evictable_at = INT64_MAX, .expires_at = INT64_MAX};
    return item;
}

void ms_item_free(ms_item *item) {
    item->type->clear(item);
    pthread_mutex_destroy(&item->write_lock);
    pthread_mutex_destroy(&item->state_lock);
    free(item);
}

size_t ms_item_bytes(const ms_item *item) {
    return item->type->size + MS_LINK_OVERHEAD + item->type->measure(item);
}

void ms_item_lock(ms_item *item) {
    pthread_mutex_lock(&item->state_lock);
}

void ms_item_unlock(ms_item *item) {
    pthread_mutex_unlock(&item->state_lock);
}

bool ms_item_begin_write(ms_item *item, ms_if_busy if_busy) {
    if (if_busy == MS_KEEP_WAITING)
        return pthread_mutex_lock(&item->write_lock) == 0;
    if (pthread_mutex_trylock(&item->write_lock) == 0)
        return true;
    if (item->waiters) /* Another request has found already that the wait is long. */
        return false;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += brief_wait_ns;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    return pthread_mutex_timedlock(&item->write_lock, &deadline) == 0;
}

/* This and ms_item_await both hold the state lock, so no waiter is added too late to be woken. */
void ms_item_end_write(ms_item *item) {
    ms_item_lock(item);
    ms_waiter *waiter = item->waiters ? atomic_exchange(&item->waiters, NULL) : NULL;
    pthread_mutex_unlock(&item->write_lock);
    ms_item_unlock(item);
    while (waiter) {
        ms_waiter *next = waiter->next; /* A waiter may be freed as soon as it is woken. */
        waiter->wake(waiter->context);
        waiter = next;
    }
}

bool ms_item_await(ms_item *item, ms_waiter *waiter) {
    ms_item_lock(item);
    const bool busy = pthread_mutex_trylock(&item->write_lock) != 0;
    if (busy)
        waiter->next = atomic_exchange(&item->waiters, waiter);
    else
        pthread_mutex_unlock(&item->write_lock);
    ms_item_unlock(item);
    return busy;
}

static void wake_watchers(ms_item *item) {
    atomic_store_explicit(&item->idle_watchers, 0, memory_order_release);
    for (ms_watcher *watcher = LIST_FIRST(&item->watchers); watcher;
         watcher = LIST_NEXT(watcher, link)) {
        watcher->idle = false;
        watcher->wake(watcher->context);
    }
}

void ms_item_publish(ms_item *item, uint32_t version) {
    ms_item_lock(item);
    item->version = version;
    wake_watchers(item);
    ms_item_unlock(item);
}

void ms_item_wake_watchers(ms_item *item) {
    ms_item_lock(item);
    wake_watchers(item);
    ms_item_unlock(item);
}
