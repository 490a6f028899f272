/* Probabilities and proofs, against reference positions and against brute force. */
#include <math.h>
#include <string.h>

#include "solver_support.h"
#include "unit.h"

static ms_position position_from_json(const json_t *reference) {
    const json_t *rows = json_object_get(reference, "board");
    const ms_grid grid = {(uint32_t)json_string_length(json_array_get(rows, 0)),
                          (uint32_t)json_array_size(rows)};
    const ms_position position =
        hidden_position(grid, (uint32_t)json_integer_value(json_object_get(reference, "mines")));
    for (size_t y = 0; y < grid.height; y++)
        memcpy(symbols_of(&position) + y * grid.width, json_string_value(json_array_get(rows, y)),
               grid.width);
    return position;
}

static void agrees_with_the_reference_positions(void **state) {
    (void)state;
    json_t *cases = reference_cases("positions.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *reference = json_array_get(cases, i);
        const json_t *rows = json_object_get(reference, "probabilities");
        ms_position position = position_from_json(reference);
        ms_analysis analysis;
        assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
        assert_true(analysis.exact);
        for (uint32_t cell = 0; cell < ms_grid_cells(position.grid); cell++) {
            const ms_point at = ms_grid_point(position.grid, cell);
            const double expected =
                json_number_value(json_array_get(json_array_get(rows, at.y), at.x));
            if (!(fabs(analysis.probabilities[cell] - expected) <= 1e-6))
                fail_msg("%s at %u,%u: %.9f, not %.9f",
                         json_string_value(json_object_get(reference, "name")), at.x, at.y,
                         analysis.probabilities[cell], expected);
        }
        ms_solver_close_analysis(&analysis);
        free_position(&position);
    }
    json_decref(cases);
}

/* Returns whether the position is possible. */
static bool check_against_brute_force(const ms_position *position) {
    const oracle_counts counts = count_by_brute_force(position);
    ms_analysis analysis;
    const ms_result result = ms_solver_analyse(position, &analysis);
    assert_int_equal(result, counts.layouts ? MS_OK : MS_IMPOSSIBLE_POSITION);
    if (result != MS_OK)
        return false;

    assert_true(analysis.exact);
    bool any_safe = false;
    bool any_choice = false;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        const bool hidden = position->symbols[cell] < '0' || position->symbols[cell] > '8';
        const uint64_t mined = counts.with_mine[cell];
        ms_verdict verdict = MS_VERDICT_NONE;
        if (hidden && (mined == 0 || mined == counts.layouts))
            verdict = mined ? MS_VERDICT_MINE : MS_VERDICT_SAFE;
        assert_int_equal(analysis.verdicts[cell], verdict);
        assert_true(fabs(analysis.probabilities[cell] - (double)mined / (double)counts.layouts) <
                    1e-7);
        any_safe |= verdict == MS_VERDICT_SAFE;
        any_choice |= hidden && verdict != MS_VERDICT_MINE;
    }
    assert_int_equal(analysis.has_best, any_choice);
    if (any_choice) {
        assert_false(position->symbols[analysis.best.cell] >= '0' &&
                     position->symbols[analysis.best.cell] <= '8');
        assert_true(counts.with_mine[analysis.best.cell] < (any_safe ? 1 : counts.layouts));
    }
    ms_solver_close_analysis(&analysis);
    return true;
}

/* Leaves the position as it is, or marks cells, or changes a number or the total of mines. */
static void tamper(ms_position *position, ms_rng *rng) {
    const uint32_t cells = ms_grid_cells(position->grid);
    char *symbol = &symbols_of(position)[ms_rng_below(rng, cells)];
    switch (ms_rng_below(rng, 5)) {
    case 0:
        *symbol = ms_rng_below(rng, 2) ? MS_SYMBOL_FLAG : MS_SYMBOL_QUESTION;
        break;
    case 1:
        *symbol = (char)('0' + ms_rng_below(rng, 4));
        break;
    case 2:
        position->mines = (position->mines + cells - 1 + ms_rng_below(rng, 5)) % (cells + 1);
        break;
    default:
        break;
    }
}

static void agrees_with_brute_force_on_small_boards(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(1);
    unsigned possible = 0;
    unsigned impossible = 0;
    while (possible + impossible < scaled_count(12000)) {
        const ms_grid grid = {1 + ms_rng_below(&rng, 10), 1 + ms_rng_below(&rng, 4)};
        const uint32_t cells = ms_grid_cells(grid);
        uint8_t layout[ORACLE_MAX_CELLS];
        ms_position position = scattered_position(grid, ms_rng_below(&rng, (cells + 1) / 2),
                                                  ms_rng_below(&rng, 90), &rng, layout);
        unsigned hidden = 0;
        for (uint32_t cell = 0; cell < cells; cell++)
            hidden += position.symbols[cell] == MS_SYMBOL_HIDDEN;
        tamper(&position, &rng);
        if (hidden <= 15 && check_against_brute_force(&position))
            possible++;
        else if (hidden <= 15)
            impossible++;
        free_position(&position);
    }
    assert_true(impossible > scaled_count(1000) && possible > scaled_count(1000));
}

/* Parts whose totals have gaps, and parts that only the total decides. */
static void agrees_with_brute_force_for_every_total(void **state) {
    (void)state;
    const char *const boards[] = {
        "*1*1**1*1**1*1**",
        "*1*1*1*1**1*1*1*1***",
        "*1*/1*1/*1*",
        "*1**1*/1*11*1/*1**1*",
        "***/*1*/***/*1*/***/*1*/***",
        "*2**/2***/***2/**2*",
        "*",
    };
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        ms_position position = parse_position(boards[i], 0);
        unsigned possible = 0;
        for (; position.mines <= ms_grid_cells(position.grid); position.mines++)
            possible += check_against_brute_force(&position);
        assert_true(possible > 0);
        free_position(&position);
    }
}

static void a_tiny_probability_is_no_proof(void **state) {
    (void)state;
    /* A mine that the two numbers share leaves one more for the cells behind them. Those are
     * nearly all mines already, so that is rare. */
    ms_position position = hidden_position((ms_grid){1000, 1000}, 999990);
    symbols_of(&position)[0] = '1';
    symbols_of(&position)[2] = '3';
    ms_analysis analysis;
    assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
    assert_true(analysis.exact);
    for (uint32_t cell = 0; cell < ms_grid_cells(position.grid); cell++)
        assert_int_equal(analysis.verdicts[cell], MS_VERDICT_NONE);
    assert_true(analysis.probabilities[1] < 1e-4);
    ms_solver_close_analysis(&analysis);
    free_position(&position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_reference_positions),
        cmocka_unit_test(agrees_with_brute_force_on_small_boards),
        cmocka_unit_test(agrees_with_brute_force_for_every_total),
        cmocka_unit_test(a_tiny_probability_is_no_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
