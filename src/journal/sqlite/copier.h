/* The copier is a thread that copies the WAL into the file while commits go on.
 *
 * SQLite starts the WAL again only once all of it is in the file and on the disk, so the end of a
 * checkpoint has to hold up the writer. The copier makes that end short. Each of its passes copies
 * what was committed during the one before, and so takes less time than that one did.
 *
 *     the WAL:   [ first pass ................ | second .... | third | left for the writer ]
 *
 * A pass never copies the latest commit. One that did would truncate the file, which gives up the
 * room that room.h has set aside. It would also let the writer start the WAL again beside the next
 * pass, and in some releases of SQLite a race between those two can lose commits.
 *
 * The writer makes these calls, one at a time and between its transactions. */
#ifndef JOURNAL_SQLITE_COPIER_H
#define JOURNAL_SQLITE_COPIER_H

#include "journal/sqlite/file.h"

typedef struct ms_copier ms_copier;

/* `file` has been adopted. Returns NULL for lack of memory. Where the file admits no second
 * connection, the copier makes no passes. */
ms_copier *ms_copier_start(const ms_sqlite_file *file);

/* Returns true once a pass has left the WAL's first `wanted` pages in the file and on the disk.
 * Until then it is to be called after each commit: one call marks where a pass is to end, and the
 * next one begins that pass. No call waits for the disk. */
bool ms_copier_advance(ms_copier *copier, int wanted);

/* Waits for a pass that is under way, and leaves the WAL free for the writer's own checkpoint. */
void ms_copier_settle(ms_copier *copier);

/* Takes NULL too. */
void ms_copier_stop(ms_copier *copier);

#endif
