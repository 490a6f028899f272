/* Long moves are made while readers are free to read the game, and give the same game. */
/* Tags: threads */
#include "unit.h"

#include <sched.h>
#include <string.h>

#include "store/stored_game.h"

enum {
    SIDE = 300,
    CELLS = SIDE * SIDE,
    BRIEF_SIDE = 256,
};

/* A row of mines parts the first 30,000 cells from the rest. Each part is one opening. */
enum {
    WALL = 100 * SIDE,
    ABOVE = 0,
    BELOW = CELLS - 1,
};

static uint8_t layout[CELLS];

static int lay_wall(void **state) {
    (void)state;
    memset(&layout[WALL], 1, SIDE);
    return 0;
}

static ms_game *new_game(bool fixed) {
    return ms_game_new(&(ms_settings){.grid = {SIDE, SIDE}, .mines = SIDE}, fixed ? layout : NULL,
                       0);
}

typedef struct {
    ms_stored_game *stored;
    const ms_move *moves;
    size_t count;
    bool could_read; /* Once the moves were made, and before the stored game had them. */
} trial;

static void assert_same_board(const ms_game *game, const ms_game *other, uint32_t version) {
    static char boards[2][CELLS];
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    ms_game_draw(game, version, 0, cells, boards[0]);
    ms_game_draw(other, version, 0, cells, boards[1]);
    assert_memory_equal(boards[0], boards[1], cells);
}

static void assert_same_game(const ms_game *game, const ms_game *other) {
    assert_int_equal(ms_game_version(game), ms_game_version(other));
    for (uint32_t version = 0; version <= ms_game_version(game); version++) {
        assert_same_board(game, other, version);
        const ms_summary summary = ms_game_summary_now(game, version, 900);
        const ms_summary expected = ms_game_summary_now(other, version, 900);
        assert_int_equal(summary.status, expected.status);
        assert_int_equal(summary.opened, expected.opened);
        assert_int_equal(summary.flags, expected.flags);
        assert_int_equal(summary.elapsed_ms, expected.elapsed_ms);
    }
    assert_int_equal(ms_game_stats(game).bbbv, ms_game_stats(other).bbbv);
    assert_int_equal(ms_game_stats(game).bbbv_solved, ms_game_stats(other).bbbv_solved);
}

static ms_result play_all(ms_game *game, const ms_move *moves, size_t count) {
    ms_result result = MS_OK;
    for (size_t i = 0; i < count && result == MS_OK; i++)
        result = ms_game_play(game, moves[i], layout, 100);
    return result;
}

static ms_result play_and_try_to_read(void *context, ms_game *game) {
    trial *self = context;
    const ms_result result = play_all(game, self->moves, self->count);
    self->could_read = pthread_mutex_trylock(&self->stored->item.state_lock) == 0;
    if (self->could_read) {
        assert_int_equal(ms_game_version(self->stored->game), self->stored->item.version);
        ms_stored_game_unlock(self->stored);
    }
    return result;
}

/* Makes the moves in a stored game, and on `plain` to compare. Returns whether readers were let in.
 */
static bool lets_readers_in(ms_game *plain, const ms_move *moves, size_t count) {
    ms_game *before = ms_game_copy(plain);
    ms_stored_game *stored = ms_stored_game_new(&(ms_id){0}, ms_game_copy(plain), NULL);
    trial self = {stored, moves, count, false};
    assert_int_equal(ms_stored_game_apply(stored, play_and_try_to_read, &self), MS_OK);
    assert_int_equal(play_all(plain, moves, count), MS_OK);
    assert_same_game(stored->game, plain);

    ms_stored_game_roll_back(stored); /* As when the journal fails. */
    assert_int_equal(play_all(stored->game, moves, count), MS_OK);
    assert_same_game(stored->game, plain);
    assert_same_board(stored->game, before, stored->item.version);
    ms_item_free(&stored->item);
    ms_game_free(before);
    return self.could_read;
}

static void laying_and_ending_a_large_game_let_readers_in(void **state) {
    (void)state;
    ms_game *game = new_game(false);
    assert_true(lets_readers_in(game, &(ms_move){.cell = WALL - 1}, 1));
    assert_false(lets_readers_in(game, &(ms_move){.cell = WALL - 2}, 1));
    assert_true(lets_readers_in(game, &(ms_move){.cell = WALL}, 1));
    assert_int_equal(ms_game_summary(game, 3).status, MS_STATUS_LOST);
    ms_game_free(game);
}

static void the_cascades_of_a_batch_count_together(void **state) {
    (void)state;
    const ms_move moves[] = {
        {MS_ACTION_FLAG, MS_MARK_FLAG, 7}, /* It keeps the game from being won. */
        {.cell = ABOVE},
        {.cell = BELOW},
    };
    ms_game *singly = new_game(true);
    for (size_t i = 0; i < 3; i++)
        assert_false(lets_readers_in(singly, &moves[i], 1));
    ms_game *together = new_game(true);
    assert_true(lets_readers_in(together, moves, 3));
    assert_same_game(together, singly);
    assert_int_equal(ms_game_summary(together, 3).status, MS_STATUS_PLAYING);
    ms_game_free(singly);
    ms_game_free(together);
}

static void a_board_that_is_played_on_a_network_thread_is_never_copied(void **state) {
    (void)state;
    static const uint8_t no_mines[BRIEF_SIDE * BRIEF_SIDE];
    ms_game *game = ms_game_new(&(ms_settings){.grid = {BRIEF_SIDE, BRIEF_SIDE}}, NULL, 0);
    ms_game_begin_brief(game);
    assert_int_equal(ms_game_play(game, (ms_move){0}, no_mines, 0), MS_OK);
    assert_int_equal(ms_game_summary(game, 1).opened, MS_BRIEF_CELLS);
    ms_game_free(game);
}

static void a_move_that_is_not_brief_changes_nothing(void **state) {
    (void)state;
    ms_game *game = new_game(true);
    ms_game *expected = new_game(true);
    assert_int_equal(ms_game_play(expected, (ms_move){.cell = ABOVE}, NULL, 0), MS_OK);
    ms_game_begin_brief(game);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = ABOVE}, NULL, 0), MS_OK);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = BELOW}, NULL, 0), MS_NOT_BRIEF);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = WALL}, NULL, 0), MS_NOT_BRIEF);
    assert_same_game(game, expected);
    ms_game_free(game);
    ms_game_free(expected);
}

typedef struct {
    ms_stored_game *stored;
    atomic_bool has_read;
    bool saw_part_of_a_move;
} reader;

static void *read_until_won(void *context) {
    static char board[CELLS];
    reader *self = context;
    for (uint32_t version = 0; version == 0; sched_yield()) {
        const uint32_t cells = ms_grid_cells(ms_stored_game_settings(self->stored)->grid);
        const ms_view view = ms_stored_game_lock(self->stored);
        ms_game_draw(view.game, view.version, 0, cells, board);
        ms_stored_game_unlock(self->stored);
        version = view.version;
        self->saw_part_of_a_move |= memchr(board, version == 0 ? '0' : '*', cells) != NULL;
        self->has_read = true;
    }
    return NULL;
}

static void a_reader_sees_all_of_a_long_batch_or_none(void **state) {
    (void)state;
    char error[100];
    ms_store *store =
        ms_store_new(&(ms_store_config){.ttl_ms = 1000, .max_bytes = 1 << 20}, error, sizeof error);
    reader self = {0};
    assert_int_equal(ms_store_create_game(store, new_game(false), NULL, NULL, &self.stored), MS_OK);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, read_until_won, &self), 0);
    while (!self.has_read)
        sched_yield();

    const ms_move moves[] = {{.cell = ABOVE}, {.cell = BELOW}};
    const ms_batch batch = {moves, 2, .layout = layout, .layout_cell = ABOVE};
    ms_batch_outcome outcome;
    assert_int_equal(ms_store_play(store, self.stored, &batch, 0, &outcome), MS_OK);
    pthread_join(thread, NULL);
    assert_int_equal(outcome.after.status, MS_STATUS_WON);
    assert_false(self.saw_part_of_a_move);
    assert_int_equal(ms_store_read_stats(store).bytes, ms_item_bytes(&self.stored->item));
    ms_store_release_game(store, self.stored);
    ms_store_free(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laying_and_ending_a_large_game_let_readers_in),
        cmocka_unit_test(the_cascades_of_a_batch_count_together),
        cmocka_unit_test(a_board_that_is_played_on_a_network_thread_is_never_copied),
        cmocka_unit_test(a_move_that_is_not_brief_changes_nothing),
        cmocka_unit_test(a_reader_sees_all_of_a_long_batch_or_none),
    };
    return cmocka_run_group_tests(tests, lay_wall, NULL);
}
