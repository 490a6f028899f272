/* Moves a WAL's pages into its database. https://sqlite.org/fileformat2.html gives the format: a
 * header, and then frames, each of which is a header and one page. The last frame of a page holds
 * its newest content. All numbers in the headers are big-endian, and have 32 bits. */
#include "journal/sqlite/rescue.h"

#include <endian.h>
#include <fcntl.h>
#include <libgen.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "journal/sqlite/disk.h"

enum {
    MAGIC = 0x377f0682, /* Or one more, where the checksums read the bytes as big-endian. */
    MAX_PAGE_SIZE = 4096,
    ROOM_TO_BEGIN = 16384,
    /* Each of SQLite's connections holds a lock among these bytes of the database. */
    LOCKS_OFFSET = 0x40000000,
    LOCKS_SIZE = 512,
};

typedef struct {
    uint32_t magic;
    uint32_t version;
    uint32_t page_size;
    uint32_t sequence;
    uint32_t salt[2];
    uint32_t checksum[2];
} wal_header;

typedef struct {
    uint32_t page;         /* From 1. The rescue writes 0 into a frame that is not to be copied. */
    uint32_t pages_in_all; /* The database's size after a commit's last frame, and otherwise 0. */
    uint32_t salt[2];
    uint32_t checksum[2];
    uint32_t content[MAX_PAGE_SIZE / sizeof(uint32_t)];
} wal_frame;

typedef struct {
    int file;
    wal_header header;
    size_t page_size;
    size_t frame_size;
} wal;

static bool open_wal(wal *log, const char *path) {
    *log = (wal){.file = open(path, O_RDWR | O_CLOEXEC)};
    if (log->file < 0 ||
        pread(log->file, &log->header, sizeof log->header, 0) != sizeof log->header)
        return false;
    log->page_size = be32toh(log->header.page_size);
    log->frame_size = offsetof(wal_frame, content) + log->page_size;
    return (be32toh(log->header.magic) & ~1U) == MAGIC && log->page_size <= MAX_PAGE_SIZE;
}

static void close_wal(const wal *log) {
    if (log->file >= 0)
        close(log->file);
}

static off_t offset_of(const wal *log, size_t frame) {
    return (off_t)(sizeof log->header + frame * log->frame_size);
}

static bool read_frame(const wal *log, size_t index, wal_frame *frame) {
    return pread(log->file, frame, log->frame_size, offset_of(log, index)) ==
           (ssize_t)log->frame_size;
}

static bool keep_frames(const wal *log, size_t count) {
    return ftruncate(log->file, offset_of(log, count)) == 0 && fsync(log->file) == 0;
}

static void add_to_checksum(const wal *log, uint32_t sum[2], const uint32_t *words, size_t count) {
    const bool big_endian = be32toh(log->header.magic) & 1;
    for (size_t i = 0; i < count; i++)
        sum[i % 2] += (big_endian ? be32toh(words[i]) : le32toh(words[i])) + sum[1 - i % 2];
}

/* Counts the frames of whole commits, as SQLite does after a crash. `database_size` gets the size
 * of the database after the last of them. */
static size_t count_committed(const wal *log, int64_t *database_size) {
    uint32_t sum[2] = {be32toh(log->header.checksum[0]), be32toh(log->header.checksum[1])};
    size_t committed = 0;
    wal_frame frame;
    for (size_t i = 0; read_frame(log, i, &frame); i++) {
        add_to_checksum(log, sum, (uint32_t[]){frame.page, frame.pages_in_all}, 2);
        add_to_checksum(log, sum, frame.content, log->page_size / sizeof *frame.content);
        if (memcmp(frame.salt, log->header.salt, sizeof frame.salt) != 0 ||
            sum[0] != be32toh(frame.checksum[0]) || sum[1] != be32toh(frame.checksum[1]))
            break;
        if (frame.pages_in_all != 0) {
            committed = i + 1;
            *database_size = (int64_t)be32toh(frame.pages_in_all) * (int64_t)log->page_size;
        }
    }
    return committed;
}

/* False where another program has the database open. */
static bool set_lock(const ms_sqlite_file *file, short type) {
    struct flock lock = {.l_type = type, .l_start = LOCKS_OFFSET, .l_len = LOCKS_SIZE};
    return fcntl(file->claim, F_SETLK, &lock) == 0;
}

/* Takes the WAL from SQLite if it needs a rescue. The -shm file is only an index of the WAL, and
 * removing it makes the first room. */
static void begin_if_stuck(const ms_sqlite_file *file, const char *rescue_path) {
    char path[MS_SQLITE_PATH_SIZE];
    wal log;
    int64_t size = 0;
    const size_t frames = open_wal(&log, ms_sqlite_file_companion(file, "-wal", path))
                              ? count_committed(&log, &size)
                              : 0;
    if (size > ms_disk_held(file->claim) + ms_disk_free(file->claim) && keep_frames(&log, frames)) {
        char shm[MS_SQLITE_PATH_SIZE];
        (void)unlink(ms_sqlite_file_companion(file, "-shm", shm));
        if (ms_disk_free(file->claim) >= ROOM_TO_BEGIN)
            (void)rename(path, rescue_path);
    }
    close_wal(&log);
}

/* Makes the names in the file's folder outlast a power cut. */
static bool sync_folder(const ms_sqlite_file *file) {
    char path[MS_SQLITE_PATH_SIZE];
    (void)ms_sqlite_file_companion(file, "", path);
    const int folder =
        open(dirname(path), O_RDONLY | O_CLOEXEC); /* NOLINT(concurrency-mt-unsafe) */
    const bool synced = folder >= 0 && fsync(folder) == 0;
    if (folder >= 0)
        close(folder);
    return synced;
}

/* Leaves each page in its last frame only, so that the frames can be copied in any order. Counts
 * the frames too. */
static bool strike_out_old_frames(const wal *log, size_t *count) {
    wal_frame frame;
    size_t highest_page = 0;
    for (*count = 0; read_frame(log, *count, &frame); ++*count)
        highest_page = be32toh(frame.page) > highest_page ? be32toh(frame.page) : highest_page;

    bool *seen = calloc(highest_page + 1, sizeof *seen);
    bool sound = seen && lseek(log->file, 0, SEEK_END) == offset_of(log, *count);
    for (size_t i = *count; sound && i-- > 0;) {
        sound = read_frame(log, i, &frame);
        if (sound && seen[be32toh(frame.page)])
            sound = pwrite(log->file, &(uint32_t){0}, sizeof frame.page, offset_of(log, i)) ==
                    sizeof frame.page;
        else if (sound)
            seen[be32toh(frame.page)] = true;
    }
    free(seen);
    return sound && fsync(log->file) == 0;
}

static bool copy_frame(const wal *log, size_t index, int database) {
    wal_frame frame;
    if (!read_frame(log, index, &frame))
        return false;
    const off_t offset = ((off_t)be32toh(frame.page) - 1) * (off_t)log->page_size;
    return frame.page == 0 ||
           pwrite(database, frame.content, log->page_size, offset) == (ssize_t)log->page_size;
}

static bool move_frames(const wal *log, int database) {
    size_t count = 0;
    if (!strike_out_old_frames(log, &count))
        return false;
    while (count > 0) {
        const size_t before = count;
        while (count > 0 && copy_frame(log, count - 1, database))
            count--;
        if (count == before || fsync(database) != 0 || !keep_frames(log, count))
            return false;
    }
    return true;
}

bool ms_sqlite_rescue(const ms_sqlite_file *file) {
    char path[MS_SQLITE_PATH_SIZE];
    (void)ms_sqlite_file_companion(file, "-rescue", path);
    const bool alone = set_lock(file, F_WRLCK);
    if (alone && access(path, F_OK) != 0)
        begin_if_stuck(file, path);

    bool finished = access(path, F_OK) != 0;
    if (alone && !finished) {
        wal log;
        finished = open_wal(&log, path) && sync_folder(file) && move_frames(&log, file->claim) &&
                   unlink(path) == 0;
        close_wal(&log);
    }
    (void)set_lock(file, F_UNLCK);
    return finished;
}
