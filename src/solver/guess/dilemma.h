/* A position in which a cell is guessed, and a way to ask "what if?" about it. */
#ifndef SOLVER_GUESS_DILEMMA_H
#define SOLVER_GUESS_DILEMMA_H

#include "solver/count/odds.h"

/* Risks or scores that differ by less than this are equal but for rounding. */
#define MS_SAME_RISK 1e-6

typedef struct {
    ms_workspace *work;
    const ms_field *field; /* Each of its unknown cells can be safe. */
    const ms_odds *odds;
    const char *symbols;
    uint32_t frontier; /* How many cells touch a number, which sets the cost of a trial. */

    ms_field trial;
    ms_odds trial_odds;
} ms_dilemma;

/* Settles the proven mines in `field`. False where the workspace has no room for the trials. */
bool ms_dilemma_init(ms_dilemma *dilemma, ms_workspace *work, ms_field *field, const ms_odds *odds,
                     const char *symbols);

/* Makes `trial` a fresh copy of the field, to suppose things in. False where the budget is spent.
 */
bool ms_dilemma_start_trial(ms_dilemma *dilemma);

/* Returns the probability of all that was supposed, and puts the risks that follow in `trial_odds`.
 * It is 0 where that is impossible. It is also 0 where the trial is too hard to count, and then the
 * budget is left spent. */
double ms_dilemma_weigh_trial(ms_dilemma *dilemma);

/* Settles every cell of a weighed trial whose risk is 0 or 1. Where that is the whole interior,
 * `trial_odds` is left with none. */
void ms_dilemma_settle_trial(ms_dilemma *dilemma);

static inline bool ms_dilemma_out_of_budget(const ms_dilemma *dilemma) {
    return dilemma->work->budget.steps_left < 0;
}

static inline bool ms_dilemma_marked(const ms_dilemma *dilemma, uint32_t spot) {
    return dilemma->symbols[ms_field_cell(dilemma->field, spot)] != MS_SYMBOL_HIDDEN;
}

/* The risk of a cell that is unknown or safe. */
static inline float ms_dilemma_risk(const ms_dilemma *dilemma, uint32_t spot) {
    const ms_field *field = dilemma->field;
    return field->kinds[spot] == MS_SPOT_SAFE ? 0 : ms_odds_risk(dilemma->odds, field, spot);
}

#endif
