/* How the solver fares on a challenge's board, where it plays every move that it would hint. */
#include "unit.h"

#include "minesweeper/game.h"
#include "minesweeper/no_guess.h"
#include "minesweeper/solver.h"
#include "play/challenges/follow_hints.h"

/* As a client does it: one analysis for each move. */
static bool hints_win(const ms_settings *settings, const uint8_t *layout) {
    char symbols[30 * 16];
    ms_game *game = ms_game_new(settings, layout, 0);
    for (ms_move move = {.cell = 0};;) {
        assert_int_equal(ms_game_play(game, move, NULL, 0), MS_OK);
        const ms_status status = ms_game_summary(game, ms_game_version(game)).status;
        if (ms_status_ended(status)) {
            ms_game_free(game);
            return status == MS_STATUS_WON;
        }
        ms_game_draw(game, ms_game_version(game), 0, ms_grid_cells(settings->grid), symbols);
        ms_analysis analysis;
        const ms_position position = {settings->grid, settings->mines, symbols};
        assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
        move.cell = analysis.best.cell;
        ms_solver_close_analysis(&analysis);
    }
}

static void the_solver_wins_just_the_boards_that_following_hints_wins(void **state) {
    (void)state;
    const ms_settings levels[] = {{.grid = {9, 9}, .mines = 16}, {.grid = {30, 16}, .mines = 99}};
    ms_rng rng = ms_rng_from_seed(1);
    unsigned outcomes[3] = {0};
    for (unsigned i = 0; i < scaled_count(100); i++) {
        const ms_settings *settings = &levels[i % 5 == 0];
        uint8_t layout[30 * 16];
        ms_layout_lay(settings, 0, &rng, layout);
        ms_solver_outcome outcome = MS_SOLVER_UNKNOWN;
        assert_int_equal(ms_follow_hints(settings, layout, 0, MS_FOLLOW_HINTS_STEPS, &outcome),
                         MS_OK);
        assert_int_equal(outcome, hints_win(settings, layout) ? MS_SOLVER_WON : MS_SOLVER_LOST);
        outcomes[outcome]++;
    }
    assert_true(outcomes[MS_SOLVER_WON] > 0 && outcomes[MS_SOLVER_LOST] > 0);
}

static void past_its_work_limit_the_solver_has_no_outcome(void **state) {
    (void)state;
    const ms_settings settings = {.grid = {30, 16}, .mines = 99, .no_guess = true};
    uint8_t layout[30 * 16];
    ms_rng rng = ms_rng_from_seed(1);
    assert_int_equal(ms_no_guess_lay(&settings, 0, &rng, layout), MS_OK);
    ms_solver_outcome outcome = MS_SOLVER_LOST;
    assert_int_equal(ms_follow_hints(&settings, layout, 0, 1, &outcome), MS_OK);
    assert_int_equal(outcome, MS_SOLVER_UNKNOWN);
    assert_int_equal(ms_follow_hints(&settings, layout, 0, MS_FOLLOW_HINTS_STEPS, &outcome), MS_OK);
    assert_int_equal(outcome, MS_SOLVER_WON);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_wins_just_the_boards_that_following_hints_wins),
        cmocka_unit_test(past_its_work_limit_the_solver_has_no_outcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
