/* The name of a game in Redis, `minesweeper:{ID}`, which serves as its key and as its channel.
 * Redis Cluster would place the key by the part in braces, which it calls the hash tag. */
#ifndef JOURNAL_REDIS_KEY_H
#define JOURNAL_REDIS_KEY_H

#include "minesweeper/id.h"

enum {
    MS_REDIS_KEY_SIZE = sizeof "minesweeper:{}" + MS_ID_LENGTH
};

/* Returns `key`. */
const char *ms_redis_key_format(const ms_id *id, char key[MS_REDIS_KEY_SIZE]);

bool ms_redis_key_parse(const char *key, size_t length, ms_id *id);

#endif
