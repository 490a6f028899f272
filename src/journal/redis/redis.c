/* The journal that keeps chains in Redis. It turns each call into one of the scripts in scripts.h.
 * Redis is told how long a chain has left, and expires it by its own clock. */
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "journal/kinds.h"
#include "journal/redis/key.h"
#include "journal/redis/pool.h"
#include "journal/redis/subscriber.h"

enum {
    DECIMAL_SIZE = 24,
    POSITION_OFFSET = 1,
};

typedef struct {
    ms_journal journal;
    ms_redis_address address;
    int64_t ttl_ms;
    ms_redis_pool *pool;
    ms_subscriber *subscriber;
} redis_journal;

/* A script's arguments. They are only pointers, so the other members hold the bytes of those that
 * are built for this call. */
typedef struct {
    ms_redis_command arguments;
    char key[MS_REDIS_KEY_SIZE];
    uint8_t header[MS_REDIS_HEADER_SIZE];
    uint8_t expected[MS_REDIS_HEADER_SIZE];
    char lifetime_ms[DECIMAL_SIZE];
    uint64_t sender;
} script_call;

static redis_journal *self_of(ms_journal *journal) {
    return (redis_journal *)journal;
}

static void begin_call(script_call *call, const ms_chain *chain) {
    call->arguments.count = 0;
    call->arguments.further_keys = 0;
    ms_redis_command_add_text(&call->arguments, ms_redis_key_format(chain, call->key));
}

static void add_header(script_call *call, ms_journal_position position,
                       uint8_t header[MS_REDIS_HEADER_SIZE]) {
    const uint32_t numbers[] = {htonl(position.version), htonl(position.check)};
    header[0] = MS_REDIS_ELEMENT_FORMAT;
    memcpy(header + POSITION_OFFSET, numbers, sizeof numbers);
    ms_redis_command_add(&call->arguments, header, MS_REDIS_HEADER_SIZE);
}

static bool read_header(const redisReply *element, ms_journal_position *position) {
    if (element->type != REDIS_REPLY_STRING || element->len < MS_REDIS_HEADER_SIZE)
        return false;
    const uint8_t format = (uint8_t)element->str[0];
    if (format < 1 || format > MS_REDIS_ELEMENT_FORMAT)
        return false;
    uint32_t numbers[2];
    memcpy(numbers, element->str + POSITION_OFFSET, sizeof numbers);
    *position = (ms_journal_position){.version = ntohl(numbers[0]), .check = ntohl(numbers[1])};
    return true;
}

static void add_lifetime(script_call *call, int64_t lifetime_ms) {
    (void)snprintf(call->lifetime_ms, sizeof call->lifetime_ms, "%" PRId64, lifetime_ms);
    ms_redis_command_add_text(&call->arguments, call->lifetime_ms);
}

/* A move in a dealt game has no `kept_until`, and leaves its chain's expiry as it is. */
static void add_record(script_call *call, const redis_journal *self, ms_chain_kind kind,
                       const ms_journal_record *record, int64_t now) {
    add_header(call, record->end, call->header);
    ms_redis_command_add(&call->arguments, record->bytes, record->size);
    if (kind == MS_CHAIN_GAME && !record->dealt_by)
        add_lifetime(call, self->ttl_ms);
    else if (record->kept_until)
        add_lifetime(call, record->kept_until - now);
    else
        ms_redis_command_add_text(&call->arguments, "");
}

static ms_result run_and_announce(redis_journal *self, ms_script script, script_call *call) {
    call->sender = ms_redis_pool_sender(self->pool);
    ms_redis_command_add(&call->arguments, &call->sender, sizeof call->sender);
    return ms_redis_pool_run(self->pool, script, &call->arguments, NULL);
}

static ms_result create_chain(ms_journal *journal, const ms_chain *chain,
                              const ms_journal_record *record, int64_t now) {
    script_call call;
    begin_call(&call, chain);
    add_record(&call, self_of(journal), chain->kind, record, now);
    return ms_redis_pool_run(self_of(journal)->pool, MS_SCRIPT_CREATE, &call.arguments, NULL);
}

static ms_result append_record(ms_journal *journal, const ms_chain *chain,
                               ms_journal_position expected, const ms_journal_record *record,
                               int64_t now) {
    script_call call;
    begin_call(&call, chain);
    add_record(&call, self_of(journal), chain->kind, record, now);
    add_header(&call, expected, call.expected);
    return run_and_announce(self_of(journal), MS_SCRIPT_APPEND, &call);
}

static ms_result remove_chain(ms_journal *journal, const ms_chain *chain, int64_t now) {
    (void)now;
    script_call call;
    begin_call(&call, chain);
    return run_and_announce(self_of(journal), MS_SCRIPT_REMOVE, &call);
}

static ms_result keep_games(ms_journal *journal, const ms_id *games, size_t count,
                            int64_t kept_until, int64_t now) {
    char keys[MS_JOURNAL_GAMES_A_CALL][MS_REDIS_KEY_SIZE];
    script_call call = {.arguments.further_keys = (int)count - 1};
    for (size_t i = 0; i < count; i++) {
        ms_redis_key_format(&(ms_chain){MS_CHAIN_GAME, games[i]}, keys[i]);
        ms_redis_command_add_text(&call.arguments, keys[i]);
    }
    add_lifetime(&call, kept_until - now);
    return run_and_announce(self_of(journal), MS_SCRIPT_KEEP, &call);
}

static ms_result fetch_slice(redis_journal *self, const ms_chain *chain, uint32_t from,
                             redisReply **slice) {
    char first[DECIMAL_SIZE];
    (void)snprintf(first, sizeof first, "%" PRIu32, from);
    script_call call;
    begin_call(&call, chain);
    ms_redis_command_add_text(&call.arguments, first);
    return ms_redis_pool_run(self->pool, MS_SCRIPT_READ, &call.arguments, slice);
}

/* Visits the records of one answer of the read script. `end` gets the position after the last of
 * them, and `newest` the version at which the whole chain ends. */
static ms_result visit_slice(const redisReply *slice, uint32_t from, ms_journal_visitor *visit,
                             void *context, ms_journal_position *end, uint32_t *newest) {
    if (slice->type != REDIS_REPLY_ARRAY || slice->elements == 0 ||
        !read_header(slice->element[0], end))
        return MS_DAMAGED;
    *newest = end->version;
    for (size_t i = 1; i < slice->elements; i++) {
        const redisReply *element = slice->element[i];
        if (!read_header(element, end) || end->version < from)
            return MS_DAMAGED;
        const ms_result result =
            visit(context, (const uint8_t *)element->str + MS_REDIS_HEADER_SIZE,
                  (size_t)element->len - MS_REDIS_HEADER_SIZE);
        if (result != MS_OK)
            return result;
    }
    return MS_OK;
}

static ms_result read_records(ms_journal *journal, const ms_chain *chain, uint32_t from,
                              int64_t now, ms_journal_visitor *visit, void *context,
                              ms_journal_position *end) {
    (void)now;
    for (;;) {
        redisReply *slice = NULL;
        ms_result result = fetch_slice(self_of(journal), chain, from, &slice);
        if (result != MS_OK)
            return result;
        uint32_t newest = 0;
        result = visit_slice(slice, from, visit, context, end, &newest);
        freeReplyObject(slice);
        if (result != MS_OK || end->version >= newest)
            return result;
        from = end->version + 1;
    }
}

static ms_result check_health(ms_journal *journal) {
    return ms_redis_pool_check(self_of(journal)->pool);
}

static void copy_key(ms_journal *journal, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    ms_redis_pool_key(self_of(journal)->pool, key);
}

static ms_result watch_game(ms_journal *journal, const ms_id *id) {
    return ms_subscriber_watch(self_of(journal)->subscriber, id);
}

static void unwatch_game(ms_journal *journal, const ms_id *id) {
    ms_subscriber_unwatch(self_of(journal)->subscriber, id);
}

/* Redis has answered for every write, so nothing is left to flush. */
static bool close_journal(ms_journal *journal) {
    redis_journal *self = self_of(journal);
    if (self->subscriber)
        ms_subscriber_stop(self->subscriber);
    if (self->pool)
        ms_redis_pool_close(self->pool);
    ms_tls_free(self->address.tls);
    free(self);
    return true;
}

/* Returns NULL, or why Redis cannot be used, which may be written in `buffer`. */
static const char *start(redis_journal *self, bool tls, const ms_journal_config *config,
                         char buffer[MS_REDIS_CAUSE_SIZE]) {
    if (!tls && config->redis_ca)
        return "--redis-ca is given, but the address is not encrypted; use rediss://";
    const char *cause =
        tls ? ms_tls_new(self->address.host, config->redis_ca, &self->address.tls) : NULL;
    if (cause)
        return cause;
    self->pool = ms_redis_pool_open(&self->address, buffer);
    if (!self->pool)
        return buffer;
    self->subscriber = ms_subscriber_start(&self->address, self->pool, config);
    return self->subscriber ? NULL : "this server could not start a thread";
}

static ms_journal *open_journal(const char *location, bool tls, const ms_journal_config *config,
                                char *error, size_t error_size) {
    redis_journal *self = calloc(1, sizeof *self);
    if (!self) {
        (void)snprintf(error, error_size, "out of memory");
        return NULL;
    }
    self->journal = (ms_journal){.shared = true,
                                 .create = create_chain,
                                 .append = append_record,
                                 .read = read_records,
                                 .remove = remove_chain,
                                 .keep_games = keep_games,
                                 .check = check_health,
                                 .key = copy_key,
                                 .watch = watch_game,
                                 .unwatch = unwatch_game,
                                 .close = close_journal};
    self->ttl_ms = config->ttl_ms;
    char buffer[MS_REDIS_CAUSE_SIZE];
    const char *mistake = ms_redis_address_parse(location, &self->address);
    const char *cause = mistake ? mistake : start(self, tls, config, buffer);
    if (!cause)
        return &self->journal;
    if (mistake)
        (void)snprintf(error, error_size, "the Redis address is wrong: %s", mistake);
    else
        (void)snprintf(error, error_size, "cannot keep games in %s: %s", self->address.name, cause);
    close_journal(&self->journal);
    return NULL;
}

ms_journal *ms_redis_open(const char *location, const ms_journal_config *config, char *error,
                          size_t error_size) {
    return open_journal(location, false, config, error, error_size);
}

ms_journal *ms_redis_open_tls(const char *location, const ms_journal_config *config, char *error,
                              size_t error_size) {
    return open_journal(location, true, config, error, error_size);
}
