/* Chooses the first cell to reveal. A corner is the likeliest cell to be a 0. Where the first cell
 * is sure to be a 0, one a little way in does better: its opening is larger, and still likely to
 * reach the edges. */
#include "minesweeper/solver.h"

enum {
    INSET = 3,
    SMALL_BOARD_INSET = 2,
    SMALL_SIDE = 16, /* A board is small if both sides are at most this. */
};

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static ms_point best_start(const ms_settings *settings) {
    const ms_grid grid = settings->grid;
    const bool small = grid.width <= SMALL_SIDE && grid.height <= SMALL_SIDE;
    const uint32_t inset = small ? SMALL_BOARD_INSET : INSET;
    const ms_point inside = {at_most(inset, (grid.width - 1) / 2),
                             at_most(inset, (grid.height - 1) / 2)};
    uint32_t neighbours[MS_MAX_NEIGHBOURS];
    const uint32_t spared = 1 + ms_grid_neighbours(grid, ms_grid_index(grid, inside), neighbours);
    const bool opens = settings->first_click == MS_FIRST_CLICK_OPENING &&
                       settings->mines + spared <= ms_grid_cells(grid);
    return opens ? inside : (ms_point){0, 0};
}

ms_choice ms_solver_first_choice(const ms_settings *settings, const char *symbols) {
    const ms_grid grid = settings->grid;
    const ms_point at = best_start(settings);
    const bool protected = settings->first_click != MS_FIRST_CLICK_ANY;
    const double risk = protected ? 0 : (double)settings->mines / ms_grid_cells(grid);

    /* Its mirror images are just as good. */
    const ms_point far = {grid.width - 1 - at.x, grid.height - 1 - at.y};
    const ms_point equals[] = {at, {far.x, at.y}, {at.x, far.y}, far};
    for (unsigned i = 0; i < sizeof equals / sizeof *equals; i++) {
        const uint32_t cell = ms_grid_index(grid, equals[i]);
        if (symbols[cell] == MS_SYMBOL_HIDDEN)
            return (ms_choice){cell, risk, .reason = MS_REASON_FIRST_CLICK};
    }
    return (ms_choice){ms_grid_index(grid, at), risk, true, .reason = MS_REASON_FIRST_CLICK};
}
