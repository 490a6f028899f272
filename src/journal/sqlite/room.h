/* Shares out the room that the disk and --max-disk leave, so that a full store can still start,
 * read, delete and expire.
 *
 *     the file:  [ chains ....... | room for new chains | kept for appends ]
 *     the WAL:   [ commits until the next checkpoint | headroom ]
 *
 * Even a deletion is first written to the WAL, and the WAL can be used again only after a
 * checkpoint has copied it into the file. So two things are set aside on the disk, where no other
 * program can take them: the WAL's headroom, which holds any one commit, and the place in the file
 * of each record, before that record is written.
 *
 * One thread uses it at a time, between transactions. All sizes are in bytes. */
#ifndef JOURNAL_SQLITE_ROOM_H
#define JOURNAL_SQLITE_ROOM_H

#include <stdatomic.h>
#include <stddef.h>

#include "journal/sqlite/copier.h"
#include "journal/sqlite/file.h"

typedef enum {
    MS_ROOM_FOR_CHAIN,
    MS_ROOM_FOR_APPEND,
} ms_room_purpose;

typedef struct {
    ms_sqlite_file *file;
    ms_copier *copier;
    int64_t max_bytes;
    int64_t headroom;
    bool has_tail;   /* The end of the file may hold deleted chains, until it is cut off. */
    bool has_shrunk; /* That is certain, since the file has shrunk in this run. */
    int wal_pages;   /* How many the WAL has, since the writer's last checkpoint. */

    /* As the last survey found them, less what has been taken since. */
    int64_t left;             /* For records. It is negative in a store that is past its limit. */
    int64_t reserved;         /* The part of `left` that is set aside on the disk. */
    int64_t reserved_end;     /* Where in the file that part ends. */
    int64_t kept_for_appends; /* The part of `left` that new chains may not take. */
    int64_t challenge_share;  /* Half of what new chains could take in an empty file. */
    int64_t wal_limit;        /* A WAL of this size is due for a checkpoint. */
    int64_t step;             /* About how much one deletion may delete, to fit in the headroom. */

    /* Any thread may read these. */
    _Atomic int64_t held;     /* What the files take on the disk. */
    _Atomic int64_t capacity; /* The most that they could take. */
} ms_room;

/* `file` has been adopted. A `max_bytes` of 0 leaves the disk as the only limit. False for lack of
 * memory, and then the room is unchanged. */
bool ms_room_init(ms_room *room, ms_sqlite_file *file, int64_t max_bytes);

/* Comes before the file is closed. Takes a room that is all zeros too. */
void ms_room_close(ms_room *room);

/* Measures the files and the disk afresh, and renews what is set aside. */
void ms_room_survey(ms_room *room);

/* Takes the room for a record of `size` bytes. False where there is none. */
bool ms_room_take(ms_room *room, ms_room_purpose purpose, size_t size);

/* Challenges last for months, so they get only a share of the file, and games always have room.
 * False where challenges that take `bytes` in all would be past it. */
bool ms_room_allows_challenges(const ms_room *room, ms_room_purpose purpose, int64_t bytes);

/* Commits a step towards a smaller file. False where too little of it is free to bother. */
bool ms_room_shrink_file(ms_room *room);

/* To be called after each commit. It has the copier work ahead on a WAL that is filling, and makes
 * a checkpoint once little is left to copy, or at `wal_limit` however much is. */
void ms_room_note_commit(ms_room *room);

/* Copies the WAL into the file, so that the next commit starts it again, and erases it unless the
 * disk is too full to risk that. False where the disk failed, or a backup is reading the WAL. */
bool ms_room_empty_wal(ms_room *room);

#endif
