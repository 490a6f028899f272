/* Positions that are possible by construction, which mutated text seldom is: a line whose length is
 * the width, then a byte a cell, of which the two lowest bits say what it is.
 *
 * What is proven is true of the layout. Exact probabilities add up to each number, and to the
 * total of mines. */
#include "fuzz.h"

#include <math.h>
#include <string.h>

#include "minesweeper/solver.h"
#include "rows.h"

enum {
    MAX_CELLS = 480,
    MINE = 'X' & 3,
    SHOWN = 'o' & 3, /* '.' is a hidden safe cell, and '-' one under a wrong flag. */
    FLAGGED = '-' & 3,
};

static void check_sums(const ms_position *position, const float *probabilities) {
    double total = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        total += probabilities[cell];
        if (position->symbols[cell] < '0' || position->symbols[cell] > '8')
            continue;
        uint32_t around[MS_MAX_NEIGHBOURS];
        double sum = 0;
        for (unsigned i = ms_grid_neighbours(position->grid, cell, around); i-- > 0;)
            sum += probabilities[around[i]];
        assert(probabilities[cell] == 0 && fabs(sum - (position->symbols[cell] - '0')) < 8e-6);
    }
    assert(fabs(total - position->mines) < (double)MAX_CELLS * 1e-6);
}

static void check(const ms_position *position, const bool *mines, const ms_analysis *analysis) {
    bool any_safe = false;
    bool any_proven_safe = false;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        const float probability = analysis->probabilities[cell];
        assert(probability >= 0 && probability <= 1);
        if (analysis->verdicts[cell] == MS_VERDICT_SAFE)
            assert(!mines[cell] && probability == 0);
        if (analysis->verdicts[cell] == MS_VERDICT_MINE)
            assert(mines[cell] && probability == 1);
        any_safe |= !mines[cell] && strchr("*F", position->symbols[cell]);
        any_proven_safe |= analysis->verdicts[cell] == MS_VERDICT_SAFE;
    }
    if (analysis->exact)
        check_sums(position, analysis->probabilities);

    assert(analysis->has_best || !any_safe);
    if (analysis->has_best) {
        const uint32_t best = analysis->best.cell;
        assert(position->symbols[best] == (analysis->best.marked ? 'F' : '*'));
        assert(analysis->verdicts[best] == (any_proven_safe ? MS_VERDICT_SAFE : MS_VERDICT_NONE));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *line_end = memchr(data, '\n', size);
    const uint32_t width = line_end ? (uint32_t)(line_end - data) : 0;
    const size_t given = size - width - 1;
    if (width == 0 || given < width || given > MAX_CELLS)
        return 0;

    const uint8_t *kinds = line_end + 1;
    bool mines[MAX_CELLS] = {0};
    char symbols[MAX_CELLS] = {0};
    ms_position position = {{width, (uint32_t)given / width}, 0, symbols};
    for (uint32_t cell = 0; cell < ms_grid_cells(position.grid); cell++) {
        mines[cell] = (kinds[cell] & 3) == MINE;
        position.mines += mines[cell];
        symbols[cell] = (kinds[cell] & 3) == FLAGGED ? MS_SYMBOL_FLAG : MS_SYMBOL_HIDDEN;
    }
    for (uint32_t cell = 0; cell < ms_grid_cells(position.grid); cell++) {
        if ((kinds[cell] & 3) == SHOWN)
            symbols[cell] = (char)('0' + mines_around(position.grid, mines, cell));
    }

    ms_analysis analysis;
    const ms_result result = ms_solver_analyse(&position, &analysis);
    assert(result == MS_OK);
    check(&position, mines, &analysis);
    ms_solver_close_analysis(&analysis);
    return 0;
}
