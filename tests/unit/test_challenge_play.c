/* Challenges in a store, as clients use them. A crash between a last move and its result is played
 * by making the move in the store alone, which reports nothing. */
/* Tags: threads */
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "minesweeper/challenge_play.h"
#include "minesweeper/system.h"

#define DAY INT64_C(86400000)

enum {
    SIDE = 12,
    CELLS = SIDE * SIDE,
    MINES = 40, /* So many that the start never wins. */
    BOARDS = 6,
    THREADS = 4,
};

static const ms_viewer owner = {.owner = true};

typedef struct {
    char folder[32];
    char address[64];
    ms_store_config config;
    ms_store *store;
    ms_id id; /* Of the challenge that was created last. */
} stage;

static void restart(stage *self) {
    char error[200];
    ms_store_free(self->store);
    self->store = ms_store_new(&self->config, error, sizeof error);
    assert_non_null(self->store);
}

/* The state comes in as the start of a journal's address, or NULL. */
static int set_up(void **state) {
    stage *self = calloc(1, sizeof *self);
    (void)snprintf(self->folder, sizeof self->folder, "/dev/shm/minesweeperd-XXXXXX");
    assert_non_null(mkdtemp(self->folder));
    (void)snprintf(self->address, sizeof self->address, "sqlite:%s/games.db", self->folder);
    self->config = (ms_store_config){.journal = *state && WITH_SQLITE ? self->address : NULL,
                                     .ttl_ms = DAY,
                                     .max_bytes = 1 << 20};
    restart(self);
    *state = self;
    return 0;
}

static int tear_down(void **state) {
    stage *self = *state;
    ms_store_free(self->store);
    const int failed = remove_folder(self->folder);
    free(self);
    return failed;
}

static ms_challenge_settings usual_settings(void) {
    return (ms_challenge_settings){.game = {.grid = {SIDE, SIDE}, .mines = MINES},
                                   .boards = BOARDS,
                                   .duration_seconds = 7 * 86400,
                                   .same_boards = true,
                                   .open_entry = true};
}

static ms_result try_create(stage *self, ms_challenge_settings settings) {
    ms_stored_challenge *stored = NULL;
    uint32_t refused = 0;
    size_t added = 0;
    const ms_result result = ms_play_create_challenge(
        self->store, &(ms_new_challenge){.settings = settings}, &stored, &refused, &added);
    if (result == MS_OK) {
        self->id = *ms_stored_challenge_id(stored);
        assert_true(added >= ms_stored_challenge_memory(stored));
    }
    ms_store_release_challenge(self->store, stored);
    return result;
}

static void create(stage *self, ms_challenge_settings settings) {
    assert_int_equal(try_create(self, settings), MS_OK);
}

static ms_stored_challenge *open_challenge(stage *self) {
    ms_stored_challenge *stored = NULL;
    assert_int_equal(ms_play_open_challenge(self->store, &self->id, owner, &stored), MS_OK);
    return stored;
}

static ms_result try_enter(stage *self, unsigned number, ms_viewer *entrant) {
    char name[16];
    const ms_label label = {name, (size_t)snprintf(name, sizeof name, "bot %u", number)};
    ms_stored_challenge *stored = open_challenge(self);
    size_t added = 0;
    const ms_result result = ms_play_enter(self->store, stored, (ms_viewer){0},
                                           (ms_new_entry){.name = label}, entrant, &added);
    ms_store_release_challenge(self->store, stored);
    return result;
}

static ms_viewer enter(stage *self, unsigned number) {
    ms_viewer entrant;
    assert_int_equal(try_enter(self, number, &entrant), MS_OK);
    return entrant;
}

static ms_result try_next(stage *self, ms_viewer entrant, uint32_t board, ms_patience patience,
                          ms_dealt *dealt) {
    ms_result result = MS_BUSY;
    while (result == MS_BUSY) {
        ms_stored_challenge *stored = NULL;
        size_t added = 0;
        result = ms_play_open_challenge(self->store, &self->id, entrant, &stored);
        if (result == MS_OK)
            result = ms_play_next(self->store, stored, entrant, board, patience, dealt, &added);
        ms_store_release_challenge(self->store, stored);
    }
    return result;
}

static ms_id next(stage *self, ms_viewer entrant, uint32_t board) {
    ms_dealt dealt = {0};
    assert_int_equal(try_next(self, entrant, board, MS_FULL_SEARCH, &dealt), MS_OK);
    const ms_id game = *ms_stored_game_id(dealt.game);
    ms_store_release_game(self->store, dealt.game);
    return game;
}

typedef enum {
    WIN,
    LOSE,
    WIN_AND_CRASH,
} ending;

static void read_layout(ms_stored_game *game, uint8_t layout[CELLS]) {
    ms_game_layout(ms_stored_game_lock(game).game, 0, CELLS, layout);
    ms_stored_game_unlock(game);
}

static ms_result end_game(stage *self, ms_id id, ending how) {
    ms_result result = MS_BUSY;
    while (result == MS_BUSY) {
        ms_stored_game *game = NULL;
        result = ms_store_open_game(self->store, &id, MS_TO_PLAY, ms_system_wall_ms(), &game);
        if (result != MS_OK)
            continue;
        uint8_t layout[CELLS];
        read_layout(game, layout);
        ms_move moves[CELLS];
        ms_batch batch = {.moves = moves};
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            if (layout[cell] == (how == LOSE))
                moves[batch.count++] = (ms_move){.cell = cell};
        }
        ms_batch_outcome outcome;
        result = how == WIN_AND_CRASH
                     ? ms_store_play(self->store, game, &batch, ms_system_wall_ms(), &outcome)
                     : ms_play_moves(self->store, game, batch, MS_BRIEF_SEARCH, &outcome);
        ms_store_release_game(self->store, game);
    }
    return result;
}

static void assert_score(stage *self, ms_viewer entrant, uint32_t finished, uint32_t won) {
    ms_stored_challenge *stored = open_challenge(self);
    ms_standing row = {0};
    ms_challenge_standing(ms_stored_challenge_lock(stored), owner, 0, entrant.entry_number, &row);
    ms_stored_challenge_unlock(stored);
    ms_store_release_challenge(self->store, stored);
    assert_int_equal(row.entry_number, entrant.entry_number);
    assert_int_equal(row.finished, finished);
    assert_int_equal(row.won, won);
    assert_true(row.opened >= won * (CELLS - MINES));
}

static void close_challenge(stage *self) {
    ms_stored_challenge *stored = open_challenge(self);
    assert_int_equal(ms_play_close_challenge(self->store, stored), MS_OK);
    ms_store_release_challenge(self->store, stored);
}

/* A game that ends in the millisecond of closing does not count. */
static void wait_until_after(int64_t time) {
    while (ms_system_wall_ms() <= time)
        usleep(500);
}

static void only_laying_a_board_needs_a_search(void **state) {
    stage *self = *state;
    for (int same = 0; same <= 1; same++) {
        ms_challenge_settings settings = usual_settings();
        settings.same_boards = same;
        create(self, settings);
        const ms_viewer entrants[] = {enter(self, 1), enter(self, 2)};
        uint8_t layouts[2][CELLS];
        for (int i = 0; i < 2; i++) {
            ms_dealt dealt = {0};
            const bool laid = same && i > 0;
            if (!laid)
                assert_int_equal(try_next(self, entrants[i], 0, MS_BRIEF_SEARCH, &dealt),
                                 MS_NEEDS_SEARCH);
            assert_int_equal(
                try_next(self, entrants[i], 0, laid ? MS_BRIEF_SEARCH : MS_FULL_SEARCH, &dealt),
                MS_OK);
            assert_true(dealt.is_new);
            read_layout(dealt.game, layouts[i]);
            ms_store_release_game(self->store, dealt.game);
            if (self->config.journal)
                restart(self);
            assert_int_equal(try_next(self, entrants[i], 1, MS_BRIEF_SEARCH, &dealt), MS_OK);
            assert_false(dealt.is_new);
            ms_store_release_game(self->store, dealt.game);
        }
        assert_int_equal(memcmp(layouts[0], layouts[1], CELLS) == 0, same);
    }
}

static void a_stored_challenge_whose_start_always_wins_still_deals(void **state) {
    stage *self = *state;
    ms_challenge_settings settings = usual_settings();
    settings.game.mines = 0;
    create(self, settings);
    const ms_viewer entrant = enter(self, 1);
    next(self, entrant, 0);
    assert_score(self, entrant, 1, 1);
}

static void a_missing_result_is_repaired_once_by_whatever_comes_first(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_viewer entrant = enter(self, 1);
    ms_id games[5];
    for (uint32_t i = 0; i < 5; i++)
        games[i] = next(self, entrant, i + 1);

    assert_int_equal(end_game(self, games[0], WIN_AND_CRASH), MS_OK);
    assert_score(self, entrant, 0, 0);
    assert_int_equal(end_game(self, games[0], LOSE), MS_GAME_OVER);
    assert_int_equal(end_game(self, games[0], LOSE), MS_GAME_OVER);
    assert_score(self, entrant, 1, 1);
    assert_int_equal(ms_store_read_stats(self->store).endings[MS_STATUS_WON], 1);

    assert_int_equal(end_game(self, games[1], WIN_AND_CRASH), MS_OK);
    assert_memory_equal(next(self, entrant, 0).bytes, &games[2], sizeof(ms_id));
    assert_score(self, entrant, 2, 2);

    assert_int_equal(end_game(self, games[2], WIN_AND_CRASH), MS_OK);
    if (self->config.journal)
        restart(self);
    else
        assert_false(ms_play_progress(self->store, &games[2], &(uint32_t){0}));
    assert_score(self, entrant, 3, 3);

    assert_int_equal(end_game(self, games[3], WIN_AND_CRASH), MS_OK);
    wait_until_after(ms_system_wall_ms());
    close_challenge(self);
    assert_score(self, entrant, 4, 4);

    assert_int_equal(end_game(self, games[4], WIN), MS_OK);
    if (self->config.journal)
        restart(self);
    close_challenge(self);
    assert_score(self, entrant, 4, 4);
    ms_dealt dealt;
    assert_int_equal(try_next(self, entrant, 0, MS_FULL_SEARCH, &dealt), MS_CHALLENGE_CLOSED);
}

static void closing_by_time_repairs_too(void **state) {
    stage *self = *state;
    ms_challenge_settings settings = usual_settings();
    settings.duration_seconds = 1;
    ms_viewer entrant;
    ms_dealt dealt = {0};
    int64_t began = 0;
    bool in_time = false;
    while (!in_time) { /* A loaded machine may miss the second. */
        began = ms_system_wall_ms();
        create(self, settings);
        in_time = try_enter(self, 1, &entrant) == MS_OK &&
                  try_next(self, entrant, 0, MS_FULL_SEARCH, &dealt) == MS_OK;
        if (in_time) {
            assert_int_equal(end_game(self, *ms_stored_game_id(dealt.game), WIN_AND_CRASH), MS_OK);
            ms_store_release_game(self->store, dealt.game);
        }
        in_time &= ms_system_wall_ms() < began + 1000;
    }
    wait_until_after(ms_system_wall_ms() + 1000);
    assert_score(self, entrant, 1, 1);
}

static ms_result try_open_game(stage *self, ms_id id, int64_t now) {
    ms_stored_game *game = NULL;
    const ms_result result = ms_store_open_game(self->store, &id, MS_TO_READ, now, &game);
    ms_store_release_game(self->store, game);
    return result;
}

static void a_game_that_its_store_has_lost_does_not_hold_its_entrant_up(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_viewer entrant = enter(self, 1);
    const ms_id first = next(self, entrant, 1);
    ms_store_withdraw_game(self->store, &first, ms_system_wall_ms());
    ms_dealt dealt;
    assert_int_equal(try_next(self, entrant, 1, MS_FULL_SEARCH, &dealt), MS_NO_BOARDS_LEFT);
    assert_score(self, entrant, 1, 0);
}

static void a_dealt_game_lives_just_as_long_as_its_challenge(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_viewer entrant = enter(self, 1);
    const ms_id games[] = {next(self, entrant, 1), next(self, entrant, 2)};
    assert_int_equal(end_game(self, games[0], WIN), MS_OK);

    const int64_t now = ms_system_wall_ms();
    for (int64_t days = 36; days <= 37; days++) {
        ms_store_tidy(self->store, now + days * DAY);
        for (size_t i = 0; i < 2; i++)
            assert_int_equal(try_open_game(self, games[i], now + days * DAY),
                             days == 36 ? MS_OK : MS_NOT_FOUND);
    }
    const ms_store_stats stats = ms_store_read_stats(self->store);
    assert_int_equal(stats.bytes, 0);
    assert_int_equal(stats.usage.games, 0);
}

/* As from a server whose clock is behind, or whose move was still on its way to the journal. */
static void no_result_changes_settled_standings(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_viewer entrant = enter(self, 1);
    const ms_event late = {MS_EVENT_FINISHED, ms_system_wall_ms(), entrant.entry_number,
                           .board_number = 1, .game = next(self, entrant, 1)};
    wait_until_after(late.at);
    close_challenge(self);
    assert_int_equal(ms_store_tell_challenge(self->store, &self->id, &late, ms_system_wall_ms()),
                     MS_CHALLENGE_CLOSED);
    assert_score(self, entrant, 0, 0);
}

static void a_game_outlives_its_entrant_but_not_its_challenge(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_viewer entrants[] = {enter(self, 1), enter(self, 2)};
    const ms_id games[] = {next(self, entrants[0], 0), next(self, entrants[1], 0)};
    ms_stored_challenge *stored = open_challenge(self);
    assert_int_equal(ms_play_remove_entrant(self->store, stored, 1), MS_OK);
    assert_int_equal(ms_play_remove_entrant(self->store, stored, 1), MS_NO_ENTRANT);
    ms_dealt dealt;
    assert_int_equal(try_next(self, entrants[0], 0, MS_FULL_SEARCH, &dealt), MS_NO_ENTRANT);
    assert_int_equal(end_game(self, games[0], WIN), MS_OK);
    assert_int_equal(enter(self, 1).entry_number, 3);

    const int64_t now = ms_system_wall_ms();
    assert_int_equal(ms_store_delete_challenge(self->store, &self->id, now), MS_OK);
    assert_int_equal(ms_store_delete_challenge(self->store, &self->id, now), MS_NOT_FOUND);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(try_open_game(self, games[i], now), MS_NOT_FOUND);
    assert_int_not_equal(ms_play_close_challenge(self->store, stored), MS_OK);
    ms_store_release_challenge(self->store, stored);
    assert_int_equal(ms_store_read_stats(self->store).challenge_bytes, 0);
}

static void a_challenge_is_kept_for_thirty_days_after_it_closes(void **state) {
    stage *self = *state;
    const int64_t before = ms_system_wall_ms();
    create(self, usual_settings());
    close_challenge(self);
    const int64_t after = ms_system_wall_ms();
    ms_store_tidy(self->store, before + 30 * DAY - 1);
    assert_int_equal(ms_store_read_stats(self->store).challenges, 1);
    ms_store_tidy(self->store, after + 30 * DAY);
    assert_int_equal(ms_store_read_stats(self->store).bytes, 0);
    ms_stored_challenge *stored = NULL;
    assert_int_equal(
        ms_store_open_challenge(self->store, &self->id, MS_TO_READ, after + 30 * DAY, &stored),
        MS_NOT_FOUND);
}

static void a_full_share_loses_no_challenge_and_no_result(void **state) {
    stage *self = *state;
    create(self, usual_settings());
    const ms_id first = self->id;
    const ms_viewer entrant = enter(self, 0);
    const ms_id game = next(self, entrant, 0);

    ms_result result = MS_OK;
    for (int i = 0; i < 1000 && result == MS_OK; i++)
        result = try_create(self, usual_settings());
    assert_int_equal(result, self->config.journal ? MS_OK : MS_FULL);
    self->id = first;
    ms_viewer other;
    for (unsigned number = 1; (result = try_enter(self, number, &other)) == MS_OK;)
        number++;
    assert_int_equal(result, MS_FULL);
    const ms_store_stats stats = ms_store_read_stats(self->store);
    assert_in_range(stats.challenge_bytes, 0, self->config.max_bytes / 4);

    assert_int_equal(end_game(self, game, WIN), MS_OK);
    assert_score(self, entrant, 1, 1);
}

typedef struct {
    stage *self;
    ms_viewer entrant;
    atomic_uint dealt[BOARDS + 1];
    atomic_uint rematches;
    atomic_uint failures;
} race;

static void ask_for_rematch(race *shared) {
    ms_store *store = shared->self->store;
    ms_result result = MS_BUSY;
    while (result == MS_BUSY) {
        ms_stored_challenge *first = NULL;
        ms_stored_challenge *rematch = NULL;
        bool is_new = false;
        size_t added = 0;
        result = ms_play_open_challenge(store, &shared->self->id, owner, &first);
        ms_id id = shared->self->id;
        id.bytes[0] ^= 1;
        if (result == MS_OK)
            result = ms_play_rematch_challenge(store, first, &id, &rematch, &is_new, &added);
        shared->rematches += is_new;
        ms_store_release_challenge(store, first);
        ms_store_release_challenge(store, rematch);
    }
    shared->failures += result != MS_OK;
}

static void *play_every_board(void *context) {
    race *shared = context;
    ask_for_rematch(shared);
    ms_dealt dealt;
    ms_result result;
    while ((result = try_next(shared->self, shared->entrant, 0, MS_FULL_SEARCH, &dealt)) == MS_OK) {
        shared->dealt[ms_stored_game_deal(dealt.game)->board_number] += dealt.is_new;
        result = end_game(shared->self, *ms_stored_game_id(dealt.game), WIN);
        shared->failures += result != MS_OK && result != MS_GAME_OVER;
        ms_store_release_game(shared->self->store, dealt.game);
    }
    shared->failures += result != MS_NO_BOARDS_LEFT;
    return NULL;
}

static void one_entrants_requests_side_by_side_deal_each_board_once(void **state) {
    enum {
        RACES = 10
    };
    stage *self = *state;
    for (int i = 0; i < RACES; i++) {
        ms_challenge_settings settings = usual_settings();
        settings.same_boards = i % 2;
        create(self, settings);
        race shared = {self, .entrant = enter(self, 1)};
        pthread_t threads[THREADS];
        for (int thread = 0; thread < THREADS; thread++)
            assert_int_equal(pthread_create(&threads[thread], NULL, play_every_board, &shared), 0);
        for (int thread = 0; thread < THREADS; thread++)
            pthread_join(threads[thread], NULL);
        assert_int_equal(shared.failures, 0);
        assert_int_equal(shared.rematches, 1);
        for (int board = 1; board <= BOARDS; board++)
            assert_int_equal(shared.dealt[board], 1);
        assert_score(self, shared.entrant, BOARDS, BOARDS);
    }
    assert_int_equal(ms_store_read_stats(self->store).games[MS_STATUS_PLAYING], 0);
}

#define ON_BOTH_STORES(test)                                                                       \
    {#test, test, set_up, tear_down, NULL}, {                                                      \
#test " (sqlite)", test, set_up, tear_down, "sqlite"                                       \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_STORES(only_laying_a_board_needs_a_search),
        ON_BOTH_STORES(a_stored_challenge_whose_start_always_wins_still_deals),
        ON_BOTH_STORES(a_missing_result_is_repaired_once_by_whatever_comes_first),
        ON_BOTH_STORES(closing_by_time_repairs_too),
        ON_BOTH_STORES(a_game_that_its_store_has_lost_does_not_hold_its_entrant_up),
        ON_BOTH_STORES(a_dealt_game_lives_just_as_long_as_its_challenge),
        ON_BOTH_STORES(no_result_changes_settled_standings),
        ON_BOTH_STORES(a_game_outlives_its_entrant_but_not_its_challenge),
        ON_BOTH_STORES(a_challenge_is_kept_for_thirty_days_after_it_closes),
        ON_BOTH_STORES(a_full_share_loses_no_challenge_and_no_result),
        ON_BOTH_STORES(one_entrants_requests_side_by_side_deal_each_board_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
