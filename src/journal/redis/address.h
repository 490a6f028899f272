/* The address of a Redis server, which is the text after its scheme. It says where the server is,
 * how to sign in and which database to use. */
#ifndef JOURNAL_REDIS_ADDRESS_H
#define JOURNAL_REDIS_ADDRESS_H

#include <stddef.h>

#include "journal/redis/tls.h"

enum {
    MS_REDIS_HOST_SIZE = 256,
    MS_REDIS_NUMBER_SIZE = 10,
    MS_REDIS_CREDENTIAL_SIZE = 1024,
};

typedef struct {
    char bytes[MS_REDIS_CREDENTIAL_SIZE];
    size_t size;
} ms_redis_credential;

typedef struct {
    ms_redis_credential user; /* Empty for the default user. */
    ms_redis_credential password;
    char host[MS_REDIS_HOST_SIZE];
    char port[MS_REDIS_NUMBER_SIZE];
    char database[MS_REDIS_NUMBER_SIZE];
    char name[MS_REDIS_HOST_SIZE + 32]; /* "Redis at HOST:PORT", for messages. */
    ms_tls *tls; /* NULL, as parsing leaves it, for connections without TLS. */
} ms_redis_address;

/* Reads `[[USER:]PASSWORD@]HOST[:PORT][/DB]`. Returns NULL on success, or else a message that says
 * what is wrong. The message never quotes `text`, since any part of a mistyped address may be the
 * password. */
const char *ms_redis_address_parse(const char *text, ms_redis_address *address);

#endif
