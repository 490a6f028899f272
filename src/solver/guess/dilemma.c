/* Runs trials: copies the field, lets a tactic suppose things in the copy, and counts the
 * result. */
#include "solver/guess/dilemma.h"

#include <math.h>

enum {
    SPOTS_COPIED_A_STEP = 8,
    STEPS_TO_SCAN_A_SPOT = 2,
};

bool ms_dilemma_init(ms_dilemma *dilemma, ms_workspace *work, ms_field *field, const ms_odds *odds,
                     const char *symbols) {
    *dilemma = (ms_dilemma){.work = work, .field = field, .odds = odds, .symbols = symbols};
    for (uint32_t spot = 0; spot < field->spots; spot++)
        if (field->kinds[spot] == MS_SPOT_UNKNOWN && ms_dilemma_risk(dilemma, spot) == 1)
            ms_field_suppose(field, spot, MS_SPOT_MINE);

    dilemma->trial_odds.frontier_risks = ms_arena_take(&work->arena, field->spots, sizeof(float));
    return dilemma->trial_odds.frontier_risks &&
           ms_field_init_copy(&dilemma->trial, field, &work->arena);
}

bool ms_dilemma_start_trial(ms_dilemma *dilemma) {
    if (!ms_budget_spend(&dilemma->work->budget, dilemma->field->spots / SPOTS_COPIED_A_STEP))
        return false;
    ms_field_restore(&dilemma->trial, dilemma->field);
    return true;
}

double ms_dilemma_weigh_trial(ms_dilemma *dilemma) {
    ms_budget *budget = &dilemma->work->budget;
    const uint64_t frontier = (uint64_t)dilemma->field->unknown - dilemma->odds->interior;
    const uint64_t steps =
        frontier * MS_OWN_STEPS_A_CELL + (uint64_t)dilemma->field->spots * STEPS_TO_SCAN_A_SPOT;
    if (!ms_budget_spend(budget, steps) ||
        !ms_odds_find(dilemma->work, &dilemma->trial, &dilemma->trial_odds))
        return 0;
    if (dilemma->trial_odds.exact)
        return exp(dilemma->trial_odds.log_layouts - dilemma->odds->log_layouts);
    budget->steps_left = -1;
    return 0;
}
