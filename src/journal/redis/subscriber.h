/* The journal's own thread. It hears of other servers' moves and tells the listener, checks on
 * Redis once a second, and ends each outage: first for the pool, then by subscribing again, so
 * that the listener can read whatever it missed. */
#ifndef JOURNAL_REDIS_SUBSCRIBER_H
#define JOURNAL_REDIS_SUBSCRIBER_H

#include "journal/redis/pool.h"
#include "minesweeper/journal.h"

typedef struct ms_subscriber ms_subscriber;

/* `address` and `pool` must outlast it. NULL for lack of memory, descriptors or threads. */
ms_subscriber *ms_subscriber_start(const ms_redis_address *address, ms_redis_pool *pool,
                                   const ms_journal_config *config);

/* Waits for the thread, and frees the subscriber. */
void ms_subscriber_stop(ms_subscriber *subscriber);

ms_result ms_subscriber_watch(ms_subscriber *subscriber, const ms_id *id);
void ms_subscriber_unwatch(ms_subscriber *subscriber, const ms_id *id);

#endif
