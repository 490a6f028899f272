/* Explanations from seeded games and scattered positions, each held to explanation_checker.h. */
#include <string.h>

#include "coach_play.h"
#include "explanation_checker.h"
#include "solver_support.h"
#include "unit.h"

enum {
    SMALL_CELLS = 81, /* Up to this size, even the proven flags are found by brute force. */
};

typedef struct {
    unsigned by_rule[MS_RULE_TOTAL + 1];
    unsigned by_pattern[MS_PATTERN_COUNT];
    unsigned chosen_by_rule[2][MS_RULE_TOTAL + 1]; /* Safe cells, and then mines. */
    unsigned refuted;
    unsigned wrong_flags;
} tally;

static void check_wrong_flags(const ms_position *position, const uint8_t *verdicts,
                              ms_cells wrong_flags) {
    uint32_t listed = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        if (position->symbols[cell] == MS_SYMBOL_FLAG && verdicts[cell] == MS_VERDICT_SAFE) {
            assert_true(listed < wrong_flags.count);
            assert_int_equal(wrong_flags.cells[listed++], cell);
        }
    }
    assert_int_equal(wrong_flags.count, listed);
}

static void check_advice(const ms_position *position, uint32_t last_move, const advice *given,
                         tally *counts) {
    const ms_explanation *explanation = given->explanation;
    const uint32_t cells = ms_grid_cells(position->grid);
    uint8_t verdicts[CHECKER_MAX_CELLS];
    if (cells <= SMALL_CELLS)
        verdicts_by_brute_force(position, verdicts);
    else
        memcpy(verdicts, given->analysis.verdicts, cells);

    check_wrong_flags(position, verdicts, explanation->wrong_flags);
    counts->wrong_flags += explanation->wrong_flags.count;
    assert_int_equal(explanation->limit, MS_LIMIT_NONE);
    assert_int_equal(explanation->step_count > 0, memchr(verdicts, MS_VERDICT_SAFE, cells) != NULL);
    if (explanation->step_count == 0)
        return;

    const ms_rule rule = check_explanation(position, verdicts, explanation);
    counts->by_rule[rule]++;
    for (uint32_t i = 0; i < explanation->step_count; i++) {
        counts->by_pattern[explanation->steps[i].pattern]++;
        counts->refuted += explanation->steps[i].contradiction != NULL;
    }
    const uint32_t searchable = rule == MS_RULE_ONE_NUMBER && cells <= SMALL_CELLS ? 3 : 1;
    if (rule <= MS_RULE_TWO_NUMBERS && explanation->step_count <= searchable)
        check_easiest(position, verdicts, last_move, rule, explanation);
}

static void check_chosen_cell(const ms_position *position, const ms_analysis *analysis,
                              uint32_t cell, tally *counts) {
    ms_explanation *explanation = must_have(ms_coach_explain_cell(position, analysis, cell));
    assert_int_equal(explanation->limit, MS_LIMIT_NONE);
    assert_int_equal(explanation->step_count > 0, analysis->verdicts[cell] != MS_VERDICT_NONE);
    if (explanation->step_count > 0) {
        assert_int_equal(explanation->cell, cell);
        const ms_rule rule = check_chosen_explanation(position, analysis->verdicts, explanation);
        counts->chosen_by_rule[explanation->mine][rule]++;
    }
    free(explanation);
}

/* Shows flags on this many in 100 of the mines, and flags or question marks on a few other cells.
 */
static void draw_marks(const ms_position *position, const uint8_t *layout, unsigned percent,
                       ms_rng *rng) {
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        if (position->symbols[cell] != MS_SYMBOL_HIDDEN)
            continue;
        if (layout[cell] && ms_rng_below(rng, 100) < percent)
            symbols_of(position)[cell] = MS_SYMBOL_FLAG;
        else if (ms_rng_below(rng, 100) < 4)
            symbols_of(position)[cell] = ms_rng_below(rng, 2) ? MS_SYMBOL_FLAG : MS_SYMBOL_QUESTION;
    }
}

static bool takes_one_number(const ms_explanation *explanation) {
    for (uint32_t i = 0; i < explanation->step_count; i++)
        if (explanation->steps[i].rule != MS_RULE_ONE_NUMBER)
            return false;
    return true;
}

/* Most explanations take one number at a time, so only every tenth of those is checked. */
static tally check_games(ms_settings settings, unsigned games) {
    tally counts = {0};
    ms_rng rng = ms_rng_from_seed(settings.mines);
    for (unsigned seed = 0; seed < games; seed++) {
        table play = table_open(&settings, seed);
        while (table_status(&play) == MS_STATUS_PLAYING) {
            draw_marks(table_look(&play), play.layout, seed % 3 * 50, &rng);
            advice given =
                advice_on(&play.position, table_last_move(&play), ms_solver_analyse_plainly);
            if (!takes_one_number(given.explanation) || ms_rng_below(&rng, 10) == 0)
                check_advice(&play.position, table_last_move(&play), &given, &counts);
            const uint32_t cell = ms_rng_below(&rng, ms_grid_cells(settings.grid));
            check_chosen_cell(&play.position, &given.analysis, cell, &counts);
            table_follow(&play, &given);
            advice_close(&given);
        }
        table_close(&play);
    }
    return counts;
}

static void assert_every_rule_met(tally counts, unsigned least) {
    for (ms_rule rule = MS_RULE_ONE_NUMBER; rule <= MS_RULE_TOTAL; rule++)
        assert_in_range(counts.by_rule[rule], least, UINT32_MAX);
    assert_true(counts.wrong_flags > 0);
}

static void crowded_small_games_are_explained(void **state) {
    (void)state;
    const unsigned games = scaled_count(600);
    assert_every_rule_met(check_games((ms_settings){{8, 8}, .mines = 15}, games), games / 10);
}

static void expert_games_are_explained(void **state) {
    (void)state;
    const unsigned games = scaled_count(60);
    assert_every_rule_met(check_games((ms_settings){{30, 16}, .mines = 99}, games), games / 10);
}

/* Numbers with no opening around them meet in ways that play seldom gives. */
static void scattered_positions_are_explained(void **state) {
    (void)state;
    const unsigned positions = scaled_count(6000);
    tally counts = {0};
    ms_rng rng = ms_rng_from_seed(1);
    for (unsigned i = 0; i < positions; i++) {
        const ms_grid grid = {4 + ms_rng_below(&rng, 4), 1 + ms_rng_below(&rng, 5)};
        const uint32_t cells = ms_grid_cells(grid);
        uint8_t layout[SMALL_CELLS];
        ms_position position = scattered_position(grid, cells / 4 + ms_rng_below(&rng, cells / 3),
                                                  20 + ms_rng_below(&rng, 50), &rng, layout);
        draw_marks(&position, layout, i % 3 * 50, &rng);
        const uint32_t last_move = ms_rng_below(&rng, cells);
        advice given = advice_on(&position, last_move, ms_solver_analyse_plainly);
        check_advice(&position, last_move, &given, &counts);
        for (uint32_t cell = i % 3; cell < cells; cell += 3)
            check_chosen_cell(&position, &given.analysis, cell, &counts);
        advice_close(&given);
        free_position(&position);
    }
    assert_every_rule_met(counts, positions / 200);
    for (ms_rule rule = MS_RULE_ONE_NUMBER; rule <= MS_RULE_TOTAL; rule++)
        for (size_t mine = 0; mine < 2; mine++)
            assert_in_range(counts.chosen_by_rule[mine][rule], positions / 200, UINT32_MAX);
}

static void hard_boards_are_walked_through(void **state) {
    (void)state;
    const ms_settings settings = {{16, 16},
                                  40,
                                  .first_click = MS_FIRST_CLICK_OPENING,
                                  .no_guess = true,
                                  .logic = MS_LOGIC_HARD};
    tally counts = {0};
    for (unsigned seed = 0; seed < scaled_count(150); seed++) {
        table play = table_open(&settings, seed);
        while (table_status(&play) == MS_STATUS_PLAYING) {
            advice given =
                advice_on(table_look(&play), table_last_move(&play), ms_solver_analyse_plainly);
            if (!takes_one_number(given.explanation))
                check_advice(&play.position, table_last_move(&play), &given, &counts);
            table_follow(&play, &given);
            advice_close(&given);
        }
        table_close(&play);
    }
    const unsigned many = counts.by_rule[MS_RULE_MANY_NUMBERS];
    print_message("%u of %u steps of many numbers have a chain\n", counts.refuted, many);
    assert_true(many > 0 && 100 * counts.refuted >= 95 * many);
    for (ms_named_pattern name = MS_PATTERN_NONE; name < MS_PATTERN_COUNT; name++)
        assert_true(counts.by_pattern[name] > 0);
}

static void patterns_have_their_names(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        uint32_t mines;
        ms_named_pattern name;
    } cases[] = {
        {"11*/***", 1, MS_PATTERN_1_1},       {"1*1*", 1, MS_PATTERN_NONE},
        {"121/***", 2, MS_PATTERN_1_2_1},     {"1*/2*/2*/1*", 2, MS_PATTERN_1_2_2_1},
        {"F2F/242/***", 4, MS_PATTERN_1_2_1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ms_position position = parse_position(cases[i].rows, cases[i].mines);
        advice given = advice_on(&position, 0, ms_solver_analyse_plainly);
        check_advice(&position, 0, &given, &(tally){0});
        assert_int_equal(given.explanation->steps[0].pattern, cases[i].name);
        advice_close(&given);
        free_position(&position);
    }
}

/* Here the greedy search takes a step whose mines are all proven by the steps after it. */
static void a_step_that_proves_nothing_needed_is_dropped(void **state) {
    (void)state;
    ms_position position = parse_position("*23*3/24***/1**4*", 7);
    advice given = advice_on(&position, 0, ms_solver_analyse_plainly);
    check_advice(&position, 0, &given, &(tally){0});
    assert_int_equal(given.explanation->step_count, 3);
    advice_close(&given);
    free_position(&position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowded_small_games_are_explained),
        cmocka_unit_test(expert_games_are_explained),
        cmocka_unit_test(scattered_positions_are_explained),
        cmocka_unit_test(hard_boards_are_walked_through),
        cmocka_unit_test(patterns_have_their_names),
        cmocka_unit_test(a_step_that_proves_nothing_needed_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
