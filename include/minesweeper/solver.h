/* What can be known from a visible position, and which cell to try next. See docs/solver.md. */
#ifndef MINESWEEPER_SOLVER_H
#define MINESWEEPER_SOLVER_H

#include "minesweeper/layout.h"
#include "minesweeper/result.h"

/* What a player sees, and nothing else. */
typedef struct {
    ms_grid grid;
    uint32_t mines;      /* At most the cells. */
    const char *symbols; /* One a cell: '0' to '8', or hidden, flag or question mark. */
} ms_position;

typedef enum {
    MS_VERDICT_NONE, /* Revealed, or not proven either way. */
    MS_VERDICT_SAFE,
    MS_VERDICT_MINE,
} ms_verdict;

typedef struct {
    uint32_t cell;
    double mine_probability;
    bool marked; /* The player has put a flag or a question mark on it. */
} ms_choice;

typedef struct {
    bool exact; /* False where the position was too hard, so that some risks are estimates. */
    uint8_t *verdicts;    /* An ms_verdict a cell. */
    float *probabilities; /* One a cell; 0 at revealed cells. */
    bool has_best;
    ms_choice best;
} ms_analysis;

/* Finds the proven cells, every cell's probability of a mine, and the best cell to reveal. On MS_OK
 * the caller closes `analysis`. Fails with MS_IMPOSSIBLE_POSITION or MS_NO_MEMORY. */
ms_result ms_solver_analyse(const ms_position *position, ms_analysis *analysis);
void ms_solver_close_analysis(ms_analysis *analysis);

/* Chooses the first cell to reveal in a game with these settings. `symbols` shows the marks made so
 * far. */
ms_choice ms_solver_first_choice(const ms_settings *settings, const char *symbols);

#endif
