/* The games that this server watches, and a queue of what the subscriber has yet to do for them. A
 * game is in the queue once at most, however often it changes, so a flood of moves costs no memory.
 * Any thread may call these functions. */
#ifndef JOURNAL_REDIS_WATCHES_H
#define JOURNAL_REDIS_WATCHES_H

#include "minesweeper/id.h"

typedef struct ms_watches ms_watches;

typedef enum {
    MS_WATCH_NOTHING,
    MS_WATCH_SUBSCRIBE,
    MS_WATCH_UNSUBSCRIBE,
    MS_WATCH_NOTIFY,
} ms_watch_task;

/* NULL for lack of memory. */
ms_watches *ms_watches_new(void);
void ms_watches_free(ms_watches *watches);

/* False for lack of memory. */
bool ms_watches_add(ms_watches *watches, const ms_id *id);
void ms_watches_remove(ms_watches *watches, const ms_id *id);

/* Queues MS_WATCH_NOTIFY, if the game is watched and has no task yet. */
void ms_watches_note_change(ms_watches *watches, const ms_id *id);

/* Prepares for a new connection: queues a subscription to each game that is still watched, and
 * forgets the other games. */
void ms_watches_restart(ms_watches *watches);

/* Takes the next task from the queue and sets `id` to its game, or returns MS_WATCH_NOTHING. */
ms_watch_task ms_watches_next(ms_watches *watches, ms_id *id);

#endif
