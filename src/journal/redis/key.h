/* The name of a chain in Redis, which serves as its key and as its channel: `minesweeper:{ID}` for
 * a game, and `minesweeper:challenge:{ID}` for a challenge. Redis Cluster would place the key by
 * the part in braces, which it calls the hash tag. */
#ifndef JOURNAL_REDIS_KEY_H
#define JOURNAL_REDIS_KEY_H

#include "minesweeper/journal.h"

enum {
    MS_REDIS_KEY_SIZE = sizeof "minesweeper:challenge:{}" + MS_ID_LENGTH
};

/* Returns `key`. */
const char *ms_redis_key_format(const ms_chain *chain, char key[MS_REDIS_KEY_SIZE]);

/* False where `key` is not a game's. */
bool ms_redis_key_parse(const char *key, size_t length, ms_id *id);

#endif
