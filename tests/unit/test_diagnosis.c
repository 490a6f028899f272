/* Diagnoses of small positions, held against trying every layout, and of the largest ones. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "minesweeper/diagnosis.h"

#include "solver_support.h"

enum {
    MAX_CELLS = 20
};

static bool is_number(char symbol) {
    return symbol >= '0' && symbol <= '8';
}

/* A bit for each total of mines with which the numbers in the mask `heeded` all hold. */
static uint32_t fitting_totals(const ms_position *position, uint32_t heeded) {
    uint32_t hidden = 0;
    uint32_t around[MAX_CELLS] = {0};
    const ms_grid grid = position->grid;
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++)
        hidden |= (uint32_t)!is_number(position->symbols[cell]) << cell;
    for (ms_point at = {0, 0}; at.y < grid.height; at.y++) {
        for (at.x = 0; at.x < grid.width; at.x++) {
            const uint32_t cell = ms_grid_index(grid, at);
            uint32_t neighbours[MS_MAX_NEIGHBOURS];
            for (unsigned i = ms_grid_neighbours(grid, cell, neighbours); i-- > 0;)
                around[cell] |= 1U << neighbours[i];
        }
    }
    uint32_t totals = 0;
    uint32_t mines = 0;
    do {
        bool fits = true;
        for (uint32_t rest = heeded & ~hidden; rest && fits; rest &= rest - 1) {
            const int cell = __builtin_ctz(rest);
            fits = __builtin_popcount(mines & around[cell]) == position->symbols[cell] - '0';
        }
        totals |= (uint32_t)fits << __builtin_popcount(mines);
        mines = (mines - hidden) & hidden; /* The next subset of the hidden cells. */
    } while (mines != 0);
    return totals;
}

/* Returns how many cells were blamed. */
static uint32_t assert_diagnosed(const ms_position *position) {
    ms_diagnosis diagnosis;
    assert_int_equal(ms_solver_diagnose(position, &diagnosis), MS_OK);
    const uint32_t totals = fitting_totals(position, (1U << ms_grid_cells(position->grid)) - 1);
    assert_int_equal(diagnosis.has_range, totals != 0);
    if (totals != 0) {
        assert_int_equal(diagnosis.min_mines, __builtin_ctz(totals));
        assert_int_equal(diagnosis.max_mines, 31 - __builtin_clz(totals));
        assert_int_equal(diagnosis.cell_count, 0);
        return 0;
    }
    uint32_t blamed = 0;
    for (uint32_t i = 0; i < diagnosis.cell_count; i++)
        blamed |= 1U << diagnosis.cells[i];
    assert_int_equal(fitting_totals(position, blamed), 0);
    for (uint32_t i = 0; i < diagnosis.cell_count; i++)
        assert_true(fitting_totals(position, blamed ^ 1U << diagnosis.cells[i]) != 0);
    return diagnosis.cell_count;
}

static void small_diagnoses_are_true_and_blame_no_spare_number(void **state) {
    (void)state;
    unsigned by_count[MAX_CELLS + 1] = {0};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        ms_rng rng = ms_rng_from_seed(seed);
        const ms_grid grid = {1 + ms_rng_below(&rng, 5), 1 + ms_rng_below(&rng, 4)};
        const uint32_t cells = ms_grid_cells(grid);
        uint8_t layout[MAX_CELLS];
        ms_position position = scattered_position(grid, cells / 3, 60, &rng, layout);
        char *spoilt = &symbols_of(&position)[ms_rng_below(&rng, cells)];
        *spoilt = (char)('0' + ms_rng_below(&rng, 4));
        by_count[assert_diagnosed(&position)]++;
        free_position(&position);
    }
    for (unsigned count = 0; count <= 4; count++)
        assert_true(by_count[count] > 10);
}

static ms_diagnosis diagnose_and_free(ms_position *position) {
    ms_diagnosis diagnosis;
    assert_int_equal(ms_solver_diagnose(position, &diagnosis), MS_OK);
    free_position(position);
    return diagnosis;
}

static const ms_grid largest = {MS_MAX_SIDE, MS_MAX_SIDE};

static void one_wrong_number_is_found_among_a_million_cells(void **state) {
    (void)state;
    static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
    ms_rng rng = ms_rng_from_seed(1);
    ms_position position = scattered_position(largest, 150000, 90, &rng, layout);
    char *symbols = symbols_of(&position);
    uint32_t wrong = ms_grid_index(largest, (ms_point){700, 500});
    while (symbols[wrong] != '2')
        wrong++;
    symbols[wrong] = '1';

    const ms_diagnosis diagnosis = diagnose_and_free(&position);
    bool blamed = false;
    for (uint32_t i = 0; i < diagnosis.cell_count; i++)
        blamed |= diagnosis.cells[i] == wrong;
    assert_true(blamed);
}

/* In "0*1*1*1 ... *0" every number is needed to show that the ends disagree. */
static ms_diagnosis diagnose_chain(uint32_t numbers) {
    ms_position position = hidden_position((ms_grid){2 * numbers - 1, 1}, 0);
    for (size_t i = 0; i < numbers; i++)
        symbols_of(&position)[2 * i] = i == 0 || i + 1 == numbers ? '0' : '1';
    symbols_of(&position)[0] = numbers % 2 ? '0' : '1';
    return diagnose_and_free(&position);
}

static void past_its_limits_a_diagnosis_says_nothing(void **state) {
    (void)state;
    assert_int_equal(diagnose_chain(MS_MAX_BLAMED).cell_count, MS_MAX_BLAMED);
    const ms_diagnosis too_long = diagnose_chain(MS_MAX_BLAMED + 1);
    assert_false(too_long.cell_count > 0 || too_long.has_range);

    ms_position lattice = hidden_position(largest, 0);
    for (ms_point at = {1, 1}; at.y < largest.height; at.y += 2)
        for (at.x = 1; at.x < largest.width; at.x += 2)
            symbols_of(&lattice)[ms_grid_index(largest, at)] = '2';
    const ms_diagnosis too_hard = diagnose_and_free(&lattice);
    assert_false(too_hard.cell_count > 0 || too_hard.has_range);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_diagnoses_are_true_and_blame_no_spare_number),
        cmocka_unit_test(one_wrong_number_is_found_among_a_million_cells),
        cmocka_unit_test(past_its_limits_a_diagnosis_says_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
