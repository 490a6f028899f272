/* Positions for the solver's tests, and an oracle that lists every layout. */
#ifndef TESTS_SOLVER_SUPPORT_H
#define TESTS_SOLVER_SUPPORT_H

#include "minesweeper/solver.h"

enum {
    ORACLE_MAX_CELLS = 64,
};

/* Rows are separated by '/'. The caller frees the symbols with free_position. */
ms_position parse_position(const char *rows, uint32_t mines);

/* A board that is all hidden. */
ms_position hidden_position(ms_grid grid, uint32_t mines);
char *symbols_of(const ms_position *position);
void free_position(ms_position *position);

/* What a safe cell shows. */
char count_at(ms_grid grid, const uint8_t *layout, uint32_t cell);

/* A random layout with `mines`, of which each safe cell is shown with this chance in 100. */
ms_position scattered_position(ms_grid grid, uint32_t mines, unsigned percent_shown, ms_rng *rng,
                               uint8_t *layout);

typedef struct {
    uint64_t layouts;
    uint64_t with_mine[ORACLE_MAX_CELLS];
} oracle_counts;

oracle_counts count_by_brute_force(const ms_position *position);

/* Checks what holds for any analysis of a position that `layout` fits, exact or not. */
void assert_sound(const ms_position *position, const uint8_t *layout, const ms_analysis *analysis);

#endif
