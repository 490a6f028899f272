/* Opens, inspects, measures and flushes the SQLite file. */
#include "journal/sqlite/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "journal/sqlite/schema.h"
#include "minesweeper/system.h"

enum {
    APPLICATION_ID = 0x4d535750, /* "MSWP" */
    PRIVATE_MODE = 0600,
    OPENING_PATIENCE_MS = 2000,
    SIDE_PATH_SIZE = PATH_MAX + sizeof "-rescue",

    /* The file's header, from https://sqlite.org/fileformat2.html. */
    HEADER_SIZE = 100,
    WRITE_VERSION_OFFSET = 18,
    PAGE_COUNT_OFFSET = 28,
    SCHEMA_VERSION_OFFSET = 40,
    USER_VERSION_OFFSET = 60,
    APPLICATION_ID_OFFSET = 68,
    WITHOUT_LOG = 1, /* A write version. */
};

/* More than any disk holds, and small enough to add to. */
static const int64_t ENDLESS_DISK = INT64_MAX / 4;

static const char DAMAGED[] = "it is damaged; restore a backup, or name a new file";

const char *ms_file_take_refusal(ms_file *file) {
    const int code = ms_sql_take_error(&file->sql);
    switch (code) {
    case SQLITE_OK:
        return NULL;
    case SQLITE_ERROR: /* A table or a column is missing. */
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return DAMAGED;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return "its folder is read-only, or the -wal or -shm file beside it is";
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return "the disk is full or failing";
    default:
        return sqlite3_errstr(code);
    }
}

static const char *explain_errno(void) {
    if (errno == ENOENT)
        return "its folder does not exist";
    if (errno == EACCES || errno == EROFS)
        return "it or its folder is read-only to this user; check their owner and their mode";
    return strerror(errno); /* NOLINT(concurrency-mt-unsafe): only at start-up. */
}

/* Writes the path of a file that stands beside this one, and returns it. */
static const char *side_path(const ms_file *file, const char *suffix, char path[SIDE_PATH_SIZE]) {
    (void)snprintf(path, SIDE_PATH_SIZE, "%s%s", file->path, suffix);
    return path;
}

static bool has_side_file(const ms_file *file, const char *suffix) {
    char path[SIDE_PATH_SIZE];
    return access(side_path(file, suffix, path), F_OK) == 0;
}

static uint32_t number_at(const uint8_t header[HEADER_SIZE], size_t offset) {
    uint32_t number = 0;
    for (size_t i = 0; i < sizeof number; i++)
        number = number << 8 | header[offset + i];
    return number;
}

/* True for a database that has never held anything, as a first start leaves it if it is interrupted
 * between the two commits of ms_file_initialise. */
static bool is_blank(const uint8_t header[HEADER_SIZE]) {
    return header[WRITE_VERSION_OFFSET] == WITHOUT_LOG &&
           number_at(header, PAGE_COUNT_OFFSET) == 1 &&
           number_at(header, SCHEMA_VERSION_OFFSET) == 0 &&
           number_at(header, USER_VERSION_OFFSET) == 0 &&
           number_at(header, APPLICATION_ID_OFFSET) == 0;
}

/* Checks that the file is ours, empty or blank. The header is read without SQLite, which could
 * change another program's file by finishing its interrupted writes. */
static const char *recognise(const ms_file *file) {
    static const char magic[] = "SQLite format 3";
    uint8_t header[HEADER_SIZE] = {0};
    const ssize_t size = pread(file->descriptor, header, sizeof header, 0);
    if (size <= 0)
        return size == 0 ? NULL : explain_errno();
    if (memcmp(header, magic, sizeof magic) != 0)
        return "it is not an SQLite database, or is damaged";
    if (size < HEADER_SIZE)
        return DAMAGED;
    const bool ours = number_at(header, APPLICATION_ID_OFFSET) == APPLICATION_ID;
    return ours || is_blank(header) ? NULL : "it is another program's database";
}

const char *ms_file_claim(ms_file *file, const char *path) {
    file->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_MODE);
    struct stat status;
    /* The path is made absolute, so that SQLite never mistakes it for a `file:` URI. */
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0 ||
        !realpath(path, file->path))
        return explain_errno();
    if (!S_ISREG(status.st_mode))
        return "it is not an ordinary file";
    /* Root could write to it anyway, but its mode says that nobody should. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return "it is read-only";
    /* flock is independent of SQLite's own locks, so it does not hinder a backup. */
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? "another server is using it" : explain_errno();
    /* Earlier releases gave the log this name while they moved it into the file on a full disk. */
    if (has_side_file(file, "-rescue"))
        return "the -rescue file beside it holds some of its moves; start the release that left "
               "that file once more, and then upgrade";
    return recognise(file);
}

static bool holds_nothing(ms_sql *sql) {
    return ms_sql_number(sql, "PRAGMA schema_version") == 0 &&
           ms_sql_number(sql, "PRAGMA page_count") <= 1;
}

const char *ms_file_inspect(ms_file *file) {
    ms_sql *sql = &file->sql;
    const bool has_log = has_side_file(file, "-wal");
    sql->error =
        sqlite3_open_v2(file->path, &sql->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (sql->error)
        return ms_file_take_refusal(file);
    /* SQLite makes a checkpoint as it closes, which would change a file that is refused. */
    sqlite3_db_config(sql->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    sqlite3_busy_timeout(sql->db, OPENING_PATIENCE_MS);
    if (holds_nothing(sql))
        return ms_file_take_refusal(file);

    const int64_t format = ms_sql_number(sql, "PRAGMA user_version");
    if (format > MS_TABLES_FORMAT)
        return "its format is newer than this release reads; upgrade minesweeperd";
    if (format < 1 || !ms_sql_number(sql, "SELECT quick_check = 'ok' FROM pragma_quick_check"))
        ms_sql_note(sql, SQLITE_CORRUPT);
    return ms_file_take_refusal(file);
}

/* Setting auto_vacuum is a commit by itself. The log is not on yet, so the application id reaches
 * the header of the file itself, where `recognise` looks. Pages are small because each move writes
 * a whole page of the index to the log. */
void ms_file_initialise(ms_file *file) {
    if (holds_nothing(&file->sql))
        ms_sql_execute(&file->sql,
                       "PRAGMA page_size = 1024; PRAGMA auto_vacuum = INCREMENTAL; BEGIN;"
                       "PRAGMA application_id = %d; PRAGMA user_version = 1; %s; COMMIT",
                       APPLICATION_ID, ms_schema_of_games);
}

/* A restored backup may be readable by every user, and whoever reads it can play the games and see
 * their mines. */
static void make_private(const ms_file *file, const char *suffix) {
    char path[SIDE_PATH_SIZE];
    if (chmod(side_path(file, suffix, path), PRIVATE_MODE) != 0 && errno != ENOENT)
        ms_system_log("cannot make %s private; check its owner and its mode", path);
}

void ms_file_adopt(ms_file *file) {
    if (file->sql.error)
        return;
    make_private(file, "");
    make_private(file, "-wal");
    make_private(file, "-shm");
    /* The server makes the last checkpoint itself, since SQLite would not report its failure. */
    sqlite3_db_config(file->sql.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* With these settings a commit does not wait for the disk, yet outlasts the process. */
    ms_sql_execute(&file->sql, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                               "PRAGMA secure_delete = ON");
}

void ms_file_close(ms_file *file) {
    /* SQLite closes first, since closing any descriptor of a file drops SQLite's locks on it. */
    sqlite3_close(file->sql.db);
    if (file->descriptor >= 0)
        close(file->descriptor);
}

/* A file that is not there takes nothing. */
static int64_t size_on_disk(const ms_file *file, const char *suffix) {
    char path[SIDE_PATH_SIZE];
    struct stat status;
    if (stat(side_path(file, suffix, path), &status) != 0)
        return 0;
    const int64_t allocated = (int64_t)status.st_blocks * S_BLKSIZE;
    return allocated > status.st_size ? allocated : status.st_size;
}

/* Some file systems report no size. On those, only a failed write shows that the disk is full. */
static int64_t disk_free(const ms_file *file) {
    struct statvfs disk;
    _Static_assert(sizeof disk.f_bavail == 8, "free space must not wrap at 4 GiB");
    if (fstatvfs(file->descriptor, &disk) != 0 || disk.f_blocks == 0 ||
        disk.f_bavail > (uint64_t)ENDLESS_DISK / disk.f_frsize)
        return ENDLESS_DISK;
    return (int64_t)(disk.f_bavail * disk.f_frsize);
}

ms_file_sizes ms_file_measure(const ms_file *file) {
    return (ms_file_sizes){.file = size_on_disk(file, ""),
                           .log = size_on_disk(file, "-wal"),
                           .log_index = size_on_disk(file, "-shm"),
                           .disk_free = disk_free(file)};
}

bool ms_file_has_moved(const ms_file *file) {
    int moved = 0;
    sqlite3_file_control(file->sql.db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

/* SQLite has no call that only flushes, so this commits a page unchanged, under the setting that
 * makes a commit flush the log. */
void ms_file_flush(ms_file *file) {
    ms_sql *sql = &file->sql;
    ms_sql_execute(sql, "PRAGMA synchronous = FULL; PRAGMA application_id = %d", APPLICATION_ID);
    ms_sql_note(sql, sqlite3_exec(sql->db, "PRAGMA synchronous = NORMAL", NULL, NULL, NULL));
}

bool ms_file_checkpoint(ms_file *file, int mode) {
    if (file->sql.error)
        return false;
    int pages = 0;
    int copied = 0;
    const int code = sqlite3_wal_checkpoint_v2(file->sql.db, NULL, mode, &pages, &copied);
    if (code != SQLITE_BUSY)
        file->sql.error = code;
    return !file->sql.error && pages >= 0 && copied == pages;
}
