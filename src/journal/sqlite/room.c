/* Works out how much the store may write, and makes the checkpoints that keep its WAL small. */
#include "journal/sqlite/room.h"

#include <inttypes.h>
#include <stdio.h>

#include "journal/sqlite/disk.h"

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    MAX_HEADROOM = MIB,
    MAX_WAL_LIMIT = 16 * MIB,
    MAX_KEPT_FOR_APPENDS = 256 * MIB,
    FRAME_HEADER_SIZE = 24, /* The WAL puts this before each page. */
    /* The -shm file has a block of this size for about every 4,000 pages in the WAL. */
    SHM_BLOCK_SIZE = 32 * KIB,
    PAGES_A_SHM_BLOCK = 4000,
    /* A new row may split a page at each level of a table and of its index. */
    PAGES_A_ROW = 8,
    /* Deleting and expiring rewrite rows, which may split pages too. No record takes these. */
    PAGES_FOR_DELETING = 32,
    /* Moves may overdraw the room by this much, which holds the largest layout and batch. The size
     * of their record can depend on hidden cells, so a refusal that went by it would give those
     * away. */
    OVERDRAFT = 184 * KIB,
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* With this hook in place, SQLite makes no checkpoints of its own. */
static int note_wal_pages(void *context, sqlite3 *db, const char *name, int pages) {
    (void)db;
    (void)name;
    ms_room *room = context;
    room->wal_pages = pages;
    return SQLITE_OK;
}

bool ms_room_init(ms_room *room, ms_sqlite_file *file, int64_t max_bytes) {
    room->copier = ms_copier_start(file);
    if (!room->copier)
        return false;
    room->file = file;
    room->max_bytes = max_bytes > 0 ? max_bytes : MS_DISK_UNLIMITED;
    room->headroom = least(MAX_HEADROOM, room->max_bytes / 4);
    room->has_tail = ms_disk_length(file->wal) != 0; /* It may have shrunk before a crash. */
    sqlite3_wal_hook(file->db, note_wal_pages, room);
    ms_room_survey(room);
    return true;
}

void ms_room_close(ms_room *room) {
    ms_copier_stop(room->copier);
}

static int64_t shm_size(const ms_room *room, int64_t wal_size) {
    return (wal_size / room->file->page_size / PAGES_A_SHM_BLOCK + 1) * SHM_BLOCK_SIZE;
}

/* The WAL gets less as the disk fills. SQLite cuts a longer one back when it starts it again. */
static void size_wal(ms_room *room, int64_t wal_held, int64_t disk_free) {
    room->step = least(room->headroom, wal_held + disk_free) / 4;
    const int64_t limit =
        least(MAX_WAL_LIMIT, least(room->max_bytes / 8, (wal_held + disk_free) / 4));
    if (limit == room->wal_limit)
        return;
    room->wal_limit = limit;
    char sql[64];
    (void)snprintf(sql, sizeof sql, "PRAGMA journal_size_limit = %" PRId64, limit + room->headroom);
    (void)sqlite3_exec(room->file->db, sql, NULL, NULL, NULL);
}

/* Sets aside up to `wanted` bytes of the file after those that are used, and returns how many. A
 * file system counts its own bookkeeping among a file's blocks, so it may give less than it seemed
 * to have. */
static int64_t reserve_ahead(const ms_sqlite_file *file, int64_t used, int64_t wanted) {
    while (wanted > 0 && !ms_disk_reserve(file->claim, used + wanted))
        wanted = wanted > file->page_size ? wanted / 2 : 0;
    return wanted;
}

void ms_room_survey(ms_room *room) {
    const ms_sqlite_file *file = room->file;
    const bool has_headroom = ms_disk_reserve(file->wal, room->headroom);
    const int64_t disk_free = ms_disk_free(file->claim);
    const int64_t file_held = ms_disk_held(file->claim);
    const int64_t wal_held = ms_disk_held(file->wal);
    size_wal(room, wal_held, disk_free);

    /* A backup holds off checkpoints, so the WAL may be larger than it was meant to be. */
    const int64_t wal_share = most(wal_held, room->wal_limit + room->headroom);
    const int64_t file_limit =
        least(file_held + disk_free, room->max_bytes - wal_share - shm_size(room, wal_share));
    room->kept_for_appends = least(file_limit / 4, MAX_KEPT_FOR_APPENDS);
    const int64_t set_aside = PAGES_FOR_DELETING * file->page_size + OVERDRAFT;
    room->challenge_share = (file_limit - set_aside - room->kept_for_appends) / 2;
    room->left = room->reserved = room->reserved_end = 0;

    ms_sqlite_pages pages;
    if (has_headroom && ms_sqlite_file_count_pages(file, &pages)) {
        const int64_t length = pages.all * file->page_size;
        const int64_t used = length - pages.spare * file->page_size + set_aside;
        room->left = file_limit - used;
        if (ms_disk_reserve(file->claim, length))
            room->reserved = reserve_ahead(file, used, least(room->left, room->headroom));
        if (room->reserved > 0)
            room->reserved_end = most(used + room->reserved, length);
    }

    const int64_t beside = wal_held + shm_size(room, wal_held);
    room->held = ms_disk_held(file->claim) + beside;
    room->capacity = least(room->max_bytes, file_held + beside + disk_free);
}

static bool fits(const ms_room *room, ms_room_purpose purpose, int64_t size) {
    if (purpose == MS_ROOM_FOR_APPEND)
        return room->reserved > 0 && size <= room->reserved + OVERDRAFT;
    return size <= room->reserved && size + room->kept_for_appends <= room->left;
}

bool ms_room_take(ms_room *room, ms_room_purpose purpose, size_t size) {
    /* This is more than the record will need, and the next survey gives the rest back. */
    const int64_t needed = (int64_t)(size + size / 16) + PAGES_A_ROW * room->file->page_size;
    if (!fits(room, purpose, needed))
        ms_room_survey(room);
    if (!fits(room, purpose, needed))
        return false;
    room->left -= needed;
    room->reserved -= needed;
    return true;
}

bool ms_room_allows_challenges(const ms_room *room, ms_room_purpose purpose, int64_t bytes) {
    const int64_t kept_for_appends = purpose == MS_ROOM_FOR_CHAIN ? room->challenge_share / 4 : 0;
    return bytes + kept_for_appends <= room->challenge_share;
}

/* True where room that is given up, even for a moment, may not be had again. */
static bool is_disk_short(const ms_room *room) {
    return ms_disk_free(room->file->claim) < room->headroom;
}

bool ms_room_shrink_file(ms_room *room) {
    const bool shrunk = ms_sqlite_file_shrink(room->file, room->step);
    room->has_shrunk |= shrunk;
    room->has_tail |= shrunk;
    return shrunk;
}

/* The end of the room moves back at each deletion, but the file must not until it has shrunk. If
 * SQLite ever opened it beside an empty WAL, it counts the whole length as pages until then, and
 * would round that up to a second chunk, which is all holes. */
static int64_t length_to_keep(const ms_room *room) {
    if (room->reserved_end == 0 || room->has_shrunk)
        return room->reserved_end;
    return most(room->reserved_end, ms_disk_length(room->file->claim));
}

/* A checkpoint truncates the file, which gives up what was set aside for it. But SQLite keeps a
 * whole number of chunks, so to keep that room those are sized to end where it ends. */
static bool checkpoint(ms_room *room, int mode, bool keeps_room) {
    ms_copier_settle(room->copier);
    ms_room_survey(room); /* A file that had outgrown its chunks would be given one more. */
    const int64_t length = keeps_room ? length_to_keep(room) : 0;
    const int64_t chunks = length / INT_MAX + 1;
    int chunk_size = (int)((length + chunks - 1) / chunks);
    ms_disk_lengthen(room->file->claim, length); /* SQLite would write to every block. */

    int pages = 0;
    int copied = 0;
    sqlite3_file_control(room->file->db, "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk_size);
    const int code = sqlite3_wal_checkpoint_v2(room->file->db, NULL, mode, &pages, &copied);
    sqlite3_file_control(room->file->db, "main", SQLITE_FCNTL_CHUNK_SIZE, &(int){0});
    /* SQLite truncates only when it copies the last page of the WAL. */
    if (!keeps_room && code == SQLITE_OK && room->wal_pages > 0 && copied == pages)
        room->has_shrunk = room->has_tail = false;
    room->wal_pages = 0;
    ms_room_survey(room);
    return code == SQLITE_OK;
}

/* The copier begins on a WAL that is five eighths full. On a slow disk its passes never get short,
 * so the longer it works, the more it may leave for the writer. */
static bool advance_to_checkpoint(ms_room *room) {
    const int most_pages = (int)(room->wal_limit / (room->file->page_size + FRAME_HEADER_SIZE));
    if (room->wal_pages >= most_pages)
        return true;
    const int since_begun = room->wal_pages - most_pages / 8 * 5;
    return since_begun > 0 && ms_copier_advance(room->copier, room->wal_pages - since_begun / 16);
}

/* Moves wait for this checkpoint, and a disk can take far longer to free blocks than to write them.
 * So it keeps the room that is set aside, unless there are deleted chains to cut off. */
void ms_room_note_commit(ms_room *room) {
    if (advance_to_checkpoint(room))
        (void)checkpoint(room, SQLITE_CHECKPOINT_PASSIVE, !room->has_tail || is_disk_short(room));
}

bool ms_room_empty_wal(ms_room *room) {
    /* Truncating the WAL gives up its headroom. */
    const bool is_short = is_disk_short(room);
    return checkpoint(room, is_short ? SQLITE_CHECKPOINT_RESTART : SQLITE_CHECKPOINT_TRUNCATE,
                      is_short);
}
