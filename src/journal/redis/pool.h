/* Runs scripts for any thread on a fixed set of connections, behind a breaker.
 *
 * The first exchange that fails opens the breaker. From then on every call fails at once, so no
 * request queues behind a dead Redis, until ms_pool_restore finds it well again. */
#ifndef STORE_JOURNAL_REDIS_POOL_H
#define STORE_JOURNAL_REDIS_POOL_H

#include "connection.h"
#include "minesweeper/result.h"
#include "scripts.h"

typedef struct ms_pool ms_pool;

/* `address` must outlast the pool. On failure returns NULL and writes `cause`. */
ms_pool *ms_pool_open(const ms_redis_address *address, char cause[MS_REDIS_CAUSE_SIZE]);
void ms_pool_close(ms_pool *pool);

/* `arguments` begins with the key. A script that answers with a list needs `list`, which the
 * caller frees after MS_OK. */
ms_result ms_pool_run(ms_pool *pool, ms_script script, const ms_redis_command *arguments,
                      redisReply **list);

/* MS_OK where Redis takes writes now. */
ms_result ms_pool_check(ms_pool *pool);

/* Tries to close the breaker, and returns whether it is closed. Only one thread calls this. */
bool ms_pool_restore(ms_pool *pool);

/* A random number that changes whenever the breaker opens. Writes are announced under it, so a
 * server can skip its own, but not one that it gave up on and that Redis made after all. */
uint64_t ms_pool_origin(ms_pool *pool);

#endif
