/* Puzzles, held to a checker that shares no code with the solver, the coach or the generator. */
#include <stdlib.h>
#include <string.h>

#include "explanation_checker.h"
#include "minesweeper/puzzle.h"
#include "unit.h"

enum {
    MOST_OF_A_KIND = 500,
};

static const ms_puzzle_kind kinds[] = {
    {MS_RULE_ONE_NUMBER, MS_PATTERN_NONE, true},   {MS_RULE_TWO_NUMBERS, MS_PATTERN_NONE, true},
    {MS_RULE_TWO_NUMBERS, MS_PATTERN_1_1, true},   {MS_RULE_TWO_NUMBERS, MS_PATTERN_1_2, true},
    {MS_RULE_TWO_NUMBERS, MS_PATTERN_1_2_1, true}, {MS_RULE_TWO_NUMBERS, MS_PATTERN_1_2_2_1, true},
    {MS_RULE_MANY_NUMBERS, MS_PATTERN_NONE, true}, {MS_RULE_TOTAL, MS_PATTERN_NONE, true},
};
#define KINDS_END (kinds + sizeof kinds / sizeof *kinds)

static ms_puzzle make(ms_puzzle_kind kind, uint64_t seed) {
    ms_puzzle puzzle;
    assert_int_equal(ms_puzzle_make(kind, seed, &puzzle), MS_OK);
    return puzzle;
}

static bool is_number(const ms_puzzle *puzzle, uint32_t cell) {
    return puzzle->symbols[cell] >= '0' && puzzle->symbols[cell] <= '8';
}

/* Whether a number beside this cell has only as many hidden neighbours as it has mines. */
static bool is_plain_mine(const ms_puzzle *puzzle, uint32_t cell) {
    uint32_t numbers[MS_MAX_NEIGHBOURS];
    uint32_t around[MS_MAX_NEIGHBOURS];
    for (unsigned n = ms_grid_neighbours(puzzle->grid, cell, numbers); n-- > 0;) {
        int hidden = 0;
        for (unsigned i = ms_grid_neighbours(puzzle->grid, numbers[n], around); i-- > 0;)
            hidden += !is_number(puzzle, around[i]);
        if (puzzle->symbols[numbers[n]] == '0' + hidden)
            return true;
    }
    return false;
}

static bool is_on_frontier(const ms_puzzle *puzzle, uint32_t cell) {
    uint32_t around[MS_MAX_NEIGHBOURS];
    bool touches = false;
    for (unsigned i = ms_grid_neighbours(puzzle->grid, cell, around); i-- > 0;)
        touches |= is_number(puzzle, around[i]);
    return touches && puzzle->symbols[cell] == MS_SYMBOL_HIDDEN;
}

static void check_puzzle(const ms_puzzle *puzzle, ms_puzzle_kind kind) {
    const uint32_t cells = ms_grid_cells(puzzle->grid);
    const ms_position position = {puzzle->grid, puzzle->mines, puzzle->symbols};
    assert_true(puzzle->grid.width <= 10 && puzzle->grid.height <= 10);
    uint8_t verdicts[CHECKER_MAX_CELLS];
    verdicts_by_brute_force(&position, verdicts);
    assert_memory_equal(puzzle->verdicts, verdicts, cells);
    assert_int_equal(check_explanation(&position, verdicts, puzzle->explanation), kind.rule);

    bool uses_pattern = puzzle->pattern == MS_PATTERN_NONE;
    for (uint32_t i = 0; i < puzzle->explanation->step_count; i++)
        uses_pattern |= puzzle->explanation->steps[i].pattern == puzzle->pattern;
    assert_true(uses_pattern);
    assert_true(kind.pattern == MS_PATTERN_NONE || kind.pattern == puzzle->pattern);

    const bool flags = kind.flags && kind.rule != MS_RULE_ONE_NUMBER;
    uint32_t frontier = 0;
    uint32_t safe = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        assert_int_equal(puzzle->symbols[cell] == MS_SYMBOL_FLAG,
                         flags && !is_number(puzzle, cell) && is_plain_mine(puzzle, cell));
        assert_true(verdicts[cell] != MS_VERDICT_SAFE || is_on_frontier(puzzle, cell));
        frontier += is_on_frontier(puzzle, cell);
        safe += verdicts[cell] == MS_VERDICT_SAFE;
    }
    assert_true(safe > 0 && 3 * safe <= frontier);
    assert_int_equal((uint32_t)(puzzle->chance * frontier + 0.5), safe);
}

/* What a player could learn by heart about the puzzles of one kind, in place of its reasoning. */
typedef struct {
    unsigned count;
    unsigned safe_at[MS_PUZZLE_MAX_SIDE][MS_PUZZLE_MAX_SIDE];
    unsigned in_quarter[2][2];
    unsigned facing[3][3]; /* The way from the last step's number to the cell. */
    unsigned with_digit[MS_MAX_NEIGHBOURS + 1]; /* Of that number. */
} variety;

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

static void add_to(variety *seen, const ms_puzzle *puzzle) {
    const ms_grid grid = puzzle->grid;
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++)
        seen->safe_at[cell / grid.width][cell % grid.width] +=
            puzzle->verdicts[cell] == MS_VERDICT_SAFE;
    const ms_point at = ms_grid_point(grid, puzzle->explanation->cell);
    seen->in_quarter[2 * at.y >= grid.height][2 * at.x >= grid.width]++;

    const ms_cells numbers =
        puzzle->explanation->steps[puzzle->explanation->step_count - 1].numbers;
    const uint32_t number = numbers.cells[numbers.count - 1];
    const ms_point from = ms_grid_point(grid, number);
    seen->facing[1 + sign_of((int)at.y - (int)from.y)][1 + sign_of((int)at.x - (int)from.x)]++;
    seen->with_digit[puzzle->symbols[number] - '0']++;
    seen->count++;
}

static void check_variety(const variety *seen) {
    for (unsigned y = 0; y < MS_PUZZLE_MAX_SIDE; y++)
        for (unsigned x = 0; x < MS_PUZZLE_MAX_SIDE; x++)
            assert_in_range(seen->safe_at[y][x], 0, seen->count * 15 / 100);
    for (unsigned i = 0; i < 4; i++) {
        assert_in_range(seen->in_quarter[i / 2][i % 2], seen->count / 8, seen->count * 2 / 5);
        assert_in_range(seen->facing[i / 2 * 2][i % 2 * 2], seen->count / 16, seen->count * 2 / 5);
    }
    for (unsigned digit = 1; digit <= 3; digit++)
        assert_in_range(seen->with_digit[digit], 1, seen->count * 9 / 10);
}

/* Every other puzzle has no flags. Variety needs the full counts. */
static void every_kind_is_what_it_says_and_varies(void **state) {
    (void)state;
    for (const ms_puzzle_kind *each = kinds; each < KINDS_END; each++) {
        variety seen = {0};
        for (uint64_t seed = 0; seed < (uses_full_counts() ? MOST_OF_A_KIND : 10); seed++) {
            const ms_puzzle_kind kind = {each->rule, each->pattern, .flags = seed % 2};
            const ms_puzzle puzzle = make(kind, seed);
            check_puzzle(&puzzle, kind);
            add_to(&seen, &puzzle);
            free(puzzle.explanation);
        }
        if (uses_full_counts())
            check_variety(&seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_what_it_says_and_varies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
