/* Lends connections to threads, runs their scripts, and turns Redis's answers into results. */
#include "journal/redis/pool.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "journal/outage.h"
#include "minesweeper/system.h"

enum {
    POOL_SIZE = 16,
    SHA_LENGTH = 40,
};

static const char FORMAT_KEY[] = "minesweeper:format";
static const char KEY_KEY[] = "minesweeper:key";
static const char NEWER_FORMAT[] = "its data is in a newer format; upgrade minesweeperd";

struct ms_redis_pool {
    const ms_redis_address *address;
    char shas[MS_SCRIPT_COUNT][SHA_LENGTH];
    ms_outage outage;
    _Atomic uint64_t sender;
    ms_redis_connection connections[POOL_SIZE];

    pthread_rwlock_t key_lock; /* Readers share it, so that no request waits for another's read. */
    uint8_t key[MS_JOURNAL_KEY_BYTES];

    pthread_mutex_t lock; /* Guards the members below. */
    pthread_cond_t changed;
    bool broken;
    /* The idle connections form a queue, so that the regular check uses each of them in order, and
     * Redis closes none for being idle. */
    ms_redis_connection *idle[POOL_SIZE];
    size_t first_idle;
    size_t idle_count;
};

static bool is_error(const redisReply *reply, const char *code) {
    /* The whole message is searched, since before Redis 7 a script's error has its code in the
     * middle. */
    return reply->type == REDIS_REPLY_ERROR && strstr(reply->str, code);
}

static redisReply *evaluate(const ms_redis_pool *pool, ms_redis_connection *connection,
                            ms_script script, const ms_redis_command *arguments, int64_t deadline) {
    ms_redis_command command = {0};
    ms_redis_command_add_text(&command, "EVALSHA");
    ms_redis_command_add(&command, pool->shas[script], SHA_LENGTH);
    char key_count[12];
    (void)snprintf(key_count, sizeof key_count, "%d", 1 + arguments->further_keys);
    ms_redis_command_add_text(&command, key_count);
    for (int i = 0; i < arguments->count; i++)
        ms_redis_command_add(&command, arguments->words[i], arguments->sizes[i]);
    redisReply *reply = ms_redis_ask(connection, &command, deadline);
    if (!reply || !is_error(reply, "NOSCRIPT"))
        return reply;

    /* Redis has forgotten the script. EVAL sends its whole text, which Redis then remembers. */
    freeReplyObject(reply);
    command.words[0] = "EVAL";
    command.sizes[0] = strlen(command.words[0]);
    command.words[1] = ms_scripts[script];
    command.sizes[1] = strlen(command.words[1]);
    return ms_redis_ask(connection, &command, deadline);
}

/* Turns a script's reply into a result. With MS_UNAVAILABLE it sets the connection's cause. If what
 * this Redis holds cannot be trusted for reading either, it also closes the connection, which
 * breaks the pool. */
static ms_result interpret(ms_redis_connection *connection, ms_script script,
                           const redisReply *reply) {
    if (reply->type == REDIS_REPLY_ARRAY && script == MS_SCRIPT_READ)
        return MS_OK;
    if (reply->type == REDIS_REPLY_STRING && script == MS_SCRIPT_KEY &&
        reply->len == MS_JOURNAL_KEY_BYTES)
        return MS_OK;
    if (reply->type == REDIS_REPLY_ERROR) {
        if (is_error(reply, "WRONGTYPE") && script != MS_SCRIPT_CHECK)
            return MS_DAMAGED;
        const char *cause = ms_redis_explain(connection, reply);
        /* A Redis that is full, cannot save or has too few replicas still has every move, so it can
         * still be read. After any other error, as from a read-only replica, it may not. */
        if (is_error(reply, "OOM ") || is_error(reply, "MISCONF ") ||
            is_error(reply, "NOREPLICAS "))
            ms_redis_set_cause(connection, cause);
        else
            (void)ms_redis_fail(connection, cause);
        return MS_UNAVAILABLE;
    }
    switch (reply->type == REDIS_REPLY_INTEGER ? reply->integer : -1) {
    case MS_ANSWER_DONE:
        return MS_OK;
    case MS_ANSWER_EXISTS:
        return MS_EXISTS;
    case MS_ANSWER_NO_CHAIN:
        return MS_NOT_FOUND;
    case MS_ANSWER_CONFLICT:
        return MS_VERSION_CONFLICT;
    case MS_ANSWER_DAMAGED:
        return MS_DAMAGED;
    case MS_ANSWER_NEWER_FORMAT:
        ms_redis_set_cause(connection, NEWER_FORMAT);
        if (script == MS_SCRIPT_CHECK)
            ms_redis_disconnect(connection);
        return MS_UNAVAILABLE;
    default:
        (void)ms_redis_fail(connection, ms_redis_explain(connection, reply));
        return MS_UNAVAILABLE;
    }
}

static ms_result run_on(const ms_redis_pool *pool, ms_redis_connection *connection,
                        ms_script script, const ms_redis_command *arguments, redisReply **answer) {
    const int64_t deadline = ms_redis_deadline();
    const bool reused = ms_redis_is_usable(connection);
    redisReply *reply = reused ? evaluate(pool, connection, script, arguments, deadline) : NULL;
    /* An old connection may have died unnoticed, so a read or a check is tried again on a new one.
     * A write is never sent twice, since Redis may have made it. */
    const bool repeatable =
        script == MS_SCRIPT_READ || script == MS_SCRIPT_CHECK || script == MS_SCRIPT_KEY;
    const bool retry = !reply && repeatable && ms_system_steady_us() < deadline;
    if ((!reused || retry) && ms_redis_connect(connection, pool->address, deadline))
        reply = evaluate(pool, connection, script, arguments, deadline);
    if (!reply)
        return MS_UNAVAILABLE;
    const ms_result result = interpret(connection, script, reply);
    if (result == MS_OK && answer)
        *answer = reply;
    else
        freeReplyObject(reply);
    return result;
}

/* Adopts the key that Redis has. Where it has none, the one in use is offered, so that the ids that
 * were made with it outlast a restore from a backup that lacks it. */
static ms_result agree_on_key(ms_redis_pool *pool, ms_redis_connection *connection) {
    uint8_t offer[MS_JOURNAL_KEY_BYTES];
    ms_redis_pool_key(pool, offer);
    ms_redis_command arguments = {0};
    ms_redis_command_add_text(&arguments, KEY_KEY);
    ms_redis_command_add(&arguments, offer, sizeof offer);
    redisReply *stored = NULL;
    const ms_result result = run_on(pool, connection, MS_SCRIPT_KEY, &arguments, &stored);
    if (stored && stored->type == REDIS_REPLY_STRING &&
        memcmp(stored->str, offer, sizeof offer) != 0) {
        pthread_rwlock_wrlock(&pool->key_lock);
        memcpy(pool->key, stored->str, sizeof pool->key);
        pthread_rwlock_unlock(&pool->key_lock);
    }
    if (stored)
        freeReplyObject(stored);
    return result;
}

/* A Redis that refuses writes but can be read leaves the connection open, and may have a key. */
static ms_result check_on(ms_redis_pool *pool, ms_redis_connection *connection) {
    ms_redis_command arguments = {0};
    ms_redis_command_add_text(&arguments, FORMAT_KEY);
    const ms_result checked = run_on(pool, connection, MS_SCRIPT_CHECK, &arguments, NULL);
    const ms_result agreed = connection->reader ? agree_on_key(pool, connection) : MS_UNAVAILABLE;
    return checked == MS_OK ? agreed : checked;
}

/* Waits for an idle connection. Returns NULL while the pool is broken. */
static ms_redis_connection *borrow(ms_redis_pool *pool) {
    ms_redis_connection *connection = NULL;
    pthread_mutex_lock(&pool->lock);
    while (!pool->broken && pool->idle_count == 0)
        pthread_cond_wait(&pool->changed, &pool->lock);
    if (!pool->broken) {
        connection = pool->idle[pool->first_idle];
        pool->first_idle = (pool->first_idle + 1) % POOL_SIZE;
        pool->idle_count--;
    }
    pthread_mutex_unlock(&pool->lock);
    return connection;
}

/* `result` is how the connection's work ended, and is passed on. A connection that comes back
 * closed breaks the pool. */
static ms_result give_back(ms_redis_pool *pool, ms_redis_connection *connection, ms_result result) {
    if (result == MS_UNAVAILABLE)
        ms_outage_note_failure(&pool->outage, pool->address->name, connection->cause);
    pthread_mutex_lock(&pool->lock);
    pool->idle[(pool->first_idle + pool->idle_count++) % POOL_SIZE] = connection;
    if (!connection->reader) {
        pool->broken = true;
        pool->sender++;
    }
    if (pool->broken)
        pthread_cond_broadcast(&pool->changed);
    else
        pthread_cond_signal(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    return result;
}

ms_result ms_redis_pool_run(ms_redis_pool *pool, ms_script script,
                            const ms_redis_command *arguments, redisReply **answer) {
    ms_redis_connection *connection = borrow(pool);
    if (!connection)
        return MS_UNAVAILABLE;
    return give_back(pool, connection, run_on(pool, connection, script, arguments, answer));
}

ms_result ms_redis_pool_check(ms_redis_pool *pool) {
    ms_redis_connection *connection = borrow(pool);
    if (!connection)
        return MS_UNAVAILABLE;
    const ms_result result = give_back(pool, connection, check_on(pool, connection));
    if (result == MS_OK)
        ms_outage_note_success(&pool->outage, pool->address->name);
    return result;
}

/* Replaces every connection, since any of them may lead to a Redis that is gone or is not the
 * master any more. All are opened at once, because later the server's clients may have taken every
 * file descriptor. Returns NULL, or the cause of failure. Call it only while no connection is
 * borrowed. */
static const char *reconnect(ms_redis_pool *pool) {
    for (size_t i = 0; i < POOL_SIZE; i++) {
        ms_redis_connection *connection = &pool->connections[i];
        ms_redis_disconnect(connection);
        (void)check_on(pool, connection);
        if (!connection->reader)
            return connection->cause;
    }
    return NULL;
}

bool ms_redis_pool_restore(ms_redis_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    const bool broken = pool->broken;
    while (broken && pool->idle_count < POOL_SIZE)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    if (!broken)
        return true;

    const char *cause = reconnect(pool);
    if (cause) {
        ms_outage_note_failure(&pool->outage, pool->address->name, cause);
        return false;
    }
    pthread_mutex_lock(&pool->lock);
    pool->broken = false;
    pthread_mutex_unlock(&pool->lock);
    return true;
}

void ms_redis_pool_key(ms_redis_pool *pool, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    pthread_rwlock_rdlock(&pool->key_lock);
    memcpy(key, pool->key, sizeof pool->key);
    pthread_rwlock_unlock(&pool->key_lock);
}

uint64_t ms_redis_pool_sender(ms_redis_pool *pool) {
    return pool->sender;
}

static bool load_script(ms_redis_pool *pool, ms_redis_connection *connection, size_t script) {
    ms_redis_command command = {0};
    ms_redis_command_add_text(&command, "SCRIPT");
    ms_redis_command_add_text(&command, "LOAD");
    ms_redis_command_add_text(&command, ms_scripts[script]);
    redisReply *reply = ms_redis_ask(connection, &command, ms_redis_deadline());
    if (!reply)
        return false;
    const bool loaded = reply->type == REDIS_REPLY_STRING && reply->len == SHA_LENGTH;
    if (loaded)
        memcpy(pool->shas[script], reply->str, SHA_LENGTH);
    else
        (void)ms_redis_fail(connection, ms_redis_explain(connection, reply));
    freeReplyObject(reply);
    return loaded;
}

static const char *start(ms_redis_pool *pool) {
    ms_redis_connection *first = &pool->connections[0];
    bool ready = ms_redis_connect(first, pool->address, ms_redis_deadline());
    for (size_t script = 0; ready && script < MS_SCRIPT_COUNT; script++)
        ready = load_script(pool, first, script);
    const char *cause = ready ? reconnect(pool) : first->cause;
    if (cause)
        return cause;
    /* A Redis that refuses writes will do, but only if it has a key already. */
    return agree_on_key(pool, first) == MS_OK ? NULL : first->cause;
}

ms_redis_pool *ms_redis_pool_open(const ms_redis_address *address,
                                  char cause[MS_REDIS_CAUSE_SIZE]) {
    ms_redis_pool *pool = malloc(sizeof *pool);
    if (!pool) {
        (void)snprintf(cause, MS_REDIS_CAUSE_SIZE, "this server is out of memory");
        return NULL;
    }
    uint64_t sender = 0;
    ms_system_random(&sender, sizeof sender);
    *pool = (ms_redis_pool){.address = address,
                            .sender = sender,
                            .key_lock = PTHREAD_RWLOCK_INITIALIZER,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER,
                            .idle_count = POOL_SIZE};
    for (size_t i = 0; i < POOL_SIZE; i++)
        pool->idle[i] = &pool->connections[i];
    ms_system_random(pool->key, sizeof pool->key);

    const char *failure = start(pool);
    if (failure) {
        (void)snprintf(cause, MS_REDIS_CAUSE_SIZE, "%s", failure);
        ms_redis_pool_close(pool);
        return NULL;
    }
    return pool;
}

void ms_redis_pool_close(ms_redis_pool *pool) {
    for (size_t i = 0; i < POOL_SIZE; i++)
        ms_redis_disconnect(&pool->connections[i]);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    pthread_rwlock_destroy(&pool->key_lock);
    free(pool);
}
