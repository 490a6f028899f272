/* Decides how much the store may write, so that a full store can still start, read, delete and
 * expire. Even a deletion is first written to the log, so two things are held back:
 *
 *     the disk:  [ the file, up to its cap | the log | the margin ]
 *     the file:  [ records ....... | for new chains | for appends only | for finishing ]
 *
 * The *margin* is disk space that the server leaves free. The *cap* is what --max-disk, or the disk
 * less the margin, leaves for the file's pages once the log has had its share.
 *
 * Challenges and their games last for months, so they may begin something only while they are
 * within a *share* of the file. Finishing a dealt game ignores that share, and has the last part of
 * the file to itself for as long as there are any challenges.
 *
 * All sizes are in bytes. Errors are left in the file's `sql`. */
#ifndef JOURNAL_SQLITE_SPACE_H
#define JOURNAL_SQLITE_SPACE_H

#include <stdatomic.h>
#include <stddef.h>

#include "journal/sqlite/file.h"

typedef enum {
    MS_SPACE_FOR_NEW_GAME,
    MS_SPACE_FOR_MOVES,
    MS_SPACE_FOR_NEW_CHALLENGE,
    MS_SPACE_FOR_ENLARGING, /* An entry, a board that is laid, or a game that is dealt. */
    MS_SPACE_FOR_FINISHING, /* A move in a dealt game, or any other change to a challenge. */
} ms_space_purpose;

/* Start it with `file` and `max_bytes`, and the rest as zeros. ms_space_measure fills those in. */
typedef struct {
    ms_file *file;
    int64_t max_bytes; /* 0 leaves the disk as the only limit. */

    int64_t page_size;
    int64_t disk_spare;  /* What will be free on the disk once the log has been copied. */
    int64_t log_limit;   /* A log of this size is due for a checkpoint. */
    int64_t step;        /* About how much one transaction may write, to fit in the log's share. */
    int64_t left;        /* Under the cap, less what has been taken since it was measured. */
    int64_t for_appends; /* The part of `left` that new chains may not take. */
    int64_t challenge_share; /* Half of what new chains could take in an empty file. */

    /* Any thread may read these. */
    _Atomic int64_t files_size;
    _Atomic int64_t capacity; /* The most that the files may take. */
} ms_space;

void ms_space_measure(ms_space *space);

/* False where `disk_spare` bytes are too few to open the file. */
bool ms_space_allows_start(int64_t disk_spare);

/* False where another program, or a log that cannot be copied, has used up half of the margin. */
bool ms_space_allows_writing(const ms_space *space);

/* How many MiB have to be freed on a disk that allows neither. */
int64_t ms_space_mib_to_free(const ms_space *space);

/* Takes the space for a record of `size` bytes. False where there is none. `challenge_bytes` is
 * what challenges and their games take already. */
bool ms_space_take(ms_space *space, ms_space_purpose purpose, size_t size, int64_t challenge_bytes);

/* False where the purpose is bound by the share, and `challenge_bytes` would be past it. */
bool ms_space_is_within_share(const ms_space *space, ms_space_purpose purpose,
                              int64_t challenge_bytes);

/* True where more than a quarter of the file's pages hold nothing. */
bool ms_space_should_shrink(ms_space *space);

/* Cuts a step of unused pages off the file. The disk gets them back at the next checkpoint. */
void ms_space_shrink(ms_space *space);

#endif
