/* Runs the network threads, and carries new and resumed connections to them. */
#include "http/loops.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    CONNECTIONS_A_DAEMON = 256
};

typedef struct arrival {
    int fd;
    struct sockaddr_storage peer;
    socklen_t peer_size;
    STAILQ_ENTRY(arrival) link;
} arrival;

typedef struct {
    const ms_loops *shared;
    pthread_t thread;
    ms_daemons daemons;
    int wake_fd; /* An eventfd, which other threads write to wake this one. */

    pthread_mutex_t lock; /* Guards all that follows. */
    STAILQ_HEAD(, arrival) arrivals;
    STAILQ_HEAD(, ms_resumption) resumed;
    bool stop;
    bool woken; /* `wake_fd` has been written since the thread last took its queues. */
} loop;

struct ms_loops {
    ms_loops_config config;
    unsigned started;
    loop all[];
};

/* A connection's descriptor decides its thread and its daemon. The system gives a new connection
 * the lowest free one, so the threads take turns, and the first daemons are filled first. */
static loop *loop_of(ms_loops *loops, int fd) {
    return &loops->all[(unsigned)fd % loops->config.threads];
}

static size_t daemon_of(const ms_loops *loops, int fd) {
    return (unsigned)fd / loops->config.threads / CONNECTIONS_A_DAEMON % MS_MAX_DAEMONS;
}

/* Each thread has an eventfd, and each daemon has an epoll set. By the rule above, the daemons
 * after each thread's first are at most one for every CONNECTIONS_A_DAEMON descriptors. */
size_t ms_loops_files_needed(unsigned threads, size_t file_limit) {
    return 2 * (size_t)threads + file_limit / CONNECTIONS_A_DAEMON;
}

/* Writing to an eventfd fails only if its counter would overflow, and this one stays near 0. */
static void unlock_and_wake(loop *self) {
    const bool was_woken = self->woken;
    self->woken = true;
    pthread_mutex_unlock(&self->lock);
    if (!was_woken)
        (void)eventfd_write(self->wake_fd, 1);
}

void ms_loops_add(ms_loops *loops, int fd, const struct sockaddr_storage *peer,
                  socklen_t peer_size) {
    arrival *client = malloc(sizeof *client);
    if (!client) {
        close(fd);
        return;
    }
    *client = (arrival){.fd = fd, .peer = *peer, .peer_size = peer_size};
    atomic_fetch_add(loops->config.connection_count, 1);

    loop *self = loop_of(loops, fd);
    pthread_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->arrivals, client, link);
    unlock_and_wake(self);
}

void ms_loops_resume(ms_loops *loops, ms_resumption *resumption) {
    loop *self = loop_of(loops, resumption->fd);
    pthread_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->resumed, resumption, link);
    unlock_and_wake(self);
}

static void clear_queues(loop *self) {
    STAILQ_INIT(&self->arrivals);
    STAILQ_INIT(&self->resumed);
    self->woken = false;
}

/* Adds the new connections and resumes the others. Returns false once the thread is to stop. */
static bool take_queues(loop *self) {
    (void)eventfd_read(self->wake_fd, &(eventfd_t){0});
    pthread_mutex_lock(&self->lock);
    arrival *client = STAILQ_FIRST(&self->arrivals);
    ms_resumption *resumed = STAILQ_FIRST(&self->resumed);
    const bool stop = self->stop;
    clear_queues(self);
    pthread_mutex_unlock(&self->lock);

    while (client) {
        arrival *next = STAILQ_NEXT(client, link);
        ms_daemons_add(&self->daemons, daemon_of(self->shared, client->fd), client->fd,
                       (struct sockaddr *)&client->peer, client->peer_size);
        free(client);
        client = next;
    }
    for (; resumed; resumed = STAILQ_NEXT(resumed, link))
        ms_daemons_resume(&self->daemons, daemon_of(self->shared, resumed->fd), resumed->handle);
    return !stop;
}

static void *serve(void *context) {
    loop *self = context;
    for (;;) {
        if (ms_daemons_wait(&self->daemons, self->wake_fd) && !take_queues(self))
            return NULL;
        const size_t closed = ms_daemons_run(&self->daemons);
        if (closed > 0)
            atomic_fetch_sub(self->shared->config.connection_count, closed);
    }
}

static void release(loop *self) {
    ms_daemons_stop(&self->daemons);
    if (self->wake_fd >= 0)
        close(self->wake_fd);
    pthread_mutex_destroy(&self->lock);
}

static bool start(const ms_loops *loops, loop *self) {
    self->shared = loops;
    self->daemons.start = loops->config.start_daemon;
    self->daemons.context = loops->config.context;
    self->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&self->lock, NULL);
    clear_queues(self);
    if (self->wake_fd >= 0 && ms_daemons_start(&self->daemons) &&
        pthread_create(&self->thread, NULL, serve, self) == 0)
        return true;
    release(self);
    return false;
}

ms_loops *ms_loops_start(const ms_loops_config *config) {
    ms_loops *loops = calloc(1, sizeof *loops + config->threads * sizeof(loop));
    if (!loops)
        return NULL;
    loops->config = *config;

    for (; loops->started < config->threads; loops->started++) {
        if (!start(loops, &loops->all[loops->started])) {
            ms_loops_stop(loops);
            return NULL;
        }
    }
    return loops;
}

/* A running thread may add to any other's queues, so all are joined before any is released. */
void ms_loops_stop(ms_loops *loops) {
    if (!loops)
        return;
    for (unsigned i = 0; i < loops->started; i++) {
        loop *self = &loops->all[i];
        pthread_mutex_lock(&self->lock);
        self->stop = true;
        unlock_and_wake(self);
        pthread_join(self->thread, NULL);
    }
    for (unsigned i = 0; i < loops->started; i++)
        release(&loops->all[i]);
    free(loops);
}
