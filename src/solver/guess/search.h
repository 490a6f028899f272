/* Perfect play over a list of equally likely layouts.
 *
 * Revealing a cell splits the layouts by the number that it shows, and loses those in which it is a
 * mine. A set of one layout is won. The search finds the cell that wins the most layouts. */
#ifndef SOLVER_GUESS_SEARCH_H
#define SOLVER_GUESS_SEARCH_H

#include "solver/budget.h"

enum {
    MS_SEARCH_MAX_CELLS = 64,
    MS_SEARCH_GAVE_UP = -1,
};

/* Each uint64_t here is a set of cells, with one bit for each cell. */
typedef struct {
    unsigned cell_count;
    uint64_t neighbours[MS_SEARCH_MAX_CELLS];
    uint64_t marked;
    const uint64_t *layouts;
    uint32_t layout_count; /* 2 to UINT16_MAX. No cell is safe in all of them. */
} ms_search_task;

/* Returns the cell that wins the most layouts, or MS_SEARCH_GAVE_UP where the budget runs out. Of
 * equal cells it prefers an unmarked one, and then the safest. Writes how many that cell wins to
 * `best_wins`. */
int ms_search_best_cell(const ms_search_task *task, ms_arena *arena, int32_t *best_wins);

#endif
