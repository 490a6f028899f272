/* Hands work to the deputy. It waits only on a semaphore, never on a lock that a caller holds. */
#include "journal/sqlite/deputy.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "minesweeper/system.h"

struct ms_deputy {
    pthread_t thread;
    int niceness;
    sem_t asked;
    sem_t done;

    pthread_mutex_t callers;     /* Lets one caller at a time use the members below. */
    void (*work)(void *context); /* NULL tells the deputy to end. */
    void *context;
    int64_t cpu_us; /* What the work took. */
};

/* On Linux each thread has its own, and a higher number is a lower priority. */
static int own_niceness(void) {
    return getpriority(PRIO_PROCESS, 0);
}

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0)
        continue; /* A signal interrupted the wait. */
}

static void *serve(void *context) {
    ms_deputy *deputy = context;
    for (wait_for(&deputy->asked); deputy->work; wait_for(&deputy->asked)) {
        const int64_t began_cpu_us = ms_system_thread_cpu_us();
        deputy->work(deputy->context);
        deputy->cpu_us = ms_system_thread_cpu_us() - began_cpu_us;
        sem_post(&deputy->done);
    }
    return NULL;
}

ms_deputy *ms_deputy_start(void) {
    ms_deputy *deputy = malloc(sizeof *deputy);
    if (!deputy)
        return NULL;
    *deputy = (ms_deputy){.niceness = own_niceness(), .callers = PTHREAD_MUTEX_INITIALIZER};
    sem_init(&deputy->asked, 0, 0);
    sem_init(&deputy->done, 0, 0);
    if (pthread_create(&deputy->thread, NULL, serve, deputy) == 0)
        return deputy;
    free(deputy);
    return NULL;
}

void ms_deputy_run(ms_deputy *deputy, void (*work)(void *context), void *context) {
    if (own_niceness() <= deputy->niceness) {
        work(context);
        return;
    }
    pthread_mutex_lock(&deputy->callers);
    deputy->work = work;
    deputy->context = context;
    sem_post(&deputy->asked);
    wait_for(&deputy->done);
    ms_system_add_thread_cpu_us(deputy->cpu_us);
    pthread_mutex_unlock(&deputy->callers);
}

void ms_deputy_stop(ms_deputy *deputy) {
    if (!deputy)
        return;
    deputy->work = NULL;
    sem_post(&deputy->asked);
    pthread_join(deputy->thread, NULL);
    sem_destroy(&deputy->asked);
    sem_destroy(&deputy->done);
    pthread_mutex_destroy(&deputy->callers);
    free(deputy);
}
