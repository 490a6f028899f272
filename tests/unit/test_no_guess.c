#include "unit.h"

#include "minesweeper/no_guess.h"

#include "no_guess_survey.h"

static const ms_grid expert = {30, 16};

/* Lays a board, and checks its mines and its opening. The caller frees it. */
static uint8_t *lay(const ms_settings *settings, uint32_t first, uint64_t seed) {
    const ms_grid grid = settings->grid;
    uint8_t *layout = malloc(ms_grid_cells(grid));
    assert_non_null(layout);
    ms_rng rng = ms_rng_from_seed(seed);
    assert_int_equal(ms_no_guess_lay(settings, first, &rng, layout), MS_OK);

    uint32_t mines = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++)
        mines += layout[cell];
    assert_int_equal(mines, settings->mines);

    uint32_t neighbours[MS_MAX_NEIGHBOURS];
    assert_false(layout[first]);
    for (unsigned i = ms_grid_neighbours(grid, first, neighbours); i-- > 0;)
        assert_false(layout[neighbours[i]]);
    return layout;
}

static void assert_needs_no_guess(ms_grid grid, uint32_t mines, uint32_t first, uint64_t seed) {
    const ms_settings settings = {.grid = grid, .mines = mines, .no_guess = true};
    uint8_t *layout = lay(&settings, first, seed);
    ms_stats stats;
    const bool won = is_won_by_proof(&settings, layout, first, &stats);
    free(layout);
    if (!won)
        fail_msg("%ux%u/%u from cell %u with seed %u needs a guess", grid.width, grid.height, mines,
                 first, (unsigned)seed);
}

/* The long run starts from every cell. The short one takes a sample, which meets every column. */
static uint32_t next_start(uint32_t first) {
    return first + (uses_full_counts() ? 1 : 11);
}

static void assert_near(double value, double expected, double share) {
    if (value < expected * (1 - share) || value > expected * (1 + share))
        fail_msg("%g is not within %g%% of %g", value, share * 100, expected);
}

static void every_small_board_works_from_every_cell(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (ms_grid grid = {1, 1}; grid.width <= 7; grid.width++)
        for (grid.height = 1; grid.height <= 7; grid.height++)
            for (uint32_t mines = 0; mines <= ms_no_guess_max_mines(grid); mines++)
                for (uint32_t first = 0; first < ms_grid_cells(grid); first++)
                    assert_needs_no_guess(grid, mines, first, seed++);
}

static void expert_boards_work_from_every_cell(void **state) {
    (void)state;
    const uint32_t mines[] = {99, 130, 170, ms_no_guess_max_mines(expert)};
    for (uint32_t first = 0; first < ms_grid_cells(expert); first = next_start(first))
        assert_needs_no_guess(expert, mines[first / 7 % 4], first, first);
}

static void the_densest_small_presets_of_tathams_mines_work_from_every_cell(void **state) {
    (void)state;
    for (uint32_t first = 0; first < 9 * 9; first++)
        assert_needs_no_guess((ms_grid){9, 9}, 35, first, first);
    for (uint32_t first = 0; first < 16 * 16; first = next_start(first))
        assert_needs_no_guess((ms_grid){16, 16}, 99, first, first);
}

static void the_limit_works_from_a_corner_an_edge_and_the_centre(void **state) {
    (void)state;
    const ms_grid grids[] = {{1, 1000}, {1000, 1}, {2, 1000}, {3, 50},  {50, 4},
                             {300, 3},  {7, 200},  {200, 8},  {50, 50}, {100, 100}};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        const ms_grid grid = grids[i];
        const uint32_t centre = ms_grid_index(grid, (ms_point){grid.width / 2, grid.height / 2});
        const uint32_t firsts[] = {ms_grid_cells(grid) - 1, grid.width / 2, centre};
        for (size_t j = 0; j < sizeof firsts / sizeof *firsts; j++)
            assert_needs_no_guess(grid, ms_no_guess_max_mines(grid), firsts[j], j);
    }
}

static void large_boards_work(void **state) {
    (void)state;
    assert_needs_no_guess((ms_grid){100, 100}, 2000, 0, 1);
    assert_needs_no_guess((ms_grid){1000, 1000}, 1, 0, 1);
    assert_needs_no_guess((ms_grid){1000, 1000}, 20000, 500500, 1);

    /* Playing this one out would take thousands of analyses of a million cells. */
    const ms_grid largest = {MS_MAX_SIDE, MS_MAX_SIDE};
    free(lay(&(ms_settings){.grid = largest, .mines = ms_no_guess_max_mines(largest)}, 0, 1));
}

static void the_limit_is_as_documented(void **state) {
    (void)state;
    const struct {
        ms_grid grid;
        uint32_t mines;
    } limits[] = {
        {{1, 1}, 0},     {{3, 1}, 0},     {{1, 4}, 1},        {{2, 9}, 0},
        {{3, 3}, 0},     {{5, 5}, 8},     {{10, 10}, 45},     {{30, 16}, 211},
        {{50, 50}, 996}, {{51, 50}, 635}, {{100, 100}, 2497}, {{1000, 1000}, 249997},
        {{7, 100}, 103}, {{8, 100}, 197}, {{16, 16}, 123},    {{17, 16}, 118},
        {{30, 30}, 400}, {{31, 30}, 368},
    };
    static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        assert_int_equal(ms_no_guess_max_mines(limits[i].grid), limits[i].mines);
        const ms_settings past = {.grid = limits[i].grid, .mines = limits[i].mines + 1};
        ms_rng rng = ms_rng_from_seed(1);
        assert_int_equal(ms_no_guess_lay(&past, 0, &rng, layout), MS_NO_GUESS_FAILED);
    }
}

static void the_seed_alone_decides_the_board(void **state) {
    (void)state;
    const ms_settings settings = {.grid = expert, .mines = 170};
    uint8_t *board = lay(&settings, 100, 7);
    uint8_t *other = lay(&settings, 100, 8);
    uint8_t *again = lay(&settings, 100, 7);
    assert_memory_equal(board, again, ms_grid_cells(expert));
    assert_memory_not_equal(board, other, ms_grid_cells(expert));
    free(board);
    free(other);
    free(again);
}

static void expert_boards_are_like_random_solvable_ones(void **state) {
    (void)state;
    const survey random = survey_solvable(&(ms_settings){.grid = expert, .mines = 99}, 300);
    const survey made =
        survey_solvable(&(ms_settings){.grid = expert, .mines = 99, .no_guess = true}, 300);
    assert_int_equal(made.boards, 300);
    assert_near(made.bbbv, random.bbbv, 0.05);
    assert_near(made.openings, random.openings, 0.05);
    assert_near(made.clumping, random.clumping, 0.05);
    assert_near(made.edge, random.edge, 0.05);
}

static void dense_boards_keep_their_mines_spread(void **state) {
    (void)state;
    const survey made =
        survey_solvable(&(ms_settings){.grid = expert, .mines = 170, .no_guess = true}, 200);
    assert_int_equal(made.boards, 200);
    assert_near(made.clumping, made.boards, 0.12);
    assert_near(made.edge, made.boards, 0.08);
    assert_near(made.far, made.boards, 0.05);
}

static void a_search_ends_when_its_steps_run_out(void **state) {
    (void)state;
    uint8_t layout[30 * 16];
    const ms_settings dense = {.grid = {30, 16}, .mines = 170};
    ms_rng rng = ms_rng_from_seed(1);
    assert_int_equal(ms_no_guess_search(&dense, 0, &rng, 100, layout), MS_NO_GUESS_FAILED);
    rng = ms_rng_from_seed(1);
    assert_int_equal(ms_no_guess_search(&dense, 0, &rng, 1000000, layout), MS_OK);

    const ms_settings hopeless = {.grid = {2, 9}, .mines = 1};
    assert_int_equal(ms_no_guess_search(&hopeless, 0, &rng, 1000000, layout), MS_NO_GUESS_FAILED);
}

static void assert_lays_at_both_ends(ms_logic logic, ms_grid grid, uint32_t first) {
    const ms_logic_range range = ms_no_guess_range(logic, grid);
    assert_true(range.min_mines <= range.max_mines);
    ms_settings settings = {.grid = grid, .mines = range.min_mines, .logic = logic};
    free(lay(&settings, first, first));
    settings.mines = range.max_mines;
    free(lay(&settings, first, first));
}

static void each_grade_works_at_the_ends_of_its_range(void **state) {
    (void)state;
    for (ms_logic logic = MS_LOGIC_EASY; logic <= MS_LOGIC_HARD; logic++) {
        const ms_logic_range range = ms_no_guess_range(logic, expert);
        for (ms_grid grid = {range.min_side, 0}; grid.width <= 7; grid.width++)
            for (grid.height = range.min_side; grid.height <= 7; grid.height++)
                for (uint32_t first = 0; first < ms_grid_cells(grid); first++)
                    assert_lays_at_both_ends(logic, grid, first);

        const uint32_t most = range.max_side;
        const ms_grid grids[] = {{range.min_side, 50}, {most, range.min_side}, {most, most}};
        for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
            assert_lays_at_both_ends(logic, grids[i], 0);
            assert_lays_at_both_ends(logic, grids[i], ms_grid_index(grids[i], (ms_point){2, 2}));
        }

        uint8_t layout[30 * 16];
        ms_rng rng = ms_rng_from_seed(1);
        const ms_settings past = {.grid = expert, .mines = range.min_mines - 1, .logic = logic};
        assert_int_equal(ms_no_guess_lay(&past, 0, &rng, layout), MS_NO_GUESS_FAILED);
    }
}

static void each_grade_works_on_the_standard_levels_from_every_cell(void **state) {
    (void)state;
    ms_settings levels[] = {{.grid = {9, 9}, .mines = 10},
                            {.grid = {16, 16}, .mines = 40},
                            {.grid = expert, .mines = 99}};
    for (ms_settings *level = levels; level < levels + 3; level++)
        for (level->logic = MS_LOGIC_EASY; level->logic <= MS_LOGIC_HARD; level->logic++)
            for (uint32_t first = 0; first < ms_grid_cells(level->grid); first = next_start(first))
                free(lay(level, first, first));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_ends_when_its_steps_run_out),
        cmocka_unit_test(every_small_board_works_from_every_cell),
        cmocka_unit_test(expert_boards_work_from_every_cell),
        cmocka_unit_test(the_limit_works_from_a_corner_an_edge_and_the_centre),
        cmocka_unit_test(the_densest_small_presets_of_tathams_mines_work_from_every_cell),
        cmocka_unit_test(large_boards_work),
        cmocka_unit_test(each_grade_works_at_the_ends_of_its_range),
        cmocka_unit_test(each_grade_works_on_the_standard_levels_from_every_cell),
        cmocka_unit_test(the_limit_is_as_documented),
        cmocka_unit_test(the_seed_alone_decides_the_board),
        cmocka_unit_test(expert_boards_are_like_random_solvable_ones),
        cmocka_unit_test(dense_boards_keep_their_mines_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
