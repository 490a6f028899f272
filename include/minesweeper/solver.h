/* What can be known from a visible position, and which cell to try next. See docs/solver.md. */
#ifndef MINESWEEPER_SOLVER_H
#define MINESWEEPER_SOLVER_H

#include "minesweeper/layout.h"
#include "minesweeper/result.h"

/* A cell that has been clicked and is taken to be safe, but whose number has not been seen. Only
 * ms_solver_analyse and ms_solver_analyse_click take it, and they treat it as revealed. */
enum {
    MS_SYMBOL_UNSEEN = '-'
};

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

/* Why a cell was chosen. docs/solver.md describes the tactics behind the guesses. */
typedef enum {
    MS_REASON_SAFE,
    MS_REASON_FIRST_CLICK,
    MS_REASON_ENDGAME,
    MS_REASON_FIFTY_FIFTY,
    MS_REASON_LOOK_AHEAD,
    MS_REASON_LOWEST_RISK,
} ms_reason;

typedef struct {
    uint32_t cell;
    double mine_probability;
    bool marked; /* The player has put a flag or a question mark on it. */
    ms_reason reason;
    double win_probability; /* With perfect play. 0 where the rest of the game was not solved. */
} ms_choice;

typedef struct {
    bool exact; /* False where the position was too hard, so that some risks are estimates. */
    uint8_t *verdicts;    /* An ms_verdict a cell. */
    float *probabilities; /* One a cell; 0 at revealed cells. */
    bool has_best;
    ms_choice best;
    uint64_t steps; /* The work that it took. A step is about one multiplication and addition. */
} ms_analysis;

/* The hidden cells that one move clicks: one for a reveal, and up to eight for a chord. */
typedef struct {
    uint32_t cells[MS_MAX_NEIGHBOURS];
    unsigned count;
} ms_click;

typedef struct {
    double mine_probability; /* That any of the cells is a mine. Exactly 0 and 1 are proofs. */
    bool exact;              /* False where that is an estimate. */
    bool unavoidable;        /* The whole risk is that of a 50/50 which no number can settle. */
} ms_click_risk;

/* Finds the proven cells, every cell's probability of a mine, and the best cell to reveal. On MS_OK
 * the caller closes `analysis`. Fails with MS_IMPOSSIBLE_POSITION or MS_NO_MEMORY. */
ms_result ms_solver_analyse(const ms_position *position, ms_analysis *analysis);
void ms_solver_close_analysis(ms_analysis *analysis);

/* As ms_solver_analyse, but `best` is simply a cell of the lowest risk, which costs nothing. */
ms_result ms_solver_analyse_plainly(const ms_position *position, ms_analysis *analysis);

/* As ms_solver_analyse, and also finds the risk of `click` in that position. */
ms_result ms_solver_analyse_click(const ms_position *position, const ms_click *click,
                                  ms_analysis *analysis, ms_click_risk *risk);

/* Chooses the first cell to reveal in a game with these settings. `symbols` shows the marks made so
 * far. */
ms_choice ms_solver_first_choice(const ms_settings *settings, const char *symbols);

#endif
