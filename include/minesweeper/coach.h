/* Says why a cell is safe, and judges the moves of a game. Both go by what the player could see.
 * See docs/coach.md. */
#ifndef MINESWEEPER_COACH_H
#define MINESWEEPER_COACH_H

#include "minesweeper/game.h"
#include "minesweeper/solver.h"

enum {
    MS_MAX_STEPS = 128,
    MS_MAX_STEP_CELLS = 512, /* In each list of a step. */
    MS_STEP_TEXT_SIZE = 200,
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

/* Its cells follow from its numbers, given the earlier steps and the flags that are proven right.
 */
typedef struct {
    ms_rule rule;
    ms_cells numbers;
    ms_cells mine_cells;
    ms_cells safe_cells;
    char text[MS_STEP_TEXT_SIZE]; /* One sentence in ASCII, with no quotation mark. */
} ms_step;

/* Which limit kept a safe cell from being explained. */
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
    uint32_t cell;       /* The last step proves it safe. */
    uint32_t step_count; /* 0 where no cell is proven safe, or where there is a `limit`. */
    ms_step steps[];
} ms_explanation;

/* Explains the easiest of the cells that `analysis` proves safe. Of equals, it takes the nearest to
 * `last_move`, which may be MS_NO_CELL. The caller frees the result. NULL for lack of memory. */
ms_explanation *ms_coach_explain(const ms_position *position, const ms_analysis *analysis,
                                 uint32_t last_move);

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
    ms_choice best; /* What a hint would have chosen. Not set for a safe move. */
} ms_judgement;

/* Goes through a game move by move. Only reading a move needs the game, so the judging, which can
 * take long, holds no lock on it and cannot see its mines:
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
    char *symbols; /* The board after the first `drawn` moves. */
    uint32_t drawn;
    uint32_t opened;      /* How many cells those moves opened. */
    ms_analysis analysis; /* The latest that was needed, which may be of an earlier board. */
} ms_reviewer;

/* Starts after version `since`. Fails with MS_NO_MEMORY. The caller closes it in either case. */
ms_result ms_reviewer_open(ms_reviewer *reviewer, const ms_game *game, uint32_t since);
void ms_reviewer_close(ms_reviewer *reviewer);

/* Reads the next move, of which there must be one. Returns whether it is a reveal or a chord. */
bool ms_reviewer_read(ms_reviewer *reviewer, const ms_game *game);

/* Judges that reveal or chord. Fails with MS_NO_MEMORY. */
ms_result ms_reviewer_judge(ms_reviewer *reviewer, ms_judgement *judgement);

#endif
