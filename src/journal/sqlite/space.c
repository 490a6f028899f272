/* Works out the cap from the sizes of the files and the disk, and holds records to it. */
#include "journal/sqlite/space.h"

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    MARGIN = 2 * MIB,
    /* Opening the file may have to index its log and add some tables. */
    NEEDED_TO_START = 256 * KIB,
    MAX_LOG_LIMIT = 16 * MIB,
    /* The log passes its limit by one transaction, which this much holds. */
    MAX_LOG_EXCESS = MIB,
    MAX_FOR_APPENDS = 256 * MIB,
    /* A new row may split a page at each level of a table and of its index. */
    PAGES_A_ROW = 8,
    /* Deleting and expiring rewrite rows, which may split pages too. No record takes these. */
    PAGES_FOR_DELETING = 32,
    /* An append may overdraw by this much, which holds the largest layout and batch. The size of a
     * move's record can depend on hidden cells, and a refusal must not give those away. */
    OVERDRAFT = 184 * KIB,
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Counts the pages that are only in the log so far, too. */
static int64_t count_pages(ms_space *space) {
    return ms_sql_number(&space->file->sql, "PRAGMA page_count");
}

static int64_t count_unused_pages(ms_space *space) {
    return ms_sql_number(&space->file->sql, "PRAGMA freelist_count");
}

void ms_space_measure(ms_space *space) {
    ms_sql *sql = &space->file->sql;
    const int64_t page_size = ms_sql_number(sql, "PRAGMA page_size");
    const int64_t length = count_pages(space) * page_size;
    const int64_t used = length - count_unused_pages(space) * page_size;
    if (sql->error)
        return;
    const ms_file_sizes sizes = ms_file_measure(space->file);
    const int64_t files_size = sizes.file + sizes.log + sizes.log_index;
    const int64_t disk_limit = most(0, files_size + sizes.disk_free - MARGIN);
    const int64_t capacity = space->max_bytes ? least(space->max_bytes, disk_limit) : disk_limit;
    space->page_size = page_size;
    space->files_size = files_size;
    space->capacity = capacity;
    space->disk_spare = sizes.disk_free - most(0, length - sizes.file);

    const int64_t log_limit = least(MAX_LOG_LIMIT, capacity / 8);
    const int64_t log_excess = least(MAX_LOG_EXCESS, most(capacity, MIB) / 4);
    space->step = log_excess / 4;
    /* Where another program has taken the log's share, the log makes do with what there is. */
    space->log_limit = least(log_limit, sizes.log + space->disk_spare - MARGIN);
    /* A backup holds off checkpoints, so the log may outgrow its share. SQLite then cuts it back as
     * it starts it again. */
    const int64_t log_share = log_limit + log_excess;
    ms_sql_execute(sql, "PRAGMA journal_size_limit = %lld", (long long)log_share);

    const int64_t cap = capacity - most(log_share, sizes.log) - sizes.log_index;
    const int64_t for_records = cap - PAGES_FOR_DELETING * page_size - OVERDRAFT;
    space->left = for_records - used;
    space->for_appends = least(most(cap, 0) / 4, MAX_FOR_APPENDS);
    space->challenge_share = (for_records - space->for_appends) / 2;
}

bool ms_space_allows_start(int64_t disk_spare) {
    return disk_spare >= NEEDED_TO_START;
}

bool ms_space_allows_writing(const ms_space *space) {
    return space->disk_spare >= MARGIN / 2;
}

/* A checkpoint adds no more to the file than the log holds. */
int64_t ms_space_mib_to_free(const ms_space *space) {
    const ms_file_sizes sizes = ms_file_measure(space->file);
    return most(1, (sizes.log + MARGIN - sizes.disk_free + MIB - 1) / MIB);
}

static bool fits(const ms_space *space, ms_space_purpose purpose, int64_t size,
                 bool has_challenges) {
    if (purpose == MS_SPACE_FOR_NEW_GAME || purpose == MS_SPACE_FOR_NEW_CHALLENGE)
        return size + space->for_appends <= space->left;
    const bool leaves_some = purpose != MS_SPACE_FOR_FINISHING && has_challenges;
    const int64_t left = space->left - (leaves_some ? space->for_appends / 2 : 0);
    return left > 0 && size <= left + OVERDRAFT;
}

bool ms_space_take(ms_space *space, ms_space_purpose purpose, size_t size,
                   int64_t challenge_bytes) {
    /* This is more than the record will need, and the next measurement gives the rest back. */
    const int64_t needed = (int64_t)(size + size / 16) + PAGES_A_ROW * space->page_size;
    if (!fits(space, purpose, needed, challenge_bytes > 0))
        ms_space_measure(space);
    if (!fits(space, purpose, needed, challenge_bytes > 0))
        return false;
    space->left -= needed;
    return true;
}

bool ms_space_is_within_share(const ms_space *space, ms_space_purpose purpose,
                              int64_t challenge_bytes) {
    if (purpose == MS_SPACE_FOR_NEW_CHALLENGE)
        return challenge_bytes <= space->challenge_share / 4 * 3;
    return purpose != MS_SPACE_FOR_ENLARGING || challenge_bytes <= space->challenge_share;
}

bool ms_space_should_shrink(ms_space *space) {
    return count_unused_pages(space) > count_pages(space) / 4;
}

void ms_space_shrink(ms_space *space) {
    ms_sql_execute(&space->file->sql, "PRAGMA incremental_vacuum(%d)",
                   (int)(space->step / space->page_size));
}
