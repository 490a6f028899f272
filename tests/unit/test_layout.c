#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "minesweeper/game.h"

/* Computed by a separate program from the steps in docs/rules.md. They may never change. */
static void a_seed_gives_the_same_mines_for_ever(void **state) {
    (void)state;
    static const struct {
        ms_settings settings;
        ms_point first;
        const char *mines;
    } pinned[] = {
        {{.grid = {9, 9}, .mines = 10, .first_click = MS_FIRST_CLICK_OPENING, .seed = 1},
         {3, 4},
         "....X....X...............XX.........X......X.X.......X.X..............X.........."},
        {{.grid = {7, 4}, .mines = 9, .first_click = MS_FIRST_CLICK_SAFE, .seed = 0},
         {6, 3},
         "..X......XXX.XX.X......X..X."},
        {{.grid = {4, 7}, .mines = 9, .first_click = MS_FIRST_CLICK_ANY, .seed = 9007199254740991},
         {0, 0},
         "..X.X.........XXXXX.X...X..."},
        {{.grid = {4, 4}, .mines = 12, .first_click = MS_FIRST_CLICK_OPENING, .seed = 42},
         {1, 1},
         "XX..X..XXXXXXXXX"},
        {{.grid = {1, 12}, .mines = 5, .first_click = MS_FIRST_CLICK_OPENING, .seed = 7},
         {0, 5},
         ".X.X....X.XX"},
    };
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        const ms_settings *settings = &pinned[i].settings;
        uint8_t layout[81];
        char drawn[82] = "";
        ms_rng rng = ms_rng_from_seed(settings->seed);
        ms_layout_lay(settings, ms_grid_index(settings->grid, pinned[i].first), &rng, layout);
        for (uint32_t cell = 0; cell < ms_grid_cells(settings->grid); cell++)
            drawn[cell] = layout[cell] ? 'X' : '.';
        assert_string_equal(drawn, pinned[i].mines);
    }
}

static void check_policy(const ms_settings *settings, uint32_t first, ms_rng *rng) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    uint8_t *layout = malloc(cells);
    ms_layout_lay(settings, first, rng, layout);
    uint32_t mines = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        mines += layout[cell];
    assert_int_equal(mines, settings->mines);

    uint32_t around[MS_MAX_NEIGHBOURS];
    const unsigned count = ms_grid_neighbours(settings->grid, first, around);
    if (settings->first_click != MS_FIRST_CLICK_ANY)
        assert_false(layout[first]);
    if (settings->first_click == MS_FIRST_CLICK_OPENING && mines + count < cells) {
        for (unsigned i = 0; i < count; i++)
            assert_false(layout[around[i]]);
    }
    free(layout);
}

static void every_small_board_keeps_its_policy_at_every_density(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(1);
    for (uint32_t shape = 0; shape < 25 * 3; shape++) {
        ms_settings settings = {.grid = {1 + shape % 5, 1 + shape / 5 % 5},
                                .first_click = (ms_first_click)(shape / 25)};
        const uint32_t cells = ms_grid_cells(settings.grid);
        for (; settings.mines < cells; settings.mines++) {
            for (uint32_t first = 0; first < cells; first++)
                check_policy(&settings, first, &rng);
        }
    }
}

static void the_most_crowded_board_is_laid(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(2);
    check_policy(&(ms_settings){.grid = {1000, 1000}, .mines = 999999}, 500500, &rng);
    check_policy(&(ms_settings){.grid = {1000, 1000}, .mines = 999991}, 500500, &rng);
}

/* This also shows that the first cell's row and column get their share of the mines. */
static void every_allowed_layout_is_equally_likely(void **state) {
    (void)state;
    enum {
        CELLS = 12,
        DRAWS = 200000
    };
    /* Three mines on the 8, 11 and 12 cells that each policy leaves from a corner. */
    static const unsigned allowed[] = {56, 165, 220};
    for (int policy = 0; policy < 3; policy++) {
        const ms_settings settings = {{4, 3}, 3, .first_click = (ms_first_click)policy};
        unsigned seen[1 << CELLS] = {0};
        for (uint64_t seed = 0; seed < DRAWS; seed++) {
            uint8_t layout[CELLS];
            ms_rng rng = ms_rng_from_seed(seed);
            ms_layout_lay(&settings, 3, &rng, layout);
            unsigned bits = 0;
            for (unsigned cell = 0; cell < CELLS; cell++)
                bits |= (unsigned)layout[cell] << cell;
            seen[bits]++;
        }

        const double expected = (double)DRAWS / allowed[policy];
        unsigned distinct = 0;
        double chi_square = 0;
        for (unsigned bits = 0; bits < 1 << CELLS; bits++) {
            distinct += seen[bits] > 0;
            chi_square += seen[bits] > 0 ? pow(seen[bits] - expected, 2) / expected : 0;
        }
        assert_int_equal(distinct, allowed[policy]);
        assert_true(chi_square < distinct + 4 * sqrt(2.0 * distinct));
    }
}

/* Without rejection, this bound would give multiples of three half of all draws. */
static void a_draw_is_unbiased_for_an_awkward_bound(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(3);
    unsigned multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += ms_rng_below(&rng, 3U << 30) % 3 == 0;
    assert_in_range(multiples, 9600, 10400);
}

static bool some_layout_is_not_won(const ms_settings *settings, uint32_t first, ms_rng *rng) {
    bool won = true;
    for (int tries = 0; won && tries < 200; tries++) {
        uint8_t layout[7 * 7];
        ms_layout_lay(settings, first, rng, layout);
        ms_game *game = ms_game_new(settings, layout, 0);
        ms_game_play(game, (ms_move){MS_ACTION_REVEAL, .cell = first}, NULL, 0);
        won = ms_game_summary(game, 1).status == MS_STATUS_WON;
        ms_game_free(game);
    }
    return !won;
}

static void the_settings_that_are_always_won_are_known(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(1);
    const uint32_t most_side = is_long_run() ? 7 : 5;
    for (uint32_t shape = 0; shape < 2 * most_side * most_side; shape++) {
        ms_settings settings = {.grid = {shape / 2 % most_side + 1, shape / 2 / most_side + 1},
                                .first_click = (ms_first_click)(shape % 2)};
        const uint32_t cells = ms_grid_cells(settings.grid);
        for (; settings.mines < cells; settings.mines++) {
            for (uint32_t first = 0; first < cells; first++)
                assert_int_not_equal(ms_layout_is_always_won(&settings, first),
                                     some_layout_is_not_won(&settings, first, &rng));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_mines_for_ever),
        cmocka_unit_test(every_small_board_keeps_its_policy_at_every_density),
        cmocka_unit_test(the_most_crowded_board_is_laid),
        cmocka_unit_test(every_allowed_layout_is_equally_likely),
        cmocka_unit_test(the_settings_that_are_always_won_are_known),
        cmocka_unit_test(a_draw_is_unbiased_for_an_awkward_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
