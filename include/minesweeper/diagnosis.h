/* Why no layout fits a position. See docs/solver.md. */
#ifndef MINESWEEPER_DIAGNOSIS_H
#define MINESWEEPER_DIAGNOSIS_H

#include "minesweeper/solver.h"

enum {
    MS_MAX_BLAMED = 100
};

/* It has cells or a range, or past the limit on work neither. */
typedef struct {
    uint32_t cell_count;
    uint32_t cells[MS_MAX_BLAMED]; /* Numbers that cannot all hold, in reading order. */

    bool has_range;     /* The numbers can all hold, so only the total is at fault. */
    uint32_t min_mines; /* These two totals fit. Some between them may not. */
    uint32_t max_mines;
} ms_diagnosis;

/* Does not read the position's total of mines. Fails only with MS_NO_MEMORY. */
ms_result ms_solver_diagnose(const ms_position *position, ms_diagnosis *diagnosis);

#endif
