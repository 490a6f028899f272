/* Queues tasks, and runs them in order of arrival, as many as it can in each transaction. */
#include "journal/sqlite/writer.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "minesweeper/system.h"

enum {
    ROW_BYTES = 4096 /* About what a new row writes to the log, beside its record. */
};

/* A queued task. It lives on the stack of its caller. */
typedef struct job {
    ms_task task;
    ms_result result;
    int64_t cpu_us;
    sem_t done;
    STAILQ_ENTRY(job) link;
} job;

typedef STAILQ_HEAD(job_list, job) job_list;

struct ms_writer {
    ms_database *database;
    pthread_t thread;

    pthread_mutex_t lock; /* Guards the members below. */
    pthread_cond_t changed;
    job_list queue;
    bool stopping;
};

/* Waits for a job, and moves it to `batch`. If it adds a record, so are the next ones that do,
 * as long as they fit in a step. Returns their number, which is 0 when it is time to stop. */
static int take_batch(ms_writer *writer, job_list *batch) {
    pthread_mutex_lock(&writer->lock);
    while (STAILQ_EMPTY(&writer->queue) && !writer->stopping)
        pthread_cond_wait(&writer->changed, &writer->lock);
    int count = 0;
    int64_t bytes = 0;
    for (job *next = STAILQ_FIRST(&writer->queue); next; next = STAILQ_FIRST(&writer->queue)) {
        const bool adds = next->task.kind == MS_TASK_ADDS;
        bytes += ROW_BYTES + (int64_t)next->task.record_size;
        if (count > 0 && (!adds || bytes > writer->database->space.step))
            break;
        STAILQ_REMOVE_HEAD(&writer->queue, link);
        STAILQ_INSERT_TAIL(batch, next, link);
        count++;
        if (!adds)
            break;
    }
    pthread_mutex_unlock(&writer->lock);
    return count;
}

static void run_each(ms_database *database, job_list *batch) {
    for (job *each = STAILQ_FIRST(batch); each; each = STAILQ_NEXT(each, link))
        each->result = each->task.run(database, each->task.context);
}

/* Returns MS_OK, or a failure that stands for every job of the batch. */
static ms_result run_batch(ms_database *database, job_list *batch) {
    const ms_task_kind kind = STAILQ_FIRST(batch)->task.kind;
    if (kind == MS_TASK_ALONE) {
        run_each(database, batch);
        return ms_database_take_error(database);
    }
    const ms_result result = ms_database_begin(database);
    if (result != MS_OK)
        return result;
    database->log_has_deletions |= kind == MS_TASK_DELETES;
    run_each(database, batch);
    return ms_database_commit(database);
}

static void *serve(void *context) {
    ms_writer *writer = context;
    for (;;) {
        job_list batch = STAILQ_HEAD_INITIALIZER(batch);
        const int count = take_batch(writer, &batch);
        if (count == 0)
            return NULL;
        const int64_t began_cpu_us = ms_system_thread_cpu_us();
        const ms_result failure = run_batch(writer->database, &batch);
        const int64_t cpu_us = (ms_system_thread_cpu_us() - began_cpu_us) / count;

        for (job *each = STAILQ_FIRST(&batch), *next = NULL; each; each = next) {
            next = STAILQ_NEXT(each, link); /* The job is gone once its caller has woken. */
            each->cpu_us = cpu_us;
            if (failure != MS_OK)
                each->result = failure;
            sem_post(&each->done);
        }
        ms_database_tend_log(writer->database);
    }
}

ms_writer *ms_writer_start(ms_database *database) {
    ms_writer *writer = malloc(sizeof *writer);
    if (!writer)
        return NULL;
    *writer = (ms_writer){.database = database,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .changed = PTHREAD_COND_INITIALIZER,
                          .queue = STAILQ_HEAD_INITIALIZER(writer->queue)};
    if (pthread_create(&writer->thread, NULL, serve, writer) == 0)
        return writer;
    free(writer);
    return NULL;
}

ms_result ms_writer_run(ms_writer *writer, ms_task task) {
    job queued = {.task = task};
    sem_init(&queued.done, 0, 0);
    pthread_mutex_lock(&writer->lock);
    STAILQ_INSERT_TAIL(&writer->queue, &queued, link);
    pthread_mutex_unlock(&writer->lock);
    pthread_cond_signal(&writer->changed);

    while (sem_wait(&queued.done) != 0)
        continue; /* A signal interrupted the wait. */
    sem_destroy(&queued.done);
    ms_system_add_thread_cpu_us(queued.cpu_us);
    return queued.result;
}

void ms_writer_stop(ms_writer *writer) {
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_cond_signal(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}
