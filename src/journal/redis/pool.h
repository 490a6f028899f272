/* Runs scripts in Redis for any thread, on a fixed set of connections that the threads share.
 *
 * The pool works like a circuit breaker. As soon as one connection fails, the whole pool is broken,
 * and every call fails at once, so that no request queues behind a dead Redis. It stays broken
 * until ms_redis_pool_restore finds Redis working again. */
#ifndef JOURNAL_REDIS_POOL_H
#define JOURNAL_REDIS_POOL_H

#include "journal/redis/connection.h"
#include "journal/redis/scripts.h"
#include "minesweeper/journal.h"

typedef struct ms_redis_pool ms_redis_pool;

/* `address` must outlast the pool. On failure returns NULL and writes `cause`. */
ms_redis_pool *ms_redis_pool_open(const ms_redis_address *address, char cause[MS_REDIS_CAUSE_SIZE]);
void ms_redis_pool_close(ms_redis_pool *pool);

/* Runs a script. The first of the `arguments` is the key. For a script that answers with a list,
 * pass `answer`, and after MS_OK free the reply that it points to. */
ms_result ms_redis_pool_run(ms_redis_pool *pool, ms_script script,
                            const ms_redis_command *arguments, redisReply **answer);

/* MS_OK where Redis takes writes now. It also brings the journal's key up to date. */
ms_result ms_redis_pool_check(ms_redis_pool *pool);

/* The journal's key, as the last check found it. */
void ms_redis_pool_key(ms_redis_pool *pool, uint8_t key[MS_JOURNAL_KEY_BYTES]);

/* Connects again if the pool is broken, and returns whether it can be used. Only one thread calls
 * this. */
bool ms_redis_pool_restore(ms_redis_pool *pool);

/* Returns the number that identifies this server in the announcements of its writes, so that it can
 * ignore its own. The number starts at random and changes whenever the pool breaks. Redis may still
 * make a write that the server gave up on, and the server must not ignore that one, since its
 * cached game lacks it. */
uint64_t ms_redis_pool_sender(ms_redis_pool *pool);

#endif
