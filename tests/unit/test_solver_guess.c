/* The choice of a cell: the first reveal, marks, and the tactics where nothing is safe. */
#include <math.h>
#include <string.h>

#include "solver/guess/threats.h"
#include "solver_play.h"
#include "solver_scene.h"
#include "solver_support.h"
#include "unit.h"

enum {
    MAX_LAYOUTS = 64,
    MAX_HIDDEN = 8,
};

static ms_choice best_of(const ms_position *position) {
    ms_analysis analysis;
    assert_int_equal(ms_solver_analyse(position, &analysis), MS_OK);
    assert_true(analysis.has_best);
    const ms_choice best = analysis.best;
    ms_solver_close_analysis(&analysis);
    return best;
}

/* An expert board that is hidden but for these rows at its top left. */
static ms_position expert_with(const char *rows) {
    const ms_position position = hidden_position((ms_grid){30, 16}, 99);
    ms_position piece = parse_position(rows, 0);
    for (size_t y = 0; y < piece.grid.height; y++)
        memcpy(&symbols_of(&position)[y * position.grid.width],
               &piece.symbols[y * piece.grid.width], piece.grid.width);
    free_position(&piece);
    return position;
}

static void assert_best(const ms_position *position, uint32_t x, uint32_t y, bool marked) {
    const ms_choice best = best_of(position);
    assert_int_equal(best.cell, ms_grid_index(position->grid, (ms_point){x, y}));
    assert_int_equal(best.marked, marked);
}

static void assert_first_choice(ms_settings settings, ms_point expected, double probability) {
    ms_position position = hidden_position(settings.grid, settings.mines);
    const ms_choice choice = ms_solver_first_choice(&settings, position.symbols);
    assert_int_equal(choice.cell, ms_grid_index(settings.grid, expected));
    assert_true(choice.mine_probability == probability && !choice.marked);
    free_position(&position);
}

static void the_first_choice_follows_the_settings(void **state) {
    (void)state;
    const ms_grid expert = {30, 16};
    const ms_point corner = {0, 0};
    assert_first_choice((ms_settings){expert, 99, .first_click = MS_FIRST_CLICK_SAFE}, corner, 0);
    assert_first_choice((ms_settings){expert, 120, .first_click = MS_FIRST_CLICK_ANY}, corner,
                        0.25);
    assert_first_choice((ms_settings){expert, .mines = 99}, (ms_point){3, 3}, 0);
    assert_first_choice((ms_settings){{9, 9}, .mines = 10}, (ms_point){2, 2}, 0);
    assert_first_choice((ms_settings){{40, 1}, .mines = 5}, (ms_point){3, 0}, 0);
    assert_first_choice((ms_settings){{1, 1}, .mines = 0}, corner, 0);
    assert_first_choice((ms_settings){expert, .mines = 474}, corner, 0); /* Room for a 0 there. */
}

static void the_first_choice_avoids_marks(void **state) {
    (void)state;
    const ms_settings settings = {{3, 2}, 1, .first_click = MS_FIRST_CLICK_SAFE};
    ms_choice choice = ms_solver_first_choice(&settings, "F*?F**");
    assert_true(choice.cell == 5 && !choice.marked);
    choice = ms_solver_first_choice(&settings, "F*?F*F");
    assert_true(choice.cell == 0 && choice.marked);
}

static void a_safe_cell_comes_first_even_under_a_mark(void **state) {
    (void)state;
    ms_position position = parse_position("F0?**", 1);
    assert_best(&position, 0, 0, true);
    symbols_of(&position)[2] = MS_SYMBOL_HIDDEN;
    assert_best(&position, 2, 0, false);
    free_position(&position);
}

static void after_a_lone_number_it_tries_an_unmarked_corner(void **state) {
    (void)state;
    ms_position position = expert_with("2");
    assert_best(&position, 29, 0, false);
    symbols_of(&position)[29] = MS_SYMBOL_FLAG;
    assert_best(&position, 0, 15, false);
    free_position(&position);
}

static double lowest_risk(const ms_position *position) {
    ms_analysis analysis;
    assert_int_equal(ms_solver_analyse_plainly(position, &analysis), MS_OK);
    const double risk = analysis.best.mine_probability;
    ms_solver_close_analysis(&analysis);
    return risk;
}

/* Whichever of the two cells is flagged, the other is the advice, though far safer ones exist. */
static void assert_takes_fifty_fifty(const char *rows, ms_point one, ms_point other) {
    const ms_point pair[] = {one, other};
    for (unsigned flagged = 0; flagged < 2; flagged++) {
        ms_position position = expert_with(rows);
        symbols_of(&position)[ms_grid_index(position.grid, pair[flagged])] = MS_SYMBOL_FLAG;
        assert_best(&position, pair[!flagged].x, pair[!flagged].y, false);
        assert_true(best_of(&position).mine_probability == 0.5 && lowest_risk(&position) < 0.25);
        free_position(&position);
    }
}

static void a_closed_off_fifty_fifty_is_taken_at_once(void **state) {
    (void)state;
    assert_takes_fifty_fifty("1*101/3*434", (ms_point){1, 0}, (ms_point){1, 1});
}

/* The cells to the right of the pair are unknown, but each of them touches both of its cells. */
static void a_fifty_fifty_beside_open_ground_is_taken_at_once(void **state) {
    (void)state;
    assert_takes_fifty_fifty("0001**/1113**/*11***/11124*/11012*/*212*2", (ms_point){4, 0},
                             (ms_point){4, 1});
}

static void a_riskier_cell_is_taken_where_it_leads_on(void **state) {
    (void)state;
    ms_position position = expert_with("0001*/1111*/2*222");
    assert_true(best_of(&position).mine_probability > lowest_risk(&position) + 0.02);
    free_position(&position);
}

/* `sixths` is the threat at each cell of a hidden board of four cells, two of them mines. */
static void assert_threats(ms_grid grid, const int sixths[4]) {
    const ms_position position = {grid, 2, "****"};
    counted_scene scene;
    scene_open(&scene, &position);
    const float *threats = ms_threats_find(&scene.dilemma);
    for (uint32_t cell = 0; cell < 4; cell++)
        assert_float_equal(threats[ms_field_spot_of_cell(&scene.field, cell)],
                           (float)sixths[cell] / 6, 1e-6F);
    ms_workspace_close(&scene.work);
}

static void threats_are_counted_exactly(void **state) {
    (void)state;
    /* The pair at each end is a 50/50 in two of the six layouts, which the next cell shares. */
    assert_threats((ms_grid){4, 1}, (const int[]){1, 2, 2, 1});
    assert_threats((ms_grid){1, 4}, (const int[]){1, 2, 2, 1});
    /* Each cell is in two pairs, each a 50/50 in four layouts, and in the square, in two. */
    assert_threats((ms_grid){2, 2}, (const int[]){5, 5, 5, 5});
}

typedef struct {
    const ms_position *position;
    uint32_t hidden[MAX_HIDDEN];
    unsigned hidden_count;
    uint8_t layouts[MAX_LAYOUTS][ORACLE_MAX_CELLS];
    unsigned layout_count;
} endgame;

static bool fits_layout(const ms_position *position, const uint8_t *layout) {
    uint32_t mines = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        const char symbol = position->symbols[cell];
        mines += layout[cell];
        if (symbol >= '0' && symbol <= '8' && symbol != count_at(position->grid, layout, cell))
            return false;
    }
    return mines == position->mines;
}

/* False where the position is too large for the plain search below. */
static bool list_endgame(const ms_position *position, endgame *game) {
    *game = (endgame){.position = position};
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        if (position->symbols[cell] >= '0' && position->symbols[cell] <= '8')
            continue;
        if (game->hidden_count == MAX_HIDDEN)
            return false;
        game->hidden[game->hidden_count++] = cell;
    }
    for (unsigned subset = 0; subset >> game->hidden_count == 0; subset++) {
        uint8_t *layout = game->layouts[game->layout_count];
        for (unsigned i = 0; i < game->hidden_count; i++)
            layout[game->hidden[i]] = subset >> i & 1;
        if (fits_layout(position, layout) && ++game->layout_count == MAX_LAYOUTS)
            return false;
    }
    return true;
}

/* The layouts that perfect play wins after revealing hidden cell `first`, with no short cut. */
static unsigned wins_from(const endgame *game, uint64_t layouts, unsigned first,
                          unsigned revealed) {
    uint64_t by_number[MS_MAX_NEIGHBOURS + 1] = {0};
    const uint32_t cell = game->hidden[first];
    for (unsigned i = 0; i < game->layout_count; i++)
        if (layouts >> i & 1 && !game->layouts[i][cell])
            by_number[count_at(game->position->grid, game->layouts[i], cell) - '0'] |= 1ULL << i;

    revealed |= 1U << first;
    unsigned total = 0;
    for (unsigned number = 0; number <= MS_MAX_NEIGHBOURS; number++) {
        const unsigned size = (unsigned)__builtin_popcountll(by_number[number]);
        unsigned best = size > 0;
        for (unsigned next = 0; next < game->hidden_count && best < size; next++) {
            const unsigned won =
                revealed >> next & 1 ? 0 : wins_from(game, by_number[number], next, revealed);
            best = won > best ? won : best;
        }
        total += best;
    }
    return total;
}

/* Returns whether some cell of the lowest risk would have won less. */
static bool check_perfect_play(const endgame *game, const ms_analysis *analysis) {
    const uint64_t all = (1ULL << game->layout_count) - 1;
    unsigned wins[MAX_HIDDEN];
    unsigned most = 0;
    float lowest = 1;
    for (unsigned i = 0; i < game->hidden_count; i++) {
        const float risk = analysis->probabilities[game->hidden[i]];
        wins[i] = wins_from(game, all, i, 0);
        most = wins[i] > most ? wins[i] : most;
        lowest = risk < lowest ? risk : lowest;
    }
    assert_int_equal(analysis->best.reason, MS_REASON_ENDGAME);
    assert_true(fabs(analysis->best.win_probability * game->layout_count - most) < 1e-9);
    bool lowest_risk_loses = false;
    for (unsigned i = 0; i < game->hidden_count; i++) {
        const uint32_t cell = game->hidden[i];
        if (cell == analysis->best.cell)
            assert_int_equal(wins[i], most);
        if (analysis->best.marked && game->position->symbols[cell] == MS_SYMBOL_HIDDEN)
            assert_true(wins[i] < most);
        lowest_risk_loses |= analysis->probabilities[cell] == lowest && wins[i] < most;
    }
    return lowest_risk_loses;
}

static void endgames_are_played_perfectly(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(4);
    unsigned subtle = 0;
    for (unsigned checked = 0; checked < scaled_count(1500);) {
        const ms_grid grid = {3 + ms_rng_below(&rng, 5), 1 + ms_rng_below(&rng, 3)};
        uint8_t layout[ORACLE_MAX_CELLS];
        ms_position position = scattered_position(grid, 2 + ms_rng_below(&rng, 2),
                                                  ms_rng_below(&rng, 80), &rng, layout);
        for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++)
            if (position.symbols[cell] == MS_SYMBOL_HIDDEN && ms_rng_below(&rng, 3) == 0)
                symbols_of(&position)[cell] = MS_SYMBOL_FLAG;
        endgame game;
        ms_analysis analysis;
        assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
        if (analysis.has_best && analysis.best.mine_probability > 0 &&
            list_endgame(&position, &game)) {
            subtle += check_perfect_play(&game, &analysis);
            checked++;
        }
        ms_solver_close_analysis(&analysis);
        free_position(&position);
    }
    assert_true(subtle > scaled_count(100));
}

typedef ms_result analyser(const ms_position *position, ms_analysis *analysis);

static unsigned games_won(analyser *analyse, ms_grid grid, uint32_t mines, unsigned games) {
    const ms_settings settings = {grid, mines, .first_click = MS_FIRST_CLICK_SAFE};
    unsigned won = 0;
    for (uint64_t seed = 0; seed < games; seed++) {
        table play = table_open(&settings, seed);
        while (table_status(&play) == MS_STATUS_PLAYING) {
            ms_analysis analysis;
            assert_int_equal(analyse(table_look(&play), &analysis), MS_OK);
            assert_true(analysis.exact && analysis.has_best);
            assert_sound(&play.position, play.layout, &analysis);
            table_reveal(&play, analysis.best.cell);
            table_reveal_safe(&play, &analysis);
            ms_solver_close_analysis(&analysis);
        }
        won += table_status(&play) == MS_STATUS_WON;
        table_close(&play);
    }
    return won;
}

/* games_won checks every analysis. The two tests of win rates below do so at length. */
static void hints_are_sound_through_whole_games(void **state) {
    (void)state;
    assert_true(games_won(ms_solver_analyse, (ms_grid){30, 16}, 99, scaled_count(100)) > 0);
    assert_true(games_won(ms_solver_analyse, (ms_grid){10, 10}, 25, scaled_count(200)) > 0);
    assert_true(games_won(ms_solver_analyse_plainly, (ms_grid){10, 10}, 25, scaled_count(200)) > 0);
}

/* The true rate is 41%, and 1,000 games have a standard error of 1.6. */
static void hints_win_expert_games(void **state) {
    (void)state;
    assert_true(games_won(ms_solver_analyse, (ms_grid){30, 16}, 99, 1000) > 370);
}

/* On a crowded board, where the gap is wide enough to show in few games. */
static void hints_win_more_than_the_lowest_risk_does(void **state) {
    (void)state;
    const ms_grid grid = {10, 10};
    assert_true(games_won(ms_solver_analyse, grid, 25, 2000) >
                games_won(ms_solver_analyse_plainly, grid, 25, 2000) + 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_choice_follows_the_settings),
        cmocka_unit_test(the_first_choice_avoids_marks),
        cmocka_unit_test(a_safe_cell_comes_first_even_under_a_mark),
        cmocka_unit_test(after_a_lone_number_it_tries_an_unmarked_corner),
        cmocka_unit_test(a_closed_off_fifty_fifty_is_taken_at_once),
        cmocka_unit_test(a_fifty_fifty_beside_open_ground_is_taken_at_once),
        cmocka_unit_test(a_riskier_cell_is_taken_where_it_leads_on),
        cmocka_unit_test(threats_are_counted_exactly),
        cmocka_unit_test(endgames_are_played_perfectly),
        cmocka_unit_test(hints_are_sound_through_whole_games),
    };
    const struct CMUnitTest win_rates[] = {
        cmocka_unit_test(hints_win_expert_games),
        cmocka_unit_test(hints_win_more_than_the_lowest_risk_does),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + (uses_full_counts() ? cmocka_run_group_tests(win_rates, NULL, NULL) : 0);
}
