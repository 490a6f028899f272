/* Which cells are proven by some of a position's numbers alone. The solver answers for all of them
 * at once; a prover is asked again and again, to find out which of them a proof needs:
 *
 *     ms_prover_set_mine(prover, cell, true);
 *     if (ms_prover_consider(prover, numbers, count, false) == MS_PROVER_DONE)
 *         verdict = ms_prover_verdict(prover, other_cell);
 *
 * It counts as the solver does, in time that depends on the chosen numbers and not on the board. */
#ifndef MINESWEEPER_PROVER_H
#define MINESWEEPER_PROVER_H

#include <stddef.h>

#include "minesweeper/solver.h"

enum {
    MS_PROVER_MAX_NUMBERS = 512,
};

typedef struct ms_prover ms_prover;

typedef enum {
    MS_PROVER_DONE,
    MS_PROVER_TOO_HARD, /* Its steps or its bytes ran out, or no layout fits. */
    MS_PROVER_NO_MEMORY,
} ms_prover_outcome;

/* It starts with no mine known. `steps` is for all that it will be asked, and `bytes` must allow 13
 * for each cell. It keeps using the position's symbols. Returns NULL for lack of memory. */
ms_prover *ms_prover_new(const ms_position *position, int64_t steps, size_t bytes);

/* Takes NULL too. */
void ms_prover_free(ms_prover *prover);

/* Says that a hidden cell is known to be a mine, or takes that back. */
void ms_prover_set_mine(ms_prover *prover, uint32_t cell, bool known);

/* Works out what follows from the known mines and these revealed cells, and from the total of mines
 * too if `with_total`. */
ms_prover_outcome ms_prover_consider(ms_prover *prover, const uint32_t *numbers, uint32_t count,
                                     bool with_total);

/* What that proved of a hidden cell that is not a known mine. */
ms_verdict ms_prover_verdict(const ms_prover *prover, uint32_t cell);

#endif
