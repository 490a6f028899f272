/* Checks explanations by listing layouts. It shares no code with the solver or the coach. */
#ifndef TESTS_EXPLANATION_CHECKER_H
#define TESTS_EXPLANATION_CHECKER_H

#include "minesweeper/coach.h"

enum {
    CHECKER_MAX_CELLS = 480,
    CHECKER_MAX_MINES = 127,
};

/* Writes an ms_verdict a cell: all that follows from the numbers and the total. */
void verdicts_by_brute_force(const ms_position *position, uint8_t *verdicts);

/* Fails the test unless each step is true and needed, with every one of its numbers, and no cell
 * has a lower hardest rule. So it does for a wrong name, sum, consequence or contradiction. Returns
 * that rule. `verdicts` says which flags are proven right. */
ms_rule check_explanation(const ms_position *position, const uint8_t *verdicts,
                          const ms_explanation *explanation);

/* The same for a cell that was chosen. No steps of an easier rule of one number or two may prove
 * that cell. */
ms_rule check_chosen_explanation(const ms_position *position, const uint8_t *verdicts,
                                 const ms_explanation *explanation);

/* Fails the test if steps of up to `rule`, which takes one number or two, prove any cell in fewer
 * steps, or a cell nearer to `last_move` in as many. It tries every series of steps. */
void check_easiest(const ms_position *position, const uint8_t *verdicts, uint32_t last_move,
                   ms_rule rule, const ms_explanation *explanation);

#endif
