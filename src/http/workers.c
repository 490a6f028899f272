/* Runs queued jobs on worker threads, in order of arrival or fairly between clients. */
#include "http/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "minesweeper/system.h"

struct ms_workers {
    ms_workers_config config;
    atomic_size_t *queued;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, ms_job) queue;
    uint64_t round; /* The round of the last job that was taken. */
    bool stopped;
    unsigned thread_count;
    pthread_t threads[];
};

static ms_job *take_job(ms_workers *workers) {
    ms_job *job = TAILQ_FIRST(&workers->queue);
    if (job) {
        TAILQ_REMOVE(&workers->queue, job, link);
        workers->round = job->round;
        atomic_fetch_sub(workers->queued, 1);
    }
    return job;
}

static void *work(void *context) {
    ms_workers *workers = context;
    /* On Linux each thread has its own priority. Lowering it lets a click overtake long work. */
    const id_t self = (id_t)gettid();
    const int niceness = workers->config.niceness;
    if (niceness > 0 &&
        setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + niceness) != 0)
        ms_system_log("cannot lower a worker's priority, so long work may delay clicks: %m");

    pthread_mutex_lock(&workers->lock);
    while (!workers->stopped) {
        ms_job *job = take_job(workers);
        if (!job) {
            pthread_cond_wait(&workers->changed, &workers->lock);
            continue;
        }
        pthread_mutex_unlock(&workers->lock);
        job->run(job->context, false);
        pthread_mutex_lock(&workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

ms_workers *ms_workers_start(const ms_workers_config *config, atomic_size_t *queued) {
    ms_workers *workers = calloc(1, sizeof *workers + config->threads * sizeof(pthread_t));
    if (!workers)
        return NULL;
    workers->config = *config;
    workers->queued = queued;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->changed, NULL);
    TAILQ_INIT(&workers->queue);

    for (; workers->thread_count < config->threads; workers->thread_count++) {
        if (pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) != 0) {
            ms_workers_free(workers);
            return NULL;
        }
    }
    return workers;
}

/* The queue is ordered in rounds, and a round has one job of each waiting client. So a new client's
 * job passes most of another's backlog, and yet no job waits for ever. Returns false if this client
 * already fills half of the queue. */
static bool enqueue_fairly(ms_workers *workers, ms_job *job) {
    size_t own_jobs = 0;
    job->round = workers->round + 1;
    for (ms_job *other = TAILQ_FIRST(&workers->queue); other; other = TAILQ_NEXT(other, link)) {
        if (other->client == job->client) {
            own_jobs++;
            job->round = other->round + 1;
        }
    }
    if (own_jobs >= workers->config.capacity / 2)
        return false;

    ms_job *later = TAILQ_FIRST(&workers->queue);
    while (later && later->round <= job->round)
        later = TAILQ_NEXT(later, link);
    if (later)
        TAILQ_INSERT_BEFORE(later, job, link);
    else
        TAILQ_INSERT_TAIL(&workers->queue, job, link);
    return true;
}

bool ms_workers_submit(ms_workers *workers, ms_job *job) {
    pthread_mutex_lock(&workers->lock);
    bool taken = !workers->stopped && atomic_load(workers->queued) < workers->config.capacity;
    if (taken && workers->config.fair)
        taken = enqueue_fairly(workers, job);
    else if (taken)
        TAILQ_INSERT_TAIL(&workers->queue, job, link);
    if (taken)
        atomic_fetch_add(workers->queued, 1);
    pthread_mutex_unlock(&workers->lock);
    if (taken)
        pthread_cond_signal(&workers->changed);
    return taken;
}

void ms_workers_stop(ms_workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopped = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);

    /* No other thread touches the queue once it is stopped. */
    for (ms_job *job = take_job(workers); job; job = take_job(workers))
        job->run(job->context, true);
    while (workers->thread_count > 0)
        pthread_join(workers->threads[--workers->thread_count], NULL);
}

void ms_workers_free(ms_workers *workers) {
    if (!workers)
        return;
    ms_workers_stop(workers);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}
