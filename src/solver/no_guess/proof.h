/* A proof that a layout can be cleared, built step by step while the layout is still changing.
 *
 * A step is what a player concludes from one number, or from two that share cells:
 *
 *     a b b c      If B needs as many more mines than A as it has cells of its own,
 *     . A B .      then those (c) are mines and A's own (a) are safe.
 *
 * Either way, a step decides every cell that its reasoning depends on: a mine more or less in a
 * shared cell (b) changes both numbers alike. So mines may move freely among the undecided cells,
 * and every step made so far stays valid. That is not so for a step by counting, which may
 * rest on any number and on the total. */
#ifndef SOLVER_NO_GUESS_PROOF_H
#define SOLVER_NO_GUESS_PROOF_H

#include "minesweeper/grid.h"
#include "minesweeper/result.h"
#include "minesweeper/rng.h"

typedef struct ms_proof ms_proof;

/* The steps that ms_proof_advance may make. Each kind includes those before it. */
typedef enum {
    MS_STEPS_CASCADE, /* What opens by itself around a 0. */
    MS_STEPS_ONE_NUMBER,
    MS_STEPS_TWO_NUMBERS,
} ms_steps;

/* How many of the undecided cells are safe, and how many are mines. */
typedef struct {
    uint32_t safe;
    uint32_t mines;
} ms_undecided;

/* Returns NULL for lack of memory. */
ms_proof *ms_proof_new(ms_grid grid);
void ms_proof_free(ms_proof *proof);

/* Starts again from a reveal of cell `first`, which is a 0 in `layout`. Until the next start, only
 * ms_proof_swap may change the layout. */
void ms_proof_start(ms_proof *proof, uint8_t *layout, uint32_t first, ms_steps steps);

/* Makes steps until none is left. */
void ms_proof_advance(ms_proof *proof);

/* Makes one step by counting: it opens every cell that the solver proves safe from all the numbers
 * and the total of `mines`. There may be none. Fails only with MS_NO_MEMORY. */
ms_result ms_proof_count(ms_proof *proof, uint32_t mines);

/* Takes back the latest steps, which proved `mines` mines and opened nothing. */
void ms_proof_take_back(ms_proof *proof, uint32_t mines);

/* Exchanges what two undecided cells hold, one of them a mine. */
void ms_proof_swap(ms_proof *proof, uint32_t one, uint32_t other);

ms_undecided ms_proof_undecided(const ms_proof *proof);
bool ms_proof_is_decided(const ms_proof *proof, uint32_t cell);

/* Draws an undecided cell next to a number. Returns false where mines wall them all off. */
bool ms_proof_draw_frontier(ms_proof *proof, ms_rng *rng, uint32_t *cell);

/* Draws an undecided mine or an undecided safe cell. There must be one. */
uint32_t ms_proof_draw_undecided(ms_proof *proof, ms_rng *rng, bool mine);

/* The cells looked at since ms_proof_new: a measure of time that is the same on every machine. */
uint64_t ms_proof_work(const ms_proof *proof);

#endif
