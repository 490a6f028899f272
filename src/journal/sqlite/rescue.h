/* Rescues a database whose WAL cannot be copied into it, because the disk has no room for both.
 *
 * SQLite frees a WAL only once all of it is copied, so it could never write to that database again,
 * not even to delete. room.h keeps this server from getting there, but a file may arrive that way.
 * The rescue moves the pages instead: it copies some from the end of the WAL, cuts those off, and
 * copies more into the room that this frees.
 *
 * SQLite would misread a WAL that is partly moved, so meanwhile it is named PATH-rescue. A rescue
 * can be interrupted at any point, and the next one carries on. */
#ifndef JOURNAL_SQLITE_RESCUE_H
#define JOURNAL_SQLITE_RESCUE_H

#include "journal/sqlite/file.h"

/* `file` is claimed, and SQLite has not opened it. Does nothing where no rescue is needed, or none
 * can be begun. False where one is unfinished, and then the file must not be opened. */
bool ms_sqlite_rescue(const ms_sqlite_file *file);

#endif
