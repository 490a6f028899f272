/* The worth of a guess: the chance to survive it, less the cost of the position that it leaves.
 * That position is analysed in full for each number that the cell could show.
 *
 * A position's cost is its outlook (outlook.h). Where much is at stake, play goes on from there
 * with the cell that the outlook names, be it safe or a guess. So the lines that are both likely
 * and doubtful are followed furthest:
 *
 *     guess --+-- a mine                worth nothing
 *             +-- 1, five safe cells    little is at stake, so the line ends
 *             +-- 2, one safe cell -----+-- 2, three safe cells
 *             |                         +-- 3, no safe cell ----- another guess ...
 *             +-- 3, no safe cell       too unlikely, so the line ends
 */
#ifndef SOLVER_GUESS_WORTH_H
#define SOLVER_GUESS_WORTH_H

#include "solver/guess/dilemma.h"

/* Follows no line for more than `reveals` cells, of which `spot` is the first. Gives -INFINITY
 * for a cell that can show only one number, as soon as the worth cannot be above `to_beat`, and
 * where the budget ends. */
double ms_worth_of(ms_dilemma *dilemma, uint32_t spot, unsigned reveals, double to_beat);

#endif
