/* Runs scripts for any thread on a fixed set of connections, behind a breaker.
 *
 * The first exchange that fails opens the breaker. From then on every call fails at once, so no
 * request queues behind a dead Redis, until ms_redis_pool_restore finds it well again. */
#ifndef JOURNAL_REDIS_POOL_H
#define JOURNAL_REDIS_POOL_H

#include "journal/redis/connection.h"
#include "journal/redis/scripts.h"
#include "minesweeper/result.h"

typedef struct ms_redis_pool ms_redis_pool;

/* `address` must outlast the pool. On failure returns NULL and writes `cause`. */
ms_redis_pool *ms_redis_pool_open(const ms_redis_address *address, char cause[MS_REDIS_CAUSE_SIZE]);
void ms_redis_pool_close(ms_redis_pool *pool);

/* `arguments` begins with the key. A script that answers with a list needs `list`, which the
 * caller frees after MS_OK. */
ms_result ms_redis_pool_run(ms_redis_pool *pool, ms_script script,
                            const ms_redis_command *arguments, redisReply **list);

/* MS_OK where Redis takes writes now. */
ms_result ms_redis_pool_check(ms_redis_pool *pool);

/* Tries to close the breaker, and returns whether it is closed. Only one thread calls this. */
bool ms_redis_pool_restore(ms_redis_pool *pool);

/* A random number that changes whenever the breaker opens. Writes are announced under it, so a
 * server can skip its own, but not one that it gave up on and that Redis made after all. */
uint64_t ms_redis_pool_sender(ms_redis_pool *pool);

#endif
