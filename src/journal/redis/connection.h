/* One connection to Redis, for one thread at a time.
 *
 * hiredis writes the commands and parses the replies, but the socket is ours. Its own timeout
 * covers each system call rather than a whole exchange, and in 0.14 its connections abort the
 * process when memory runs out. */
#ifndef JOURNAL_REDIS_CONNECTION_H
#define JOURNAL_REDIS_CONNECTION_H

#include <hiredis.h>
#include <stdbool.h>
#include <stdint.h>

#include "journal/redis/address.h"

enum {
    MS_REDIS_TIMEOUT_US = 2000000,
    MS_REDIS_MAX_WORDS = 9, /* An append: EVALSHA, its two, the key and five arguments. */
    MS_REDIS_CAUSE_SIZE = 160,
};

/* Points at its words, which must outlast it. */
typedef struct {
    int count;
    const char *words[MS_REDIS_MAX_WORDS];
    size_t sizes[MS_REDIS_MAX_WORDS];
} ms_redis_command;

void ms_redis_command_add(ms_redis_command *command, const void *bytes, size_t size);
void ms_redis_command_add_text(ms_redis_command *command, const char *text);

/* Begins as zeros, which is closed. A call that fails closes it and sets `cause`. */
typedef struct {
    redisReader *reader; /* NULL while closed. */
    int socket;
    char cause[MS_REDIS_CAUSE_SIZE]; /* Holds no password and no id. */
} ms_redis_connection;

/* When, on the steady clock, an exchange that starts now is given up. */
int64_t ms_redis_deadline(void);

/* Connects, signs in and selects the database. */
bool ms_redis_connect(ms_redis_connection *connection, const ms_redis_address *address,
                      int64_t deadline);

void ms_redis_disconnect(ms_redis_connection *connection);

void ms_redis_set_cause(ms_redis_connection *connection, const char *cause);

/* Closes the connection for a reason of the caller's. Returns false. */
bool ms_redis_fail(ms_redis_connection *connection, const char *cause);

/* False where it is closed, or Redis closed it while it lay idle. */
bool ms_redis_is_usable(const ms_redis_connection *connection);

bool ms_redis_send(ms_redis_connection *connection, ms_redis_command *command, int64_t deadline);

/* Never waits: `reply` is NULL where no whole one has come. The caller frees a reply. */
bool ms_redis_receive(ms_redis_connection *connection, redisReply **reply);

/* Sends a command and waits for its reply, which may be an error. NULL on failure. */
redisReply *ms_redis_ask(ms_redis_connection *connection, ms_redis_command *command,
                         int64_t deadline);

/* Describes an unwanted reply in words that are safe to log, and last until the next call. */
const char *ms_redis_explain(ms_redis_connection *connection, const redisReply *reply);

#endif
