/* Opens, inspects and maintains the SQLite file. */
#include "journal/sqlite/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "journal/sqlite/rescue.h"
#include "minesweeper/system.h"

enum {
    APPLICATION_ID = 0x4d535750, /* "MSWP" */
    HEADER_SIZE = 100,
    /* Where the file's header has these numbers. */
    WRITE_VERSION_OFFSET = 18,
    PAGE_COUNT_OFFSET = 28,
    SCHEMA_CHANGES_OFFSET = 40,
    USER_VERSION_OFFSET = 60,
    APPLICATION_ID_OFFSET = 68,
    WITHOUT_WAL = 1, /* A write version. */
    PRIVATE_MODE = 0600,
    OPENING_PATIENCE_MS = 2000,
};

static const char DAMAGED[] = "it is damaged; restore a backup, or name a new file";
static const char FOREIGN[] = "it is another program's database";

/* Each step of opening returns NULL, or why the file cannot be used. */
typedef const char *refusal;

static refusal explain(int code) {
    switch (code) {
    case SQLITE_OK:
        return NULL;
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

const char *ms_sqlite_file_explain(int code) {
    return explain(code);
}

static refusal explain_errno(void) {
    if (errno == ENOENT)
        return "its folder does not exist";
    if (errno == EACCES || errno == EROFS)
        return "it or its folder is read-only to this user; check their owner and their mode";
    return strerror(errno); /* NOLINT(concurrency-mt-unsafe): only at start-up. */
}

static int execute(const ms_sqlite_file *file, const char *sql) {
    return sqlite3_exec(file->db, sql, NULL, NULL, NULL);
}

static int query(const ms_sqlite_file *file, const char *sql, int64_t *value) {
    sqlite3_stmt *statement = NULL;
    const int code = sqlite3_prepare_v2(file->db, sql, -1, &statement, NULL);
    if (code != SQLITE_OK)
        return code;
    *value = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    return sqlite3_finalize(statement);
}

const char *ms_sqlite_file_companion(const ms_sqlite_file *file, const char *suffix,
                                     char path[MS_SQLITE_PATH_SIZE]) {
    (void)snprintf(path, MS_SQLITE_PATH_SIZE, "%s%s", file->path, suffix);
    return path;
}

/* Opens the file and locks it. flock is independent of SQLite's own locks, so it keeps out a second
 * server but does not hinder a backup. */
static refusal claim(ms_sqlite_file *file, const char *path) {
    file->claim = open(path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_MODE);
    struct stat status;
    /* The path is made absolute, so that SQLite never mistakes it for a `file:` URI. */
    if (file->claim < 0 || fstat(file->claim, &status) != 0 || !realpath(path, file->path))
        return explain_errno();
    if (!S_ISREG(status.st_mode))
        return "it is not an ordinary file";
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        /* Root could write to it anyway, but its mode says that nobody should. */
        return "it is read-only";
    if (flock(file->claim, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? "another server is using it" : explain_errno();
    return NULL;
}

static uint32_t number_at(const uint8_t header[HEADER_SIZE], size_t offset) {
    uint32_t number = 0;
    for (size_t i = 0; i < sizeof number; i++)
        number = number << 8 | header[offset + i];
    return number;
}

/* True for a database that has never held anything, as a first start leaves it if it is interrupted
 * between the two commits of `initialise`. */
static bool is_blank(const uint8_t header[HEADER_SIZE]) {
    return header[WRITE_VERSION_OFFSET] == WITHOUT_WAL &&
           number_at(header, PAGE_COUNT_OFFSET) == 1 &&
           number_at(header, SCHEMA_CHANGES_OFFSET) == 0 &&
           number_at(header, USER_VERSION_OFFSET) == 0 &&
           number_at(header, APPLICATION_ID_OFFSET) == 0;
}

/* Checks that the file is ours, empty or blank. The header is read without SQLite, which could
 * change another program's file by finishing its interrupted writes. */
static refusal recognise(const ms_sqlite_file *file) {
    static const char magic[] = "SQLite format 3";
    uint8_t header[HEADER_SIZE] = {0};
    const ssize_t size = pread(file->claim, header, sizeof header, 0);
    if (size <= 0)
        return size == 0 ? NULL : explain_errno();
    if (memcmp(header, magic, sizeof magic) != 0)
        return "it is not an SQLite database, or is damaged";
    if (size < HEADER_SIZE)
        return DAMAGED;
    const bool ours = number_at(header, APPLICATION_ID_OFFSET) == APPLICATION_ID;
    return ours || is_blank(header) ? NULL : FOREIGN;
}

static refusal attach(ms_sqlite_file *file) {
    char wal[MS_SQLITE_PATH_SIZE];
    const int has_wal = access(ms_sqlite_file_companion(file, "-wal", wal), F_OK) == 0;
    const int code =
        sqlite3_open_v2(file->path, &file->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (code != SQLITE_OK)
        return explain(code);
    /* SQLite copies the WAL into the file when it closes. If there is a WAL already, that is turned
     * off, so that a refused file stays unchanged. */
    sqlite3_db_config(file->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_wal, NULL);
    sqlite3_busy_timeout(file->db, OPENING_PATIENCE_MS);
    return NULL;
}

/* Makes the first read, in which SQLite undoes or finishes what a crash interrupted. Connections
 * share an index of the WAL in the -shm file. If the disk has no room for that, this connection
 * keeps the index in memory, at the price of shutting the others out. */
static refusal read_first(ms_sqlite_file *file, int64_t *schema_changes) {
    int code = query(file, "PRAGMA schema_version", schema_changes);
    const int detail = sqlite3_extended_errcode(file->db);
    if (detail != SQLITE_IOERR_SHMSIZE && detail != SQLITE_IOERR_SHMOPEN)
        return explain(code);

    sqlite3_db_config(file->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(file->db);
    const refusal cause = attach(file);
    if (cause)
        return cause;
    code = execute(file, "PRAGMA locking_mode = EXCLUSIVE");
    if (code == SQLITE_OK)
        code = query(file, "PRAGMA schema_version", schema_changes);
    if (code == SQLITE_OK)
        ms_system_log("the disk is full, so no backup can read the SQLite store until a restart");
    return explain(code);
}

/* Sets up a new file, in two commits, since setting auto_vacuum is one by itself. This comes before
 * the WAL is turned on, so that the application id reaches the header of the file itself, where
 * `recognise` looks. Pages are small because each move writes two whole pages to the WAL. */
static refusal initialise(const ms_sqlite_file *file, const ms_sqlite_schema *schema) {
    char *sql = sqlite3_mprintf("PRAGMA page_size = 1024; PRAGMA auto_vacuum = INCREMENTAL; BEGIN;"
                                "PRAGMA application_id = %d; PRAGMA user_version = %d; %s; COMMIT",
                                APPLICATION_ID, schema->format, schema->sql);
    const int code = sql ? execute(file, sql) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return explain(code);
}

static refusal inspect(const ms_sqlite_file *file, const ms_sqlite_schema *schema) {
    int64_t format = 0;
    int code = query(file, "PRAGMA user_version", &format);
    if (code != SQLITE_OK)
        return explain(code);
    if (format > schema->format)
        return "its format is newer than this release reads; upgrade minesweeperd";

    int64_t sound = 0;
    code = query(file, "SELECT quick_check = 'ok' FROM pragma_quick_check", &sound);
    if (code != SQLITE_OK)
        return explain(code);
    return sound && format >= 1 ? NULL : DAMAGED;
}

/* A restored backup may be readable by every user, and whoever reads it can play the games and see
 * their mines. */
static void make_private(const ms_sqlite_file *file) {
    char path[MS_SQLITE_PATH_SIZE];
    (void)fchmod(file->claim, PRIVATE_MODE);
    (void)chmod(ms_sqlite_file_companion(file, "-wal", path), PRIVATE_MODE);
    (void)chmod(ms_sqlite_file_companion(file, "-shm", path), PRIVATE_MODE);
}

const char *ms_sqlite_file_open(ms_sqlite_file *file, const char *path,
                                const ms_sqlite_schema *schema) {
    file->db = NULL;
    file->wal = -1;
    refusal cause = claim(file, path);
    if (!cause)
        cause = recognise(file);
    if (!cause && !ms_sqlite_rescue(file))
        cause = "the disk is too full to finish moving the -rescue file into it; free some room";
    if (!cause)
        cause = attach(file);
    int64_t schema_changes = 0;
    if (!cause)
        cause = read_first(file, &schema_changes);
    if (cause)
        return cause;
    int64_t pages = 0;
    const int code = query(file, "PRAGMA page_count", &pages);
    if (code != SQLITE_OK)
        return explain(code);
    return pages <= 1 && schema_changes == 0 ? initialise(file, schema) : inspect(file, schema);
}

const char *ms_sqlite_file_adopt(ms_sqlite_file *file) {
    make_private(file);
    sqlite3_db_config(file->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* With these settings a commit is one write to the WAL. It survives a crash of the process, and
     * does not wait for the disk. */
    int code = execute(file, "PRAGMA journal_mode = WAL;"
                             "PRAGMA synchronous = NORMAL;"
                             "PRAGMA cache_size = -16384;"
                             "PRAGMA secure_delete = ON;"
                             "PRAGMA schema_version"); /* A read makes SQLite open the WAL. */
    if (code == SQLITE_OK)
        code = query(file, "PRAGMA page_size", &file->page_size);
    if (code != SQLITE_OK)
        return explain(code);
    char path[MS_SQLITE_PATH_SIZE];
    file->wal = open(ms_sqlite_file_companion(file, "-wal", path), O_RDWR | O_CLOEXEC);
    return explain(file->wal < 0 ? SQLITE_CANTOPEN : SQLITE_OK);
}

void ms_sqlite_file_close(ms_sqlite_file *file) {
    /* SQLite must close first, since closing any descriptor of a file drops all of its locks on
     * that file. */
    sqlite3_close(file->db);
    if (file->wal >= 0)
        close(file->wal);
    if (file->claim >= 0)
        close(file->claim);
}

bool ms_sqlite_file_has_moved(const ms_sqlite_file *file) {
    int moved = 0;
    sqlite3_file_control(file->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

int ms_sqlite_file_probe(ms_sqlite_file *file) {
    char sql[64];
    (void)snprintf(sql, sizeof sql, "PRAGMA application_id = %d", APPLICATION_ID);
    return execute(file, sql);
}

bool ms_sqlite_file_count_pages(const ms_sqlite_file *file, ms_sqlite_pages *pages) {
    return query(file, "PRAGMA page_count", &pages->all) == SQLITE_OK &&
           query(file, "PRAGMA freelist_count", &pages->spare) == SQLITE_OK;
}

bool ms_sqlite_file_shrink(ms_sqlite_file *file, int64_t bytes) {
    char sql[64];
    (void)snprintf(sql, sizeof sql, "PRAGMA incremental_vacuum(%d)",
                   (int)(bytes / file->page_size) + 1);
    ms_sqlite_pages pages;
    return ms_sqlite_file_count_pages(file, &pages) && pages.spare > pages.all / 4 &&
           execute(file, sql) == SQLITE_OK;
}

void ms_sqlite_file_sync(const ms_sqlite_file *file) {
    (void)fdatasync(file->wal);
}
