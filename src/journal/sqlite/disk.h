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

/* Has the system begin to write a part of the file to the disk, and does not wait for the end. It
 * promises nothing, but leaves less for the next flush to wait for. */
void ms_disk_start_writing(int file, int64_t from, int64_t size);

#endif
