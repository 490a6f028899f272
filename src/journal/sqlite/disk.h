/* Asks the file system about room, and sets room aside. All sizes are in bytes. */
#ifndef JOURNAL_SQLITE_DISK_H
#define JOURNAL_SQLITE_DISK_H

#include <stdbool.h>
#include <stdint.h>

/* More than any disk holds, and small enough to add to. */
#define MS_DISK_UNLIMITED (INT64_MAX / 4)

/* The room that is left on the disk that holds an open file. */
int64_t ms_disk_free(int file);

/* The room that a file takes, with what is set aside for it. */
int64_t ms_disk_held(int file);

/* Sets aside the room for a file to grow to `size`, and changes neither its length nor its bytes.
 * Truncating the file gives that room up. False only where the disk has none. */
bool ms_disk_reserve(int file, int64_t size);

/* A file's length, without what is set aside past its end, or -1 where it is unknown. */
int64_t ms_disk_length(int file);

/* Makes a shorter file `size` long, if it can, without writing to it. That room must have been set
 * aside, since ms_disk_reserve takes a file to have no holes. */
void ms_disk_lengthen(int file, int64_t size);

#endif
