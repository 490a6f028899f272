/* A bounded queue of jobs, and the threads that run them. */
#ifndef HTTP_WORKERS_H
#define HTTP_WORKERS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct ms_workers ms_workers;

typedef struct ms_job {
    /* Called exactly once. If `cancelled` is true, it is called on the thread that stops the
     * workers, and must only report that the job was not done. */
    void (*run)(void *context, bool cancelled);
    void *context;
    uint64_t client;

    uint64_t round; /* Only the queue uses this member and the next. */
    TAILQ_ENTRY(ms_job) link;
} ms_job;

typedef struct {
    unsigned threads;
    size_t capacity;
    int niceness;
    bool fair; /* Clients are served in rotation, and none may fill over half the queue. */
} ms_workers_config;

/* Starts the threads, and from then on keeps `*queued` equal to the queue's length. Returns NULL
 * for lack of memory or threads. */
ms_workers *ms_workers_start(const ms_workers_config *config, atomic_size_t *queued);

/* False where the queue is full or stopped. */
bool ms_workers_submit(ms_workers *workers, ms_job *job);

/* Stopping cancels the queued jobs and waits for the running ones. In both calls `workers` may be
 * NULL. */
void ms_workers_stop(ms_workers *workers);
void ms_workers_free(ms_workers *workers);

#endif
