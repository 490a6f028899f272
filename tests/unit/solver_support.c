#include "solver_support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "unit.h"

ms_position hidden_position(ms_grid grid, uint32_t mines) {
    char *symbols = malloc(ms_grid_cells(grid));
    if (!symbols)
        abort();
    memset(symbols, MS_SYMBOL_HIDDEN, ms_grid_cells(grid));
    return (ms_position){grid, mines, symbols};
}

char *symbols_of(const ms_position *position) {
    return (char *)position->symbols;
}

void free_position(ms_position *position) {
    free(symbols_of(position));
}

ms_position parse_position(const char *rows, uint32_t mines) {
    const size_t width = strcspn(rows, "/");
    const size_t height = (strlen(rows) + 1) / (width + 1);
    assert_int_equal(strlen(rows) + 1, height * (width + 1));
    const ms_position position =
        hidden_position((ms_grid){(uint32_t)width, (uint32_t)height}, mines);
    for (size_t y = 0; y < height; y++)
        memcpy(symbols_of(&position) + y * width, rows + y * (width + 1), width);
    return position;
}

char count_at(ms_grid grid, const uint8_t *layout, uint32_t cell) {
    const uint32_t at_x = cell % grid.width;
    const uint32_t at_y = cell / grid.width;
    int count = -layout[cell];
    for (uint32_t y = at_y ? at_y - 1 : 0; y <= at_y + 1 && y < grid.height; y++)
        for (uint32_t x = at_x ? at_x - 1 : 0; x <= at_x + 1 && x < grid.width; x++)
            count += layout[y * grid.width + x];
    return (char)('0' + count);
}

ms_position scattered_position(ms_grid grid, uint32_t mines, unsigned percent_shown, ms_rng *rng,
                               uint8_t *layout) {
    const ms_settings settings = {.grid = grid, .mines = mines, .first_click = MS_FIRST_CLICK_ANY};
    ms_layout_lay(&settings, 0, rng, layout);
    const ms_position position = hidden_position(grid, mines);
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++)
        if (!layout[cell] && ms_rng_below(rng, 100) < percent_shown)
            symbols_of(&position)[cell] = count_at(grid, layout, cell);
    return position;
}

static bool is_revealed(char symbol) {
    return symbol >= '0' && symbol <= '8';
}

static bool fits(const ms_position *position, const uint8_t *layout) {
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++)
        if (is_revealed(position->symbols[cell]) &&
            position->symbols[cell] != count_at(position->grid, layout, cell))
            return false;
    return true;
}

oracle_counts count_by_brute_force(const ms_position *position) {
    const uint32_t cells = ms_grid_cells(position->grid);
    assert_in_range(cells, 1, ORACLE_MAX_CELLS);
    uint32_t hidden[ORACLE_MAX_CELLS];
    unsigned hidden_count = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (!is_revealed(position->symbols[cell]))
            hidden[hidden_count++] = cell;

    oracle_counts counts = {0};
    uint8_t layout[ORACLE_MAX_CELLS] = {0};
    for (uint64_t subset = 0; subset >> hidden_count == 0; subset++) {
        if ((uint32_t)__builtin_popcountll(subset) != position->mines)
            continue;
        for (unsigned i = 0; i < hidden_count; i++)
            layout[hidden[i]] = subset >> i & 1;
        if (!fits(position, layout))
            continue;
        counts.layouts++;
        for (uint32_t cell = 0; cell < cells; cell++)
            counts.with_mine[cell] += layout[cell];
    }
    return counts;
}

void assert_sound(const ms_position *position, const uint8_t *layout, const ms_analysis *analysis) {
    const uint32_t cells = ms_grid_cells(position->grid);
    double mines = 0;
    bool any_safe = false;
    for (uint32_t cell = 0; cell < cells; cell++) {
        const float probability = analysis->probabilities[cell];
        const ms_verdict verdict = analysis->verdicts[cell];
        mines += probability;
        any_safe |= verdict == MS_VERDICT_SAFE;
        if (is_revealed(position->symbols[cell]))
            assert_true(probability == 0 && verdict == MS_VERDICT_NONE);
        else if (verdict == MS_VERDICT_NONE)
            assert_true(probability > 0 && probability < 1);
        else if (verdict == MS_VERDICT_MINE)
            assert_true(probability == 1 && layout[cell]);
        else
            assert_true(probability == 0 && !layout[cell]);
    }
    if (analysis->exact)
        assert_true(fabs(mines - position->mines) <= 1e-7 * cells);
    if (!analysis->has_best)
        return;
    const ms_choice best = analysis->best;
    assert_false(is_revealed(position->symbols[best.cell]));
    assert_true(best.mine_probability == analysis->probabilities[best.cell]);
    assert_true(any_safe ? best.mine_probability == 0 : best.mine_probability < 1);
    assert_int_equal(best.marked, position->symbols[best.cell] != MS_SYMBOL_HIDDEN);
}
