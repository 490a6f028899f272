/* The store, under a clock that the tests set. */
/* Tags: threads */
#include "unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/limits/prices.h"
#include "minesweeper/game_store.h"

#define MINUTE INT64_C(60000)
#define DAY (1440 * MINUTE)

enum {
    SIDE = 300, /* A ready game takes about 90 kB. */
    CELLS = SIDE * SIDE,
    ROOM_FOR_FOUR = 4 * (CELLS + 2000) / 3 * 4,
};

static ms_store *new_store(int64_t ttl_ms, size_t max_bytes) {
    char error[100];
    const ms_store_config config = {.ttl_ms = ttl_ms, .max_bytes = max_bytes};
    return ms_store_new(&config, error, sizeof error);
}

/* Its one mine is at cell 0, so a reveal of cell 1 opens one cell and the last cell opens all. */
static ms_game *new_game(uint32_t side, int64_t now) {
    static const uint8_t layout[CELLS] = {1};
    return ms_game_new(&(ms_settings){.grid = {side, side}, .mines = 1}, layout, now);
}

static ms_result add(ms_store *store, ms_game *game, ms_id *id) {
    ms_stored_game *stored = NULL;
    const ms_result result = ms_store_create_game(store, game, NULL, NULL, &stored);
    if (result == MS_OK)
        *id = *ms_stored_game_id(stored);
    ms_store_release_game(store, stored);
    return result;
}

static ms_result create(ms_store *store, uint32_t side, int64_t now, ms_id *id) {
    return add(store, new_game(side, now), id);
}

/* A reveal in the store would need room for the whole board, which these small budgets lack. */
static ms_result create_revealed(ms_store *store, uint32_t cell, int64_t now, ms_id *id) {
    ms_game *game = new_game(SIDE, now);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = cell}, NULL, now), MS_OK);
    return add(store, game, id);
}

static ms_result play(ms_store *store, const ms_id *id, ms_batch batch, int64_t now) {
    ms_stored_game *stored = NULL;
    ms_batch_outcome outcome;
    ms_result result = ms_store_open_game(store, id, MS_TO_READ, now, &stored);
    if (result == MS_OK)
        result = ms_store_play(store, stored, &batch, now, &outcome);
    ms_store_release_game(store, stored);
    return result;
}

static ms_result reveal(ms_store *store, const ms_id *id, uint32_t cell, int64_t now) {
    return play(store, id, (ms_batch){.moves = &(ms_move){.cell = cell}, .count = 1}, now);
}

/* -1 where there is no such game. */
static int64_t version_of(ms_store *store, const ms_id *id, int64_t now) {
    ms_stored_game *stored = NULL;
    if (ms_store_open_game(store, id, MS_TO_READ, now, &stored) != MS_OK)
        return -1;
    const ms_view view = ms_stored_game_lock(stored);
    assert_int_equal(ms_game_version(view.game), view.version);
    ms_stored_game_unlock(stored);
    ms_store_release_game(store, stored);
    return view.version;
}

static void a_game_expires_after_its_last_recorded_move(void **state) {
    (void)state;
    ms_store *store = new_store(1000, 1 << 20);
    ms_id id;
    assert_int_equal(create(store, 5, 0, &id), MS_OK);
    assert_int_equal(reveal(store, &id, 1, 999), MS_OK);
    assert_int_equal(reveal(store, &id, 1, 1500), MS_OK);
    assert_int_equal(version_of(store, &id, 1998), 1);
    assert_int_equal(version_of(store, &id, 1999), -1);
    assert_int_equal(ms_store_read_stats(store).bytes, 0);
    ms_store_free(store);
}

static void many_games_are_all_found_and_all_expire(void **state) {
    (void)state;
    enum {
        GAMES = 5000
    };
    static ms_id ids[GAMES];
    ms_store *store = new_store(GAMES, 1 << 24);
    for (int i = 0; i < GAMES; i++)
        assert_int_equal(create(store, 3, i, &ids[i]), MS_OK);
    ms_store_tidy(store, GAMES + 999);
    assert_int_equal(ms_store_read_stats(store).games[MS_STATUS_READY], GAMES - 1000);
    for (int i = 0; i < GAMES; i++)
        assert_int_equal(version_of(store, &ids[i], 0), i < 1000 ? -1 : 0);
    ms_store_tidy(store, 2 * (int64_t)GAMES);
    assert_int_equal(ms_store_read_stats(store).bytes, 0);
    ms_store_free(store);
}

static void games_leave_for_room_ended_first_then_ready_then_idle(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, ROOM_FOR_FOUR);
    ms_id playing;
    ms_id older_ready;
    ms_id ready;
    ms_id ended;
    assert_int_equal(create_revealed(store, 1, 0, &playing), MS_OK);
    assert_int_equal(create(store, SIDE, 1, &older_ready), MS_OK);
    assert_int_equal(create(store, SIDE, 2, &ready), MS_OK);
    assert_int_equal(create_revealed(store, 0, 3, &ended), MS_OK);

    const int64_t now = 61 * MINUTE;
    const ms_id *order[] = {&ended, &older_ready, &ready, &playing};
    ms_id newcomer;
    for (size_t left = 0; left < 4; left++) {
        assert_int_equal(create(store, SIDE, now, &newcomer), MS_OK);
        for (size_t i = 0; i < 4; i++)
            assert_int_equal(version_of(store, order[i], now) < 0, i <= left);
    }
    assert_int_equal(create(store, SIDE, now, &newcomer), MS_FULL);
    ms_store_free(store);
}

static void no_game_leaves_for_room_before_its_time(void **state) {
    (void)state;
    for (int started = 0; started < 2; started++) {
        const int64_t patience = started ? 60 * MINUTE : 10 * MINUTE;
        ms_store *store = new_store(DAY, ROOM_FOR_FOUR);
        ms_id id;
        for (int i = 0; i < 4; i++)
            assert_int_equal(
                started ? create_revealed(store, 1, 0, &id) : create(store, SIDE, 0, &id), MS_OK);
        assert_int_equal(create(store, SIDE, patience - 1, &id), MS_FULL);
        assert_int_equal(create(store, SIDE, patience, &id), MS_OK);
        ms_store_free(store);
    }
}

static void a_move_may_use_the_last_quarter_and_no_more(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 600000);
    ms_id ids[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(create(store, SIDE, 0, &ids[i]), MS_OK);
    const size_t before = ms_store_read_stats(store).bytes;
    /* A mine, a number and a cascade are refused alike, or the refusal would tell them apart. */
    assert_int_equal(reveal(store, &ids[0], 0, 0), MS_FULL);
    assert_int_equal(reveal(store, &ids[0], 1, 0), MS_FULL);
    assert_int_equal(reveal(store, &ids[0], CELLS - 1, 0), MS_FULL);
    assert_int_equal(version_of(store, &ids[0], 0), 0);
    assert_int_equal(ms_store_read_stats(store).bytes, before);

    assert_int_equal(reveal(store, &ids[0], CELLS - 1, 10 * MINUTE), MS_OK);
    assert_int_equal(version_of(store, &ids[1], 0), -1);
    assert_in_range(ms_store_read_stats(store).bytes, 450001, 600000);
    ms_store_free(store);
}

static void stranded_memory_comes_off_the_budget(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 2 * (size_t)ROOM_FOR_FOUR);
    ms_id id;
    ms_store_set_stranded(store, ROOM_FOR_FOUR);
    for (int i = 0; i < 4; i++)
        assert_int_equal(create(store, SIDE, 0, &id), MS_OK);
    assert_int_equal(create(store, SIDE, 0, &id), MS_FULL);
    ms_store_set_stranded(store, 0);
    assert_int_equal(create(store, SIDE, 0, &id), MS_OK);
    ms_store_free(store);
}

static void a_game_that_cannot_fit_drives_no_other_out(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 2 * (size_t)CELLS);
    ms_id ended;
    ms_id large;
    assert_int_equal(create(store, 3, 0, &ended), MS_OK);
    assert_int_equal(reveal(store, &ended, 0, 0), MS_OK);
    assert_int_equal(create(store, SIDE, 0, &large), MS_OK);
    assert_int_equal(create(store, SIDE, 0, &large), MS_FULL);
    assert_int_equal(version_of(store, &ended, 0), 1);
    ms_store_free(store);
}

static void a_game_that_is_being_read_is_not_counted_as_room(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, ROOM_FOR_FOUR);
    ms_id ids[4];
    ms_id newcomer;
    ms_stored_game *reading;
    assert_int_equal(create_revealed(store, 0, 0, &ids[0]), MS_OK);
    for (int i = 1; i < 4; i++)
        assert_int_equal(create(store, SIDE, 0, &ids[i]), MS_OK);
    assert_int_equal(ms_store_open_game(store, &ids[0], MS_TO_READ, 0, &reading), MS_OK);

    assert_int_equal(create(store, SIDE, 0, &newcomer), MS_FULL);
    assert_int_equal(version_of(store, &ids[0], 0), 1);
    ms_store_release_game(store, reading);
    assert_int_equal(create(store, SIDE, 0, &newcomer), MS_OK);
    assert_int_equal(version_of(store, &ids[0], 0), -1);
    ms_store_free(store);
}

static void a_move_reports_the_memory_that_it_has_kept_alive(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 1 << 20);
    ms_id id;
    ms_stored_game *stored;
    assert_int_equal(create(store, SIDE, 0, &id), MS_OK);
    assert_int_equal(ms_store_open_game(store, &id, MS_TO_PLAY, 0, &stored), MS_OK);
    static const struct {
        int64_t at;
        size_t sixtieths;
    } moves[] = {{0, 0}, {30 * MINUTE, 30}, {31 * MINUTE, 1}, {600 * MINUTE, 60}};
    for (uint32_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        ms_batch_outcome outcome;
        const ms_batch batch = {.moves = &(ms_move){MS_ACTION_FLAG, MS_MARK_FLAG, i}, .count = 1};
        assert_int_equal(ms_store_play(store, stored, &batch, moves[i].at, &outcome), MS_OK);
        assert_int_equal(ms_price_of_keeping(outcome.bytes, outcome.idle_ms),
                         ms_store_read_stats(store).bytes * moves[i].sixtieths / 60 / 25);
    }
    ms_store_release_game(store, stored);
    ms_store_free(store);
}

static void count_wake(void *context) {
    ++*(int *)context;
}

static void note_idle(ms_stored_game *stored, ms_watcher *watcher) {
    ms_stored_game_lock(stored);
    ms_stored_game_note_idle(stored, watcher);
    ms_stored_game_unlock(stored);
}

static void a_watched_game_leaves_for_room_once_its_moves_are_read(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, ROOM_FOR_FOUR);
    ms_id ids[5];
    ms_stored_game *stored;
    int wakes = 0;
    ms_watcher watcher = {.wake = count_wake, .context = &wakes};
    const int64_t later = 10 * MINUTE;
    for (int i = 0; i < 4; i++)
        assert_int_equal(create(store, SIDE, i == 0 ? 0 : later, &ids[i]), MS_OK);
    assert_int_equal(ms_store_open_game(store, &ids[0], MS_TO_READ, 0, &stored), MS_OK);
    assert_int_equal(ms_store_watch(store, stored, &watcher), MS_OK);

    note_idle(stored, &watcher);
    const ms_batch flag = {.moves = &(ms_move){MS_ACTION_FLAG, MS_MARK_FLAG, 0}, .count = 1};
    assert_int_equal(play(store, &ids[0], flag, 0), MS_OK);
    /* The move sent it to the end of its list, so the others are made to wait behind it again. */
    for (int i = 1; i < 4; i++)
        assert_int_equal(play(store, &ids[i], flag, later), MS_OK);
    assert_int_equal(create(store, SIDE, later, &ids[4]), MS_FULL);

    note_idle(stored, &watcher);
    assert_int_equal(create(store, SIDE, later, &ids[4]), MS_OK);
    assert_int_equal(wakes, 2);
    assert_null(ms_stored_game_lock(stored).game);
    ms_stored_game_unlock(stored);
    assert_int_equal(ms_store_read_stats(store).games[MS_STATUS_READY], 4);

    ms_store_unwatch(store, stored, &watcher);
    ms_store_release_game(store, stored);
    ms_store_tidy(store, 2 * DAY);
    assert_int_equal(ms_store_read_stats(store).bytes, 0);
    ms_store_free(store);
}

static void a_deleted_game_wakes_its_watcher_and_stays_readable(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 1 << 20);
    ms_id id;
    ms_stored_game *stored;
    int wakes = 0;
    ms_watcher watcher = {.wake = count_wake, .context = &wakes};
    assert_int_equal(create(store, 5, 0, &id), MS_OK);
    assert_int_equal(ms_store_open_game(store, &id, MS_TO_READ, 0, &stored), MS_OK);
    assert_int_equal(ms_store_watch(store, stored, &watcher), MS_OK);
    assert_int_equal(reveal(store, &id, 1, 0), MS_OK);
    assert_int_equal(reveal(store, &id, 1, 0), MS_OK);
    assert_int_equal(wakes, 1);
    assert_int_equal(ms_store_delete_game(store, &id, 0), MS_OK);
    assert_int_equal(ms_store_delete_game(store, &id, 0), MS_NOT_FOUND);
    assert_int_equal(wakes, 2);

    ms_batch_outcome outcome;
    const ms_batch late = {.moves = &(ms_move){.cell = 5}, .count = 1};
    assert_int_equal(ms_store_play(store, stored, &late, 0, &outcome), MS_NOT_FOUND);
    const ms_view view = ms_stored_game_lock(stored);
    assert_true(view.gone);
    assert_int_equal(ms_game_version(view.game), 1);
    ms_stored_game_unlock(stored);

    assert_true(ms_store_read_stats(store).bytes > 0);
    ms_store_unwatch(store, stored, &watcher);
    ms_store_release_game(store, stored);
    assert_int_equal(ms_store_read_stats(store).bytes, 0);
    ms_store_free(store);
}

/* A request holds its copy through a long search, while the game leaves and is loaded again. */
static void a_move_on_a_copy_that_was_replaced_starts_again(void **state) {
    (void)state;
    char folder[] = "/tmp/minesweeperd-XXXXXX";
    char address[64];
    char error[200];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(address, sizeof address, "sqlite:%s/games", folder);
    ms_store *store =
        ms_store_new(&(ms_store_config){address, DAY, .max_bytes = 1 << 20}, error, sizeof error);
    assert_non_null(store);

    ms_id id;
    ms_stored_game *held;
    ms_batch_outcome outcome;
    assert_int_equal(create(store, 5, DAY, &id), MS_OK);
    assert_int_equal(ms_store_open_game(store, &id, MS_TO_PLAY, DAY, &held), MS_OK);
    assert_int_equal(version_of(store, &id, 2 * DAY), -1);
    assert_int_equal(version_of(store, &id, DAY), 0);
    const ms_batch batch = {.moves = &(ms_move){.cell = 1}, .count = 1};
    assert_int_equal(ms_store_play(store, held, &batch, DAY, &outcome), MS_BUSY);
    assert_int_equal(version_of(store, &id, DAY), 0);
    assert_int_equal(play(store, &id, batch, DAY), MS_OK);
    assert_int_equal(version_of(store, &id, DAY), 1);

    ms_store_release_game(store, held);
    ms_store_free(store);
    assert_int_equal(remove_folder(folder), 0);
}

enum {
    THREADS = 4,
    ROUNDS = 2000,
};

typedef struct {
    ms_store *store;
    ms_id shared;
    int recorded;
} racer;

/* Tries for every version of one game, and meanwhile crowds the store with ended games. */
static void *race(void *context) {
    racer *self = context;
    for (uint64_t version = 0; version < ROUNDS; version++) {
        const ms_move move = {MS_ACTION_FLAG, version % 2 ? MS_MARK_NONE : MS_MARK_FLAG, 0};
        const ms_batch batch = {&move, 1, .conditional = true, .if_version = version};
        self->recorded += play(self->store, &self->shared, batch, 0) == MS_OK;
        ms_id id;
        if (create(self->store, 30, 0, &id) == MS_OK)
            reveal(self->store, &id, 0, 0);
    }
    return NULL;
}

static void racing_threads_record_each_version_once(void **state) {
    (void)state;
    ms_store *store = new_store(DAY, 100000);
    ms_id shared;
    assert_int_equal(create(store, 30, 0, &shared), MS_OK);
    racer racers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        racers[i] = (racer){store, shared, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, race, &racers[i]), 0);
    }
    int recorded = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        recorded += racers[i].recorded;
    }
    assert_int_equal(recorded, ROUNDS);
    assert_int_equal(version_of(store, &shared, 0), ROUNDS);
    ms_store_tidy(store, DAY);
    assert_int_equal(ms_store_read_stats(store).bytes, 0);
    ms_store_free(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_expires_after_its_last_recorded_move),
        cmocka_unit_test(many_games_are_all_found_and_all_expire),
        cmocka_unit_test(games_leave_for_room_ended_first_then_ready_then_idle),
        cmocka_unit_test(no_game_leaves_for_room_before_its_time),
        cmocka_unit_test(a_move_may_use_the_last_quarter_and_no_more),
        cmocka_unit_test(stranded_memory_comes_off_the_budget),
        cmocka_unit_test(a_game_that_cannot_fit_drives_no_other_out),
        cmocka_unit_test(a_game_that_is_being_read_is_not_counted_as_room),
        cmocka_unit_test(a_watched_game_leaves_for_room_once_its_moves_are_read),
        cmocka_unit_test(a_move_reports_the_memory_that_it_has_kept_alive),
        cmocka_unit_test(a_deleted_game_wakes_its_watcher_and_stays_readable),
        cmocka_unit_test(a_move_on_a_copy_that_was_replaced_starts_again),
        cmocka_unit_test(racing_threads_record_each_version_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
