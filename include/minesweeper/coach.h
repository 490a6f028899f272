/* Says why a cell is safe or a mine, and judges the moves of a game. Both go by what the player
 * could see. See docs/coach.md. */
#ifndef MINESWEEPER_COACH_H
#define MINESWEEPER_COACH_H

#include "minesweeper/game.h"
#include "minesweeper/solver.h"

enum {
    MS_MAX_STEPS = 128,
    MS_MAX_STEP_CELLS = 512, /* In each list of a step. */
    MS_MAX_ZINI_CELLS = 10000,
    MS_STEP_TEXT_SIZE = 256,
};

typedef struct {
    const uint32_t *cells;
    uint32_t count;
} ms_cells;

/* From the easiest to the hardest. */
typedef enum {
    MS_RULE_ONE_NUMBER,
    MS_RULE_TWO_NUMBERS,
    MS_RULE_MANY_NUMBERS,
    MS_RULE_TOTAL,
} ms_rule;

/* What players call a step of two numbers that stand side by side, by the mines that those still
 * need. The longer names are for a 1-2 that starts such a row, whose 2s face a straight wall. */
typedef enum {
    MS_PATTERN_NONE,
    MS_PATTERN_1_1,
    MS_PATTERN_1_2,
    MS_PATTERN_1_2_1,
    MS_PATTERN_1_2_2_1,
    MS_PATTERN_COUNT,
} ms_named_pattern;

/* Its cells follow from its numbers, given the earlier steps and the flags that are proven right.
 */
typedef struct ms_step {
    ms_rule rule;
    ms_named_pattern pattern;
    ms_cells numbers;
    ms_cells mine_cells;
    ms_cells safe_cells;
    uint32_t mines_left; /* For MS_RULE_TOTAL: the total, less the mines that are known by then. */

    /* A step of many numbers that has a `contradiction` proves one cell. Suppose that the cell is
     * the opposite: the consequences then follow, each from one number or two, and after them the
     * numbers of `contradiction` cannot hold. That has only its numbers and its text. */
    uint32_t consequence_count;
    const struct ms_step *consequences;
    const struct ms_step *contradiction;

    char text[MS_STEP_TEXT_SIZE]; /* One sentence in ASCII, with no quotation mark. */
} ms_step;

/* Which limit kept a proven cell from being explained. */
typedef enum {
    MS_LIMIT_NONE,
    MS_LIMIT_WORK,
    MS_LIMIT_STEPS,
    MS_LIMIT_NUMBERS,
} ms_limit;

typedef struct {
    size_t bytes; /* It is one block of the heap, with all its lists. */
    ms_cells wrong_flags;
    ms_limit limit;
    uint32_t cell;       /* The last step proves it. */
    bool mine;           /* Whether it is a mine, or else safe. */
    uint32_t step_count; /* 0 where there is nothing to prove, or where there is a `limit`. */
    ms_step steps[];
} ms_explanation;

/* Explains the easiest of the cells that `analysis` proves safe. Of equals, it takes the nearest to
 * `near`, which may be MS_NO_CELL. The caller frees the result. NULL for lack of memory. */
ms_explanation *ms_coach_explain(const ms_position *position, const ms_analysis *analysis,
                                 uint32_t near);

/* The same for one cell, which `analysis` may prove safe, a mine or neither. A flag on that cell
 * counts for nothing. */
ms_explanation *ms_coach_explain_cell(const ms_position *position, const ms_analysis *analysis,
                                      uint32_t cell);

typedef enum {
    MS_MOVE_SAFE,
    MS_MOVE_FORCED_GUESS,
    MS_MOVE_NEEDLESS_GUESS,
    MS_MOVE_KNOWN_MINE,
    MS_MOVE_VERDICT_COUNT,
} ms_move_verdict;

typedef struct {
    uint32_t version;
    ms_move move;
    ms_move_verdict verdict;
    bool exact;
    double mine_probability;
    ms_choice best;        /* What a hint would have chosen. Not set for a safe move. */
    uint32_t seen_version; /* The last that the player could have seen. */
    int64_t think_ms;      /* Since the move before it. */
} ms_judgement;

/* Goes through a game move by move. Only reading a move needs the game, so the judging, which can
 * take long, holds no lock on it and cannot see its mines. A move is judged by the board that its
 * player saw, given that the cells which have been clicked since then are safe.
 *
 *     while (reviewer.version < ms_game_version(game))
 *         if (ms_reviewer_read(&reviewer, game))
 *             result = ms_reviewer_judge(&reviewer, &judgement);
 */
typedef struct {
    uint32_t version; /* Of the move that was read last. */
    uint64_t steps;   /* The work so far, in the solver's steps. */

    ms_settings settings;
    ms_move move;
    int64_t think_ms;
    bool is_first_click;
    bool is_given_start; /* It came with the game's creation or a recording, and was no mine. */

    char *symbols; /* The board at `seen_version`, with the marks and the clicks since. */
    uint32_t seen_version;
    uint32_t opened;      /* How many cells were open then. */
    ms_analysis analysis; /* The latest that was needed, which may be of an earlier board. */
} ms_reviewer;

/* Starts after version `since`. Fails with MS_NO_MEMORY. The caller closes it in either case. */
ms_result ms_reviewer_open(ms_reviewer *reviewer, const ms_game *game, uint32_t since);
void ms_reviewer_close(ms_reviewer *reviewer);

/* Reads the next move, of which there must be one. Returns whether it is a reveal or a chord. */
bool ms_reviewer_read(ms_reviewer *reviewer, const ms_game *game);

/* Judges that reveal or chord. Fails with MS_NO_MEMORY. */
ms_result ms_reviewer_judge(ms_reviewer *reviewer, ms_judgement *judgement);

/* About how few clicks clear this layout, of up to MS_MAX_ZINI_CELLS cells, with flags and chords.
 * Fails with MS_NO_MEMORY. */
ms_result ms_coach_zini(ms_grid grid, const uint8_t *layout, uint32_t *zini);

#endif
