/* The thread that listens for other servers' moves, checks on Redis and recovers from outages. */
#include "journal/redis/subscriber.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "journal/outage.h"
#include "journal/redis/key.h"
#include "journal/redis/watches.h"
#include "minesweeper/system.h"

enum {
    TICK_MS = 250,
    RETRY_MS = 100,
    CHECK_INTERVAL_US = 1000000,
    /* Each pass of the loop handles at most this many replies and tasks, so that a flood of either
     * cannot hold up the other. */
    REPLIES_A_PASS = 4096,
    TASKS_A_PASS = 64,
};

static const char SUBJECT[] = "news of other servers' moves";

struct ms_subscriber {
    const ms_redis_address *address;
    ms_redis_pool *pool;
    ms_journal_config config;
    ms_watches *watches;
    pthread_t thread;
    int wake; /* An eventfd, which other threads write to wake this one. */
    atomic_bool stopping;

    /* Only the subscriber's thread uses the members below. */
    ms_redis_connection connection;
    ms_outage outage;
    uint64_t sender;       /* The pool's sender when this connection was made. */
    int64_t check_due;     /* On the steady clock, as is pong_deadline. */
    int64_t pong_deadline; /* 0 while no ping is unanswered. */
};

static bool is_text(const redisReply *reply, const void *bytes, size_t size) {
    return reply->type == REDIS_REPLY_STRING && (size_t)reply->len == size &&
           memcmp(reply->str, bytes, size) == 0;
}

static bool is_kind(const redisReply *reply, const char *kind) {
    return reply->type == REDIS_REPLY_ARRAY && reply->elements == 3 &&
           is_text(reply->element[0], kind, strlen(kind));
}

static bool hear(ms_subscriber *self, const redisReply *reply) {
    if (reply->type == REDIS_REPLY_ERROR)
        return ms_redis_fail(&self->connection, ms_redis_explain(&self->connection, reply));
    self->pong_deadline = 0; /* Any reply shows that the connection lives. */
    const bool news = is_kind(reply, "subscribe") ||
                      (is_kind(reply, "message") &&
                       !is_text(reply->element[2], &self->sender, sizeof self->sender));
    ms_id id;
    if (news && ms_redis_key_parse(reply->element[1]->str, (size_t)reply->element[1]->len, &id))
        ms_watches_note_change(self->watches, &id);
    return true;
}

/* Returns false if the connection has failed, as check_and_ping and do_tasks do. Sets `*more` if
 * replies may still be waiting. */
static bool hear_replies(ms_subscriber *self, bool *more) {
    for (size_t i = 0; i < REPLIES_A_PASS; i++) {
        redisReply *reply = NULL;
        if (!ms_redis_receive(&self->connection, &reply))
            return false;
        if (!reply)
            return true;
        const bool open = hear(self, reply);
        freeReplyObject(reply);
        if (!open)
            return false;
    }
    *more = true;
    return true;
}

static bool say(ms_subscriber *self, const char *verb, const ms_id *id) {
    char channel[MS_REDIS_KEY_SIZE];
    ms_redis_command command = {0};
    ms_redis_command_add_text(&command, verb);
    if (id)
        ms_redis_command_add_text(&command,
                                  ms_redis_key_format(&(ms_chain){MS_CHAIN_GAME, *id}, channel));
    return ms_redis_send(&self->connection, &command, ms_redis_deadline());
}

/* Once a second, checks the pool and pings Redis. Without the ping, a connection that has hung
 * would look just like one with no news. */
static bool check_and_ping(ms_subscriber *self) {
    const int64_t now = ms_system_steady_us();
    if (self->pong_deadline != 0 && now > self->pong_deadline)
        return ms_redis_fail(&self->connection, "Redis did not answer a ping");
    if (now < self->check_due || self->pong_deadline != 0)
        return true;
    self->check_due = now + CHECK_INTERVAL_US;
    (void)ms_redis_pool_check(self->pool);
    ms_outage_note_success(&self->outage, SUBJECT);
    self->pong_deadline = ms_redis_deadline();
    return say(self, "PING", NULL);
}

static bool do_tasks(ms_subscriber *self, bool *more) {
    for (size_t i = 0; i < TASKS_A_PASS; i++) {
        ms_id id;
        const ms_watch_task task = ms_watches_next(self->watches, &id);
        if (task == MS_WATCH_NOTHING)
            return true;
        if (task == MS_WATCH_NOTIFY)
            self->config.listener(self->config.listener_context, &id);
        else if (!say(self, task == MS_WATCH_SUBSCRIBE ? "SUBSCRIBE" : "UNSUBSCRIBE", &id))
            return false;
    }
    *more = true;
    return true;
}

static void wait_for_work(ms_subscriber *self) {
    struct pollfd watched[] = {{.fd = self->wake, .events = POLLIN},
                               {.fd = self->connection.socket, .events = POLLIN}};
    eventfd_t ignored = 0;
    if (poll(watched, 2, TICK_MS) > 0 && watched[0].revents)
        (void)eventfd_read(self->wake, &ignored);
}

/* Connects and listens. Returns false if this connection fails, and true if the pool breaks or it
 * is time to stop. */
static bool listen_for_news(ms_subscriber *self) {
    self->pong_deadline = 0;
    if (!ms_redis_connect(&self->connection, self->address, ms_redis_deadline()))
        return false;
    while (!self->stopping && ms_redis_pool_sender(self->pool) == self->sender) {
        bool more = false;
        if (!hear_replies(self, &more) || !check_and_ping(self) || !do_tasks(self, &more))
            return false;
        if (!more)
            wait_for_work(self);
    }
    ms_redis_disconnect(&self->connection);
    return true;
}

static void *run(void *context) {
    ms_subscriber *self = context;
    while (!self->stopping) {
        /* The sender is read first, so that if the pool breaks at any later moment, it differs. */
        self->sender = ms_redis_pool_sender(self->pool);
        ms_watches_restart(self->watches);
        if (ms_redis_pool_restore(self->pool)) {
            if (listen_for_news(self))
                continue;
            /* If all of Redis is down, this check breaks the pool, which logs the outage. So the
             * subscriber logs only a failure that is its connection's alone. */
            if (ms_redis_pool_check(self->pool) == MS_OK)
                ms_outage_note_failure(&self->outage, SUBJECT, self->connection.cause);
        }
        (void)poll(NULL, 0, RETRY_MS);
    }
    return NULL;
}

static void release(ms_subscriber *self) {
    ms_watches_free(self->watches);
    if (self->wake >= 0)
        close(self->wake);
    free(self);
}

ms_subscriber *ms_subscriber_start(const ms_redis_address *address, ms_redis_pool *pool,
                                   const ms_journal_config *config) {
    ms_subscriber *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (ms_subscriber){.address = address,
                            .pool = pool,
                            .config = *config,
                            .watches = ms_watches_new(),
                            .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (!self->watches || self->wake < 0 || pthread_create(&self->thread, NULL, run, self) != 0) {
        release(self);
        return NULL;
    }
    return self;
}

void ms_subscriber_stop(ms_subscriber *subscriber) {
    subscriber->stopping = true;
    (void)eventfd_write(subscriber->wake, 1);
    pthread_join(subscriber->thread, NULL);
    release(subscriber);
}

ms_result ms_subscriber_watch(ms_subscriber *subscriber, const ms_id *id) {
    if (!ms_watches_add(subscriber->watches, id))
        return MS_NO_MEMORY;
    (void)eventfd_write(subscriber->wake, 1);
    return MS_OK;
}

void ms_subscriber_unwatch(ms_subscriber *subscriber, const ms_id *id) {
    /* Unsubscribing can wait until the thread next wakes by itself. */
    ms_watches_remove(subscriber->watches, id);
}
