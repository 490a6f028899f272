/* Perfect play over a list of equally likely layouts.
 *
 * Revealing a cell splits the layouts by the number that it shows, and loses those in which it is a
 * mine. A set of one layout is won. The search finds the cell that wins the most layouts. */
#ifndef SOLVER_SEARCH_H
#define SOLVER_SEARCH_H

#include "budget.h"

enum {
    MS_SEARCH_MAX_CELLS = 64,
    MS_SEARCH_GAVE_UP = -1,
};

/* Each set of cells here is a bit a cell. */
typedef struct {
    unsigned cell_count;
    uint64_t neighbours[MS_SEARCH_MAX_CELLS];
    uint64_t marked;
    const uint64_t *layouts;
    uint32_t layout_count; /* 2 to UINT16_MAX. No cell is safe in all of them. */
} ms_puzzle;

/* The best cell: of equals, an unmarked one, and then the safest. Or MS_SEARCH_GAVE_UP. */
int ms_search_best_cell(const ms_puzzle *puzzle, ms_arena *arena);

#endif
