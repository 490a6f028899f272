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
    /* Called once. A job that is `cancelled` only reports so, on the thread that stops the pool. */
    void (*run)(void *context, bool cancelled);
    void *context;
    uint64_t client;

    uint64_t round; /* The rest belongs to the queue. */
    TAILQ_ENTRY(ms_job) link;
} ms_job;

typedef struct {
    unsigned threads;
    size_t capacity;
    int niceness;
    bool fair; /* Clients take turns, and none may fill over half the queue. */
} ms_workers_config;

/* Keeps `queued` at the queue's length. NULL where memory or threads are lacking. */
ms_workers *ms_workers_start(const ms_workers_config *config, atomic_size_t *queued);

/* False where the queue is full or stopped. */
bool ms_workers_submit(ms_workers *workers, ms_job *job);

/* Cancels the queued jobs and waits for the running ones. Both take NULL. */
void ms_workers_stop(ms_workers *workers);
void ms_workers_free(ms_workers *workers);

#endif
