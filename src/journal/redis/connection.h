/* One connection to Redis, which one thread uses at a time.
 *
 * hiredis formats the commands and parses the replies, but this module handles the socket, for two
 * reasons. The timeout of hiredis applies to each system call, and not to a command and its reply
 * as a whole. And in version 0.14 its connections abort the process when memory runs out. That
 * version has no TLS either, so GnuTLS is put on the socket here. */
#ifndef JOURNAL_REDIS_CONNECTION_H
#define JOURNAL_REDIS_CONNECTION_H

#include <hiredis.h>
#include <stdbool.h>
#include <stdint.h>

#include "journal/redis/address.h"
#include "minesweeper/journal.h"

enum {
    MS_REDIS_TIMEOUT_US = 2000000,
    /* The longest command is EVALSHA, the hash of a script, the number of keys, the keys of many
     * games and two arguments. */
    MS_REDIS_MAX_WORDS = 3 + MS_JOURNAL_GAMES_A_CALL + 2,
    MS_REDIS_CAUSE_SIZE = 200,
};

/* A command only points at its words, so they must outlast it. */
typedef struct {
    int count;
    int further_keys; /* In the arguments of a script, how many keys follow the first. */
    const char *words[MS_REDIS_MAX_WORDS];
    size_t sizes[MS_REDIS_MAX_WORDS];
} ms_redis_command;

void ms_redis_command_add(ms_redis_command *command, const void *bytes, size_t size);
void ms_redis_command_add_text(ms_redis_command *command, const char *text);

/* Start it as all zeros, which means closed. A call that fails closes it and sets `cause`. */
typedef struct {
    redisReader *reader; /* NULL while closed. */
    int socket;
    gnutls_session_t session; /* NULL without TLS. */
    const char *hint; /* Until Redis first answers, the likely mistake if it hangs up; or NULL. */
    char cause[MS_REDIS_CAUSE_SIZE]; /* Holds no password and no id. */
} ms_redis_connection;

/* Returns the time, on the steady clock, by which a command that is sent now must be answered. */
int64_t ms_redis_deadline(void);

/* Connects, signs in and selects the database. */
bool ms_redis_connect(ms_redis_connection *connection, const ms_redis_address *address,
                      int64_t deadline);

void ms_redis_disconnect(ms_redis_connection *connection);

void ms_redis_set_cause(ms_redis_connection *connection, const char *cause);

/* Closes the connection and sets its `cause`. Always returns false, for the caller to pass on. */
bool ms_redis_fail(ms_redis_connection *connection, const char *cause);

/* False where the connection is closed, also if Redis closed it while it was idle. */
bool ms_redis_is_usable(const ms_redis_connection *connection);

bool ms_redis_send(ms_redis_connection *connection, ms_redis_command *command, int64_t deadline);

/* Reads a reply without waiting. `*reply` is NULL if no whole reply has arrived; otherwise the
 * caller frees it. Returns false if the connection has failed. Poll the socket only after a call
 * that gave no reply: before that, bytes may be waiting in TLS or in the reader. */
bool ms_redis_receive(ms_redis_connection *connection, redisReply **reply);

/* Sends a command and waits for its reply, which may be an error from Redis. Returns NULL if the
 * connection has failed. */
redisReply *ms_redis_ask(ms_redis_connection *connection, ms_redis_command *command,
                         int64_t deadline);

/* Describes an error or an unexpected reply in words that are safe to log. The text is valid until
 * the next call on this connection. */
const char *ms_redis_explain(ms_redis_connection *connection, const redisReply *reply);

#endif
