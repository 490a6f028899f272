/* The Redis journal's own thread, which has three jobs. It hears of other servers' moves and tells
 * the listener. It checks on Redis once a second. And it recovers from an outage, by restoring the
 * pool and then subscribing to each watched game again, which prompts the listener to read whatever
 * it missed. */
#ifndef JOURNAL_REDIS_SUBSCRIBER_H
#define JOURNAL_REDIS_SUBSCRIBER_H

#include "journal/redis/pool.h"
#include "minesweeper/journal.h"

typedef struct ms_subscriber ms_subscriber;

/* `address` and `pool` must outlast the subscriber. Returns NULL for lack of memory, file
 * descriptors or threads. */
ms_subscriber *ms_subscriber_start(const ms_redis_address *address, ms_redis_pool *pool,
                                   const ms_journal_config *config);

/* Waits for the thread, and frees the subscriber. */
void ms_subscriber_stop(ms_subscriber *subscriber);

ms_result ms_subscriber_watch(ms_subscriber *subscriber, const ms_id *id);
void ms_subscriber_unwatch(ms_subscriber *subscriber, const ms_id *id);

#endif
