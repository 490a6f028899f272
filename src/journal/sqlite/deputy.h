/* A deputy is a thread that does short work for threads of lower priority than its own.
 *
 * On a busy machine such a thread may be kept off the processor for a long time. If it held a lock
 * then, every other thread would wait as long. Linux lends no priority between ordinary threads,
 * and lets none take back what it gave up, so the work that needs the lock is handed over. */
#ifndef JOURNAL_SQLITE_DEPUTY_H
#define JOURNAL_SQLITE_DEPUTY_H

typedef struct ms_deputy ms_deputy;

/* The deputy has the priority of the caller. Returns NULL if it cannot be started. */
ms_deputy *ms_deputy_start(void);

/* Calls `work` and waits for it: on the deputy if the calling thread's priority is lower, and
 * otherwise on the calling thread. Either way its CPU counts as the caller's, so that the client
 * pays for it. Any thread may call this. */
void ms_deputy_run(ms_deputy *deputy, void (*work)(void *context), void *context);

/* No call of ms_deputy_run is under way. Takes NULL too. */
void ms_deputy_stop(ms_deputy *deputy);

#endif
