/* The parts of the look-ahead: a cell's prospect, a position's outlook and a guess's worth. */
#include <math.h>

#include "solver/guess/outlook.h"
#include "solver/guess/prospect.h"
#include "solver/guess/worth.h"
#include "solver_scene.h"
#include "solver_support.h"

enum {
    DEEP = 6,
};

static double prospect_in(const char *rows, uint32_t mines, uint32_t x, uint32_t y) {
    ms_position position = parse_position(rows, mines);
    counted_scene scene;
    scene_open(&scene, &position);
    const double prospect = ms_prospect_of(&scene.field, &scene.odds, scene_spot(&scene, x, y));
    ms_workspace_close(&scene.work);
    free_position(&position);
    return prospect;
}

static void a_prospect_leaves_out_the_cells_that_a_number_has_counted(void **state) {
    (void)state;
    /* The second column holds one mine, and the four cells behind it hold the other. */
    assert_true(fabs(prospect_in("1***/1***", 2, 3, 0) - pow(0.75, 3)) < 1e-6);
    assert_true(fabs(prospect_in("1***/1***", 2, 2, 0) - pow(0.75, 3)) < 1e-6);
    assert_true(fabs(prospect_in("1***/1***", 2, 1, 0) - pow(0.75, 2)) < 1e-6);
    assert_true(prospect_in("1*/1*", 1, 1, 0) == 0);
}

/* How many different numbers `cell` shows, over all the layouts that fit. */
static unsigned numbers_shown(ms_position *position, uint32_t cell) {
    unsigned numbers = 0;
    for (int number = 0; number <= MS_MAX_NEIGHBOURS; number++) {
        symbols_of(position)[cell] = (char)('0' + number);
        numbers += count_by_brute_force(position).layouts > 0;
    }
    symbols_of(position)[cell] = MS_SYMBOL_HIDDEN;
    return numbers;
}

/* Returns whether the cell is silent, which is to say that it has no prospect. */
static bool check_guess(counted_scene *scene, ms_position *position, uint32_t cell) {
    const uint32_t spot = ms_field_spot_of_cell(&scene->field, cell);
    const bool tells = numbers_shown(position, cell) > 1;
    const bool silent = ms_prospect_of(&scene->field, &scene->odds, spot) == 0;
    assert_false(silent && tells);

    const size_t used = scene->work.arena.used;
    const double worth = ms_worth_of(&scene->dilemma, spot, DEEP, -INFINITY);
    assert_int_equal(scene->work.arena.used, used);
    assert_int_equal(isfinite(worth), tells);
    if (tells) {
        assert_true(worth <= 1 - ms_dilemma_risk(&scene->dilemma, spot) + MS_SAME_RISK);
        assert_true(ms_worth_of(&scene->dilemma, spot, DEEP, worth - MS_SAME_RISK) == worth);
    }
    return silent;
}

/* On boards of every shape, down to a single row or column. */
static void only_a_cell_that_can_tell_something_has_a_worth(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(15);
    unsigned silent = 0;
    for (unsigned checked = 0; checked < scaled_count(3000);) {
        const uint32_t width = 1 + ms_rng_below(&rng, 6);
        const ms_grid grid = {width, 14 / width};
        uint8_t layout[ORACLE_MAX_CELLS];
        ms_position position = scattered_position(grid, 2 + ms_rng_below(&rng, 3),
                                                  ms_rng_below(&rng, 60), &rng, layout);
        counted_scene scene;
        scene_open(&scene, &position);
        for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
            if (scene.field.kinds[ms_field_spot_of_cell(&scene.field, cell)] == MS_SPOT_UNKNOWN) {
                silent += check_guess(&scene, &position, cell);
                checked++;
            }
        }
        ms_workspace_close(&scene.work);
        free_position(&position);
    }
    assert_true(silent > scaled_count(100));
}

static void a_guess_that_settles_everything_is_worth_its_safety(void **state) {
    (void)state;
    ms_position position = parse_position("***", 1);
    counted_scene scene;
    scene_open(&scene, &position);
    const double worth = ms_worth_of(&scene.dilemma, scene_spot(&scene, 0, 0), 1, -INFINITY);
    assert_true(fabs(worth - 2.0 / 3) < 1e-6);
    ms_workspace_close(&scene.work);
    free_position(&position);
}

/* A 0 at the end of the row leaves a safe cell, and whatever that shows settles the rest. */
static void playing_on_sees_that_a_safe_cell_ends_the_doubt(void **state) {
    (void)state;
    ms_position position = parse_position("****", 1);
    counted_scene scene;
    scene_open(&scene, &position);
    const uint32_t end = scene_spot(&scene, 0, 0);
    const double at_sight = ms_worth_of(&scene.dilemma, end, 1, -INFINITY);
    const double played_on = ms_worth_of(&scene.dilemma, end, 2, -INFINITY);
    assert_true(at_sight < played_on && played_on <= 0.75);
    assert_true(0.75 - played_on < (0.75 - at_sight) / 2);
    ms_workspace_close(&scene.work);
    free_position(&position);
}

static void a_safe_cell_that_tells_nothing_is_no_way_forward(void **state) {
    (void)state;
    /* The third column is safe by the total. Each of its cells touches both cells of the 50/50. */
    ms_position position = parse_position("1**/1**", 1);
    counted_scene scene;
    scene_open(&scene, &position);
    ms_dilemma *dilemma = &scene.dilemma;
    assert_true(ms_dilemma_start_trial(dilemma));
    assert_true(ms_dilemma_weigh_trial(dilemma) == 1);
    ms_dilemma_settle_trial(dilemma);
    assert_int_equal(dilemma->trial.kinds[scene_spot(&scene, 2, 0)], MS_SPOT_SAFE);

    const ms_outlook outlook = ms_outlook_of(&dilemma->trial, &dilemma->trial_odds, 1);
    assert_int_equal(outlook.next, MS_NO_SPOT);
    assert_true(outlook.guess_cost >= 0.5);
    ms_workspace_close(&scene.work);
    free_position(&position);
}

static void a_trial_is_paid_for_where_the_whole_interior_is_mines(void **state) {
    (void)state;
    ms_position position = parse_position("1*********/1*********", 17);
    counted_scene scene;
    scene_open(&scene, &position);
    const int64_t before = scene.work.budget.steps_left;
    assert_true(ms_dilemma_start_trial(&scene.dilemma));
    assert_true(ms_dilemma_weigh_trial(&scene.dilemma) > 0);
    assert_true(scene.work.budget.steps_left <= before - 2 * MS_OWN_STEPS_A_CELL);
    ms_workspace_close(&scene.work);
    free_position(&position);
}

static void a_safe_interior_is_paid_for_by_its_size(void **state) {
    (void)state;
    ms_position position = hidden_position((ms_grid){100, 100}, 1);
    symbols_of(&position)[0] = '1';
    counted_scene scene;
    scene_open(&scene, &position);
    ms_dilemma *dilemma = &scene.dilemma;
    assert_true(ms_dilemma_start_trial(dilemma) && ms_dilemma_weigh_trial(dilemma) > 0);
    const int64_t before = scene.work.budget.steps_left;
    ms_dilemma_settle_trial(dilemma);
    assert_int_equal(dilemma->trial.unknown, 3);
    assert_true(before - scene.work.budget.steps_left >= 100 * 100 - 4);
    ms_workspace_close(&scene.work);
    free_position(&position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prospect_leaves_out_the_cells_that_a_number_has_counted),
        cmocka_unit_test(only_a_cell_that_can_tell_something_has_a_worth),
        cmocka_unit_test(a_guess_that_settles_everything_is_worth_its_safety),
        cmocka_unit_test(playing_on_sees_that_a_safe_cell_ends_the_doubt),
        cmocka_unit_test(a_safe_cell_that_tells_nothing_is_no_way_forward),
        cmocka_unit_test(a_trial_is_paid_for_where_the_whole_interior_is_mines),
        cmocka_unit_test(a_safe_interior_is_paid_for_by_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
