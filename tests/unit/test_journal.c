/* The SQLite journal through its interface, where a test can choose the time and the positions.
 * tests/storage drives both journals through the server. */
/* Tags: threads */
#include "unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "minesweeper/journal.h"
#include "minesweeper/system.h"

enum {
    TTL_MS = 3600000,
    LONG_CHAIN = 1000,
    MIB = 1 << 20,
    RIVALS = 8,
};

typedef struct {
    char folder[32];
    char address[64];
    ms_journal *journal;
    int64_t now;
    int64_t max_disk_bytes;
} fixture;

/* Each record is just the version at which it ends. */
typedef struct {
    size_t count;
    uint32_t first;
    uint32_t last;
} visits;

static const ms_chain game = {MS_CHAIN_GAME, {{1}}};
static const ms_chain challenge = {MS_CHAIN_CHALLENGE, {{1}}};
static const int64_t KEPT_MS = INT64_C(210) * 86400000;

static ms_journal *reopen(fixture *test, int64_t ttl_ms) {
    if (test->journal)
        assert_true(test->journal->close(test->journal));
    char error[256];
    const ms_journal_config config = {.ttl_ms = ttl_ms, .max_disk_bytes = test->max_disk_bytes};
    test->journal = ms_journal_open(test->address, &config, error, sizeof error);
    if (!test->journal && strstr(error, "this build has no"))
        skip_because("this build has no SQLite store");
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
                                      .end = position_at(version)};
    return test->journal->append(test->journal, &game, expected, &record, now);
}

/* Its records end at versions 0, `step`, 2 * `step` and so on. */
static ms_journal *open_with_chain(fixture *test, uint32_t appends, uint32_t step) {
    ms_journal *journal = reopen(test, TTL_MS);
    const uint32_t zero = 0;
    const ms_journal_record first = {(const uint8_t *)&zero, sizeof zero, .end = position_at(0)};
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

/* Writes the record of a chain that ends at `version`: the first, or the one after `version - 1`.
 */
static ms_result put(fixture *test, const ms_chain *chain, uint32_t version, size_t size,
                     int64_t kept_until) {
    uint8_t *bytes = calloc(1, size);
    assert_non_null(bytes);
    memcpy(bytes, &version, sizeof version);
    const ms_journal_record record = {bytes, size, position_at(version), kept_until,
                                      .enlarges = chain->kind == MS_CHAIN_CHALLENGE && version > 0};
    ms_journal *journal = test->journal;
    const ms_result result =
        version == 0
            ? journal->create(journal, chain, &record, test->now)
            : journal->append(journal, chain, position_at(version - 1), &record, test->now);
    free(bytes);
    return result;
}

static void put_chain(fixture *test, const ms_chain *chain, uint32_t records, int64_t kept_until) {
    for (uint32_t version = 0; version < records; version++)
        assert_int_equal(put(test, chain, version, sizeof version, kept_until), MS_OK);
}

/* 0 for a chain that is not found. */
static size_t count_records(fixture *test, const ms_chain *chain, int64_t now) {
    visits seen = {0};
    ms_journal_position end;
    const ms_result result = test->journal->read(test->journal, chain, 0, now, visit, &seen, &end);
    assert_int_equal(result, seen.count > 0 ? MS_OK : MS_NOT_FOUND);
    return seen.count;
}

static void a_game_and_a_challenge_of_one_id_are_apart(void **state) {
    fixture *test = *state;
    ms_journal *journal = open_with_chain(test, 2, 1);
    put_chain(test, &challenge, 5, test->now + KEPT_MS);
    assert_int_equal(journal->usage(journal).games, 1);
    assert_int_equal(count_records(test, &game, test->now), 3);
    assert_int_equal(journal->remove(journal, &game, test->now), MS_OK);
    journal = reopen(test, TTL_MS);
    assert_int_equal(journal->usage(journal).games, 0);
    assert_int_equal(count_records(test, &challenge, test->now), 5);
}

static void a_challenge_lasts_until_its_last_record_says(void **state) {
    fixture *test = *state;
    ms_journal *journal = reopen(test, TTL_MS);
    const int64_t first_end = test->now + KEPT_MS;
    const int64_t early_end = test->now + KEPT_MS / 7;
    put_chain(test, &challenge, 2, first_end);
    journal->tidy(journal, first_end - 1);
    assert_int_equal(count_records(test, &challenge, first_end - 1), 2);
    assert_int_equal(count_records(test, &challenge, first_end), 0);

    assert_int_equal(put(test, &challenge, 2, sizeof(uint32_t), early_end), MS_OK);
    journal->tidy(journal, early_end - 1);
    assert_int_equal(count_records(test, &challenge, early_end - 1), 3);
    assert_int_equal(count_records(test, &challenge, early_end), 0);
    /* Once its rows are deleted, not even an earlier time finds it. */
    journal->tidy(journal, early_end);
    assert_int_equal(count_records(test, &challenge, test->now), 0);
}

static void a_chain_is_created_only_where_none_lives(void **state) {
    fixture *test = *state;
    ms_journal *journal = reopen(test, TTL_MS);
    const ms_chain *const chains[] = {&challenge, &game};
    for (size_t i = 0; i < MS_CHAIN_KIND_COUNT; i++) {
        put_chain(test, chains[i], LONG_CHAIN, test->now + TTL_MS);
        assert_int_equal(put(test, chains[i], 0, sizeof(uint32_t), INT64_MAX), MS_EXISTS);
        assert_int_equal(count_records(test, chains[i], test->now), LONG_CHAIN);

        /* Neither the removed chain nor the expired one has been tidied away. */
        assert_int_equal(journal->remove(journal, chains[i], test->now), MS_OK);
        put_chain(test, chains[i], LONG_CHAIN / 2, test->now + TTL_MS);
        assert_int_equal(count_records(test, chains[i], test->now), LONG_CHAIN / 2);
        test->now += TTL_MS;
        put_chain(test, chains[i], 1, test->now + TTL_MS);
        journal->tidy(journal, test->now);
        assert_int_equal(count_records(test, chains[i], test->now), 1);
        assert_int_equal(journal->usage(journal).games, chains[i] == &game);
    }
}

typedef struct {
    fixture *test;
    ms_result result;
} rival;

static void *create_challenge(void *context) {
    rival *self = context;
    self->result = put(self->test, &challenge, 0, sizeof(uint32_t), self->test->now + KEPT_MS);
    return NULL;
}

static void one_of_many_creates_a_chain_over_a_removed_one(void **state) {
    fixture *test = *state;
    ms_journal *journal = reopen(test, TTL_MS);
    put_chain(test, &challenge, 4 * LONG_CHAIN, test->now + KEPT_MS);
    assert_int_equal(journal->remove(journal, &challenge, test->now), MS_OK);
    pthread_t threads[RIVALS];
    rival rivals[RIVALS];
    for (size_t i = 0; i < RIVALS; i++) {
        rivals[i] = (rival){.test = test};
        assert_int_equal(pthread_create(&threads[i], NULL, create_challenge, &rivals[i]), 0);
    }
    size_t created = 0;
    for (size_t i = 0; i < RIVALS; i++) {
        pthread_join(threads[i], NULL);
        created += rivals[i].result == MS_OK;
        assert_true(rivals[i].result == MS_OK || rivals[i].result == MS_EXISTS);
    }
    assert_int_equal(created, 1);
    assert_int_equal(count_records(test, &challenge, test->now), 1);
}

/* Creates chains of one record until there is no space, and counts them. */
static uint32_t create_until_full(fixture *test, ms_chain_kind kind, uint8_t batch, size_t size) {
    for (uint32_t count = 0;; count++) {
        const ms_chain chain = {kind, {{batch, (uint8_t)count, (uint8_t)(count >> 8)}}};
        const ms_result result = put(test, &chain, 0, size, test->now + KEPT_MS);
        if (result == MS_DISK_FULL)
            return count;
        assert_int_equal(result, MS_OK);
    }
}

/* A record of just over half a page wastes the most. */
static void challenges_leave_space_for_games(void **state) {
    fixture *test = *state;
    test->max_disk_bytes = INT64_C(4) * MIB;
    reopen(test, TTL_MS);
    const size_t size = 520;
    put_chain(test, &challenge, 1, test->now + KEPT_MS);
    const uint32_t created = create_until_full(test, MS_CHAIN_CHALLENGE, 2, size);
    assert_in_range(created, 400, 800);
    uint32_t version = 1;
    while (put(test, &challenge, version, size, test->now + KEPT_MS) == MS_OK)
        version++;
    assert_in_range(version, created / 4, created / 2);

    ms_journal *journal = reopen(test, TTL_MS);
    assert_int_equal(put(test, &challenge, version, size, test->now + KEPT_MS), MS_DISK_FULL);
    assert_true(create_until_full(test, MS_CHAIN_GAME, 2, size) >= created + version);

    test->now += KEPT_MS;
    while (journal->usage(journal).games > 0)
        journal->tidy(journal, test->now);
    assert_in_range(create_until_full(test, MS_CHAIN_CHALLENGE, 3, size), created, created + 1);
}

static void a_full_file_refuses_a_new_challenge_but_knows_what_exists(void **state) {
    fixture *test = *state;
    test->max_disk_bytes = INT64_C(4) * MIB;
    reopen(test, TTL_MS);
    assert_int_equal(put(test, &challenge, 0, 150000, test->now + KEPT_MS), MS_OK);
    assert_true(create_until_full(test, MS_CHAIN_GAME, 2, 2000) > 0);
    assert_int_equal(create_until_full(test, MS_CHAIN_CHALLENGE, 2, 2000), 0);
    assert_int_equal(put(test, &challenge, 0, 2000, test->now + KEPT_MS), MS_EXISTS);
    assert_int_equal(put(test, &challenge, 1, 2000, test->now + KEPT_MS), MS_OK);
}

static void reopen_for_key(fixture *test, uint8_t key[MS_JOURNAL_KEY_BYTES]) {
    ms_journal *journal = reopen(test, TTL_MS);
    journal->key(journal, key);
}

static void a_file_keeps_a_key_of_its_own(void **state) {
    fixture *test = *state;
    uint8_t first[MS_JOURNAL_KEY_BYTES];
    uint8_t later[MS_JOURNAL_KEY_BYTES];
    reopen_for_key(test, first);
    reopen_for_key(test, later);
    assert_memory_equal(first, later, sizeof first);
    test->address[strlen(test->address) - 1] = 'x';
    reopen_for_key(test, later);
    assert_memory_not_equal(first, later, sizeof first);
}

/* The thread's own clock is read last, so only another thread's work can make the count larger. */
static void the_writers_work_counts_as_the_callers(void **state) {
    fixture *test = *state;
    open_with_chain(test, LONG_CHAIN, 1);
    const int64_t counted_us = ms_system_thread_cpu_us();
    struct timespec own;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    assert_true(counted_us > (int64_t)own.tv_sec * 1000000 + own.tv_nsec / 1000);
}

typedef struct {
    fixture *test;
    ms_chain chain;
    uint32_t added;
    uint32_t refused;
} appender;

/* Each record is sent twice, and the second must be refused. */
static void *append_twice_each(void *context) {
    appender *self = context;
    for (uint32_t version = 0; version < LONG_CHAIN / 4; version++) {
        self->added += put(self->test, &self->chain, version, sizeof version, 0) == MS_OK;
        self->refused += put(self->test, &self->chain, version, sizeof version, 0) ==
                         (version == 0 ? MS_EXISTS : MS_VERSION_CONFLICT);
    }
    return NULL;
}

static void a_refusal_spoils_no_other_record_of_its_transaction(void **state) {
    fixture *test = *state;
    reopen(test, TTL_MS);
    pthread_t threads[RIVALS];
    appender appenders[RIVALS];
    for (size_t i = 0; i < RIVALS; i++) {
        appenders[i] = (appender){.test = test, .chain = {MS_CHAIN_GAME, {{(uint8_t)i}}}};
        assert_int_equal(pthread_create(&threads[i], NULL, append_twice_each, &appenders[i]), 0);
    }
    for (size_t i = 0; i < RIVALS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(test->journal->usage(test->journal).games, RIVALS);
    reopen(test, TTL_MS);
    for (size_t i = 0; i < RIVALS; i++) {
        assert_int_equal(appenders[i].added, LONG_CHAIN / 4);
        assert_int_equal(appenders[i].refused, LONG_CHAIN / 4);
        assert_int_equal(count_records(test, &appenders[i].chain, test->now), LONG_CHAIN / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_append_needs_the_whole_position, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_read_starts_at_any_version, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_game_lasts_exactly_its_ttl, set_up, tear_down),
        cmocka_unit_test_setup_teardown(no_ttl_revives_a_half_deleted_game, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_game_and_a_challenge_of_one_id_are_apart, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_challenge_lasts_until_its_last_record_says, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_chain_is_created_only_where_none_lives, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(one_of_many_creates_a_chain_over_a_removed_one, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(challenges_leave_space_for_games, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_file_refuses_a_new_challenge_but_knows_what_exists,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_file_keeps_a_key_of_its_own, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_writers_work_counts_as_the_callers, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_refusal_spoils_no_other_record_of_its_transaction, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
