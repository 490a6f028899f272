/* The SQLite journal through its interface, where a test can choose the time and the positions.
 * tests/storage drives both journals through the server. */
/* Tags: threads */
#include "unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "minesweeper/journal.h"
#include "minesweeper/system.h"

enum {
    TTL_MS = 3600000,
    LONG_CHAIN = 1000,
};

typedef struct {
    char folder[32];
    char address[64];
    ms_journal *journal;
    int64_t now;
} fixture;

/* Each record is just the version at which it ends. */
typedef struct {
    size_t count;
    uint32_t first;
    uint32_t last;
} visits;

static const ms_chain game = {MS_CHAIN_GAME, {{1}}};

static ms_journal *reopen(fixture *test, int64_t ttl_ms) {
    if (test->journal)
        test->journal->close(test->journal);
    char error[256];
    test->journal =
        ms_journal_open(test->address, &(ms_journal_config){.ttl_ms = ttl_ms}, error, sizeof error);
    if (!test->journal && strstr(error, "this build has no"))
        skip();
    assert_non_null(test->journal);
    return test->journal;
}

static int set_up(void **state) {
    static fixture test;
    test = (fixture){.folder = "/tmp/minesweeperd-XXXXXX", .now = ms_system_wall_ms()};
    if (!mkdtemp(test.folder))
        return -1;
    char address[sizeof test.address];
    (void)snprintf(address, sizeof address, "sqlite:%s/games.db", test.folder);
    memcpy(test.address, address, sizeof address);
    *state = &test;
    return 0;
}

static int tear_down(void **state) {
    fixture *test = *state;
    if (test->journal)
        test->journal->close(test->journal);
    return remove_folder(test->folder);
}

static ms_journal_position position_at(uint32_t version) {
    return (ms_journal_position){version, ~version};
}

static ms_result append(fixture *test, ms_journal_position expected, uint32_t version,
                        int64_t now) {
    const ms_journal_record record = {(const uint8_t *)&version, sizeof version,
                                      position_at(version), 0};
    return test->journal->append(test->journal, &game, expected, &record, now);
}

/* Its records end at versions 0, `step`, 2 * `step` and so on. */
static ms_journal *open_with_chain(fixture *test, uint32_t appends, uint32_t step) {
    ms_journal *journal = reopen(test, TTL_MS);
    const uint32_t zero = 0;
    const ms_journal_record first = {(const uint8_t *)&zero, sizeof zero, position_at(0), 0};
    assert_int_equal(journal->create(journal, &game, &first, test->now), MS_OK);
    for (uint32_t version = 0; version < appends * step; version += step)
        assert_int_equal(append(test, position_at(version), version + step, test->now), MS_OK);
    return journal;
}

static ms_result visit(void *context, const uint8_t *bytes, size_t size) {
    visits *seen = context;
    assert_int_equal(size, sizeof seen->last);
    const uint32_t previous = seen->last;
    memcpy(&seen->last, bytes, size);
    if (seen->count++ == 0)
        seen->first = seen->last;
    else
        assert_true(seen->last > previous);
    return MS_OK;
}

static ms_result read_at(fixture *test, int64_t now) {
    ms_journal_position end;
    return test->journal->read(test->journal, &game, 0, now, visit, &(visits){0}, &end);
}

static void an_append_needs_the_whole_position(void **state) {
    fixture *test = *state;
    open_with_chain(test, 2, 1);
    assert_int_equal(append(test, position_at(1), 3, test->now), MS_VERSION_CONFLICT);
    assert_int_equal(append(test, (ms_journal_position){2, 0}, 3, test->now), MS_VERSION_CONFLICT);
    assert_int_equal(append(test, position_at(2), 3, test->now), MS_OK);
}

static void a_read_starts_at_any_version(void **state) {
    fixture *test = *state;
    ms_journal *journal = open_with_chain(test, LONG_CHAIN, 3);
    for (uint32_t from = 0; from < 3 * LONG_CHAIN + 20; from += 7) {
        visits seen = {0};
        ms_journal_position end;
        assert_int_equal(journal->read(journal, &game, from, test->now, visit, &seen, &end), MS_OK);
        const uint32_t skipped = (from + 2) / 3;
        assert_int_equal(seen.count, skipped > LONG_CHAIN ? 0 : LONG_CHAIN + 1 - skipped);
        assert_int_equal(seen.first, seen.count ? 3 * skipped : 0);
        assert_int_equal(end.version, 3 * LONG_CHAIN);
        assert_int_equal(end.check, position_at(3 * LONG_CHAIN).check);
    }
}

static void a_game_lasts_exactly_its_ttl(void **state) {
    fixture *test = *state;
    ms_journal *journal = open_with_chain(test, 0, 1);
    const int64_t moved_at = test->now + TTL_MS - 1;
    assert_int_equal(append(test, position_at(0), 1, moved_at + 1), MS_NOT_FOUND);
    assert_int_equal(append(test, position_at(0), 1, moved_at), MS_OK);

    journal->tidy(journal, moved_at + TTL_MS - 1);
    assert_int_equal(read_at(test, moved_at + TTL_MS - 1), MS_OK);
    assert_int_equal(read_at(test, moved_at + TTL_MS), MS_NOT_FOUND);
    assert_int_equal(journal->remove(journal, &game, moved_at + TTL_MS), MS_NOT_FOUND);
    journal->tidy(journal, moved_at + TTL_MS);
    assert_int_equal(read_at(test, moved_at), MS_NOT_FOUND);
}

static void no_ttl_revives_a_half_deleted_game(void **state) {
    fixture *test = *state;
    ms_journal *journal = open_with_chain(test, LONG_CHAIN, 1);
    assert_int_equal(journal->remove(journal, &game, test->now), MS_OK);
    journal = reopen(test, INT64_MAX);
    assert_int_equal(read_at(test, test->now), MS_NOT_FOUND);
    assert_int_equal(journal->remove(journal, &game, test->now), MS_NOT_FOUND);
}

typedef struct {
    fixture *test;
    ms_result result;
    int64_t counted_us;
    int64_t own_us;
} low_priority_read;

static void *read_at_low_priority(void *context) {
    low_priority_read *read = context;
    (void)setpriority(PRIO_PROCESS, 0, PRIO_MAX);
    read->result = read_at(read->test, read->test->now);
    read->counted_us = ms_system_thread_cpu_us();
    struct timespec own;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    read->own_us = (int64_t)own.tv_sec * 1000000 + own.tv_nsec / 1000;
    return NULL;
}

/* The thread's own clock is read last, so only another thread's work can make the count larger. */
static void sql_for_a_thread_of_low_priority_is_delegated_and_counted(void **state) {
    if (getpriority(PRIO_PROCESS, 0) >= PRIO_MAX - 1)
        skip(); /* There is no lower priority. */
    low_priority_read read = {.test = *state};
    open_with_chain(read.test, 10 * LONG_CHAIN, 1);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, read_at_low_priority, &read), 0);
    pthread_join(thread, NULL);
    assert_int_equal(read.result, MS_OK);
    assert_true(read.counted_us > read.own_us);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_append_needs_the_whole_position, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_read_starts_at_any_version, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_game_lasts_exactly_its_ttl, set_up, tear_down),
        cmocka_unit_test_setup_teardown(no_ttl_revives_a_half_deleted_game, set_up, tear_down),
        cmocka_unit_test_setup_teardown(sql_for_a_thread_of_low_priority_is_delegated_and_counted,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
