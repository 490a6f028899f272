/* A puzzle is a position from a real game, with one task: to name a cell that is proven safe. See
 * docs/puzzles.md. */
#ifndef MINESWEEPER_PUZZLE_H
#define MINESWEEPER_PUZZLE_H

#include "minesweeper/coach.h"

enum {
    MS_PUZZLE_MAX_SIDE = 10,
    MS_PUZZLE_MAX_CELLS = MS_PUZZLE_MAX_SIDE * MS_PUZZLE_MAX_SIDE,
};

typedef struct {
    ms_rule rule;             /* It proves a cell safe, and no easier rule does. */
    ms_named_pattern pattern; /* MS_PATTERN_NONE takes any. The others need MS_RULE_TWO_NUMBERS. */
    bool flags; /* The mines that one number proves are flagged, unless that is the rule. */
} ms_puzzle_kind;

typedef struct {
    ms_grid grid;
    uint32_t mines;
    char symbols[MS_PUZZLE_MAX_CELLS];
    uint8_t verdicts[MS_PUZZLE_MAX_CELLS]; /* An ms_verdict a cell. */
    ms_named_pattern pattern;              /* That the explanation uses, if any. */
    double
        chance; /* That a blind pick is safe: one of a hidden cell with no flag, beside a number. */
    ms_explanation *explanation;
} ms_puzzle;

/* A seed gives the same position with flags and without. On MS_OK the caller frees
 * `puzzle->explanation`. Fails with MS_NO_MEMORY. */
ms_result ms_puzzle_make(ms_puzzle_kind kind, uint64_t seed, ms_puzzle *puzzle);

#endif
