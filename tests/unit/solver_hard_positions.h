/* Large positions that strain the solver in different ways, for its tests and its benchmark. Each
 * is drawn from a real layout, so that the proofs can be checked. */
#ifndef TESTS_SOLVER_HARD_POSITIONS_H
#define TESTS_SOLVER_HARD_POSITIONS_H

#include <string.h>

#include "minesweeper/solver.h"

typedef struct {
    const char *name;
    ms_grid grid;
    unsigned mine_percent;
    bool exact; /* Whether the analysis is expected to be. */
    /* Repeated over the board, with '/' between rows. 'n' shows its number, 'X' is a mine and '-'
     * is hidden and safe. The rest get mines at random: '*' is hidden, and a digit d is shown with
     * a chance of d in 10 if it is safe. */
    const char *tile;
} hard_position;

static const hard_position hard_positions[] = {
    {"blank", {1000, 1000}, 20, true, "*"},
    {"islands", {1000, 1000}, 20, true, "***/*n*/***"},
    {"linked_pairs", {1000, 1000}, 20, true, "*****/*n*n*/*****"},
    {"fifty_fifties", {999, 999}, 0, true, "Xnn/-nn/XXX/XXX"},
    {"sparse_scatter", {1000, 1000}, 20, true, "****/*1**/**1*/1***"},
    {"scatter", {1000, 1000}, 20, true, "1"},
    {"dense_scatter", {1000, 1000}, 30, false, "4"},
    {"long_row", {1000, 3}, 50, true, "*/n/*"},
    {"rows", {1000, 1000}, 50, true, "*/n/*"},
    {"lattice", {1000, 1000}, 50, false, "**/*n"},
    {"chessboard", {1000, 1000}, 50, true, "*n/n*"},
    {"ribbons", {1000, 1000}, 50, false, "**/*n/**/*n/**/*n/**/*n/**"},
    {"lattice_blocks",
     {1000, 1000},
     50,
     false,
     "***********/*n*n*n*n*n*/***********/*n*n*n*n*n*/***********/*n*n*n*n*n*/"
     "***********/*n*n*n*n*n*/***********/*n*n*n*n*n*/***********"},
    {"expert_lattice", {30, 16}, 40, false, "**/*n"},
};

/* Fills `layout` and `symbols`, which have a byte for each cell. */
static inline ms_position draw_hard_position(const hard_position *recipe, uint8_t *layout,
                                             char *symbols) {
    ms_position position = {recipe->grid, 0, symbols};
    ms_rng rng = ms_rng_from_seed(1);
    const char *row = recipe->tile;
    const char *next = row;
    for (uint32_t cell = 0, x = 0; cell < ms_grid_cells(recipe->grid); cell++) {
        const char plan = *next++;
        const bool by_chance = plan != 'n' && plan != 'X' && plan != '-';
        layout[cell] = by_chance ? ms_rng_below(&rng, 100) < recipe->mine_percent : plan == 'X';
        position.mines += layout[cell];
        const bool drawn = by_chance && (int)ms_rng_below(&rng, 10) < plan - '0';
        symbols[cell] = plan == 'n' || (drawn && !layout[cell]) ? '0' : MS_SYMBOL_HIDDEN;

        if (++x == recipe->grid.width) {
            x = 0;
            row = strchr(row, '/') ? strchr(row, '/') + 1 : recipe->tile;
        }
        if (x == 0 || *next == '/' || *next == '\0')
            next = row;
    }
    for (uint32_t cell = 0; cell < ms_grid_cells(recipe->grid); cell++) {
        uint32_t neighbours[MS_MAX_NEIGHBOURS];
        if (symbols[cell] != MS_SYMBOL_HIDDEN)
            for (unsigned i = ms_grid_neighbours(recipe->grid, cell, neighbours); i-- > 0;)
                symbols[cell] = (char)(symbols[cell] + layout[neighbours[i]]);
    }
    return position;
}

#endif
