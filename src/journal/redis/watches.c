/* A hash table of the watched games, and the queue of the subscriber's tasks for them. */
#include "journal/redis/watches.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum {
    BUCKET_COUNT = 4096
};

typedef struct watch {
    ms_id id;
    size_t count;
    ms_watch_task task; /* The watch is queued unless this is MS_WATCH_NOTHING. */
    LIST_ENTRY(watch) in_bucket;
    STAILQ_ENTRY(watch) in_queue;
} watch;

LIST_HEAD(bucket, watch);

struct ms_watches {
    pthread_mutex_t lock;
    struct bucket buckets[BUCKET_COUNT];
    STAILQ_HEAD(, watch) queue;
};

ms_watches *ms_watches_new(void) {
    ms_watches *watches = calloc(1, sizeof *watches);
    if (!watches)
        return NULL;
    pthread_mutex_init(&watches->lock, NULL);
    STAILQ_INIT(&watches->queue);
    return watches;
}

void ms_watches_free(ms_watches *watches) {
    if (!watches)
        return;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (watch *next = LIST_FIRST(&watches->buckets[i]); next;) {
            watch *entry = next;
            next = LIST_NEXT(entry, in_bucket);
            free(entry);
        }
    }
    pthread_mutex_destroy(&watches->lock);
    free(watches);
}

/* Ids are random, so their first two bytes serve as the hash. */
static struct bucket *bucket_of(ms_watches *watches, const ms_id *id) {
    return &watches->buckets[(id->bytes[0] << 8 | id->bytes[1]) % BUCKET_COUNT];
}

static watch *find(ms_watches *watches, const ms_id *id) {
    watch *entry = LIST_FIRST(bucket_of(watches, id));
    while (entry && memcmp(&entry->id, id, sizeof *id) != 0)
        entry = LIST_NEXT(entry, in_bucket);
    return entry;
}

/* A watch has one task at most, so a new one may replace MS_WATCH_NOTIFY. No news is lost by that:
 * Redis confirms each subscription, and the listener is notified of the confirmation too. */
static void assign(ms_watches *watches, watch *entry, ms_watch_task task) {
    if (entry->task == MS_WATCH_NOTHING)
        STAILQ_INSERT_TAIL(&watches->queue, entry, in_queue);
    entry->task = task;
}

static void forget(watch *entry) {
    LIST_REMOVE(entry, in_bucket);
    free(entry);
}

bool ms_watches_add(ms_watches *watches, const ms_id *id) {
    pthread_mutex_lock(&watches->lock);
    watch *entry = find(watches, id);
    if (!entry) {
        entry = calloc(1, sizeof *entry);
        if (entry) {
            entry->id = *id;
            LIST_INSERT_HEAD(bucket_of(watches, id), entry, in_bucket);
        }
    }
    if (entry) {
        entry->count++;
        assign(watches, entry, MS_WATCH_SUBSCRIBE);
    }
    pthread_mutex_unlock(&watches->lock);
    return entry != NULL;
}

void ms_watches_remove(ms_watches *watches, const ms_id *id) {
    pthread_mutex_lock(&watches->lock);
    watch *entry = find(watches, id);
    if (entry && --entry->count == 0)
        assign(watches, entry, MS_WATCH_UNSUBSCRIBE);
    pthread_mutex_unlock(&watches->lock);
}

void ms_watches_note_change(ms_watches *watches, const ms_id *id) {
    pthread_mutex_lock(&watches->lock);
    watch *entry = find(watches, id);
    if (entry && entry->task == MS_WATCH_NOTHING)
        assign(watches, entry, MS_WATCH_NOTIFY);
    pthread_mutex_unlock(&watches->lock);
}

void ms_watches_restart(ms_watches *watches) {
    pthread_mutex_lock(&watches->lock);
    STAILQ_INIT(&watches->queue);
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (watch *next = LIST_FIRST(&watches->buckets[i]); next;) {
            watch *entry = next;
            next = LIST_NEXT(entry, in_bucket);
            entry->task = MS_WATCH_NOTHING;
            if (entry->count > 0)
                assign(watches, entry, MS_WATCH_SUBSCRIBE);
            else
                forget(entry);
        }
    }
    pthread_mutex_unlock(&watches->lock);
}

ms_watch_task ms_watches_next(ms_watches *watches, ms_id *id) {
    pthread_mutex_lock(&watches->lock);
    watch *entry = STAILQ_FIRST(&watches->queue);
    const ms_watch_task task = entry ? entry->task : MS_WATCH_NOTHING;
    if (entry) {
        STAILQ_REMOVE_HEAD(&watches->queue, in_queue);
        *id = entry->id;
        entry->task = MS_WATCH_NOTHING;
        if (entry->count == 0)
            forget(entry);
    }
    pthread_mutex_unlock(&watches->lock);
    return task;
}
