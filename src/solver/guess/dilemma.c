/* Runs trials: copies the field, lets a tactic suppose things in the copy, and counts the
 * result. */
#include "solver/guess/dilemma.h"

#include <math.h>

#include "solver/count/risk.h"

enum {
    SPOTS_COPIED_A_STEP = 8,
    STEPS_TO_SCAN_A_SPOT = 2,
    STEPS_A_SETTLED_CELL = 10,
};

/* Settles the proven mines, and with `safe_too` the cells that are proven safe. */
static void settle_proven(ms_field *field, const ms_odds *odds, bool safe_too) {
    const bool interior_too = odds->interior > 0 && ms_risk_is_proof(odds->interior_risk);
    for (uint32_t spot = 0; spot < field->spots;
         spot = interior_too ? spot + 1 : ms_field_next_linked(field, spot + 1)) {
        if (field->kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const float risk = ms_odds_risk(odds, field, spot);
        if (risk == 1 || (risk == 0 && safe_too))
            ms_field_suppose(field, spot, risk == 1 ? MS_SPOT_MINE : MS_SPOT_SAFE);
    }
}

bool ms_dilemma_init(ms_dilemma *dilemma, ms_workspace *work, ms_field *field, const ms_odds *odds,
                     const char *symbols) {
    *dilemma = (ms_dilemma){.work = work, .field = field, .odds = odds, .symbols = symbols};
    dilemma->frontier = (uint32_t)field->unknown - odds->interior;
    settle_proven(field, odds, false);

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
    const uint64_t steps = (uint64_t)dilemma->frontier * MS_OWN_STEPS_A_CELL +
                           (uint64_t)dilemma->field->spots * STEPS_TO_SCAN_A_SPOT;
    if (!ms_budget_spend(budget, steps) ||
        !ms_odds_find(dilemma->work, &dilemma->trial, &dilemma->trial_odds))
        return 0;
    if (dilemma->trial_odds.exact)
        return exp(dilemma->trial_odds.log_layouts - dilemma->odds->log_layouts);
    budget->steps_left = -1;
    return 0;
}

void ms_dilemma_settle_trial(ms_dilemma *dilemma) {
    ms_odds *odds = &dilemma->trial_odds;
    settle_proven(&dilemma->trial, odds, true);
    if (ms_risk_is_proof(odds->interior_risk)) {
        ms_budget_spend(&dilemma->work->budget, (uint64_t)odds->interior * STEPS_A_SETTLED_CELL);
        odds->interior = 0;
    }
}
