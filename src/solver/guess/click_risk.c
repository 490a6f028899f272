/* Finds the chance that a reveal or a chord hits a mine, and whether waiting could lower it. */
#include "solver/guess/click_risk.h"

#include <math.h>

#include "solver/count/risk.h"
#include "solver/guess/tactics.h"

enum {
    JOINT_STEPS = 100000000,
    UNAVOIDABLE_STEPS = 10000000,
};

bool ms_click_risk_at_sight(const ms_analysis *analysis, const ms_click *click,
                            ms_click_risk *risk) {
    double any_mine = 0;
    unsigned unproven = 0;
    for (unsigned i = 0; i < click->count; i++) {
        const uint32_t cell = click->cells[i];
        if (analysis->verdicts[cell] == MS_VERDICT_MINE) {
            *risk = (ms_click_risk){.mine_probability = 1, .exact = true};
            return true;
        }
        any_mine += (1 - any_mine) * analysis->probabilities[cell];
        unproven += analysis->verdicts[cell] == MS_VERDICT_NONE;
    }
    *risk = (ms_click_risk){
        .mine_probability = unproven > 0 ? ms_risk_unproven(any_mine) : 0,
        .exact = unproven == 0 || (unproven == 1 && analysis->exact),
    };
    return unproven == 0;
}

static void count_jointly(ms_dilemma *dilemma, const ms_click *click, ms_click_risk *risk) {
    dilemma->work->budget.steps_left = JOINT_STEPS;
    bool possible = ms_dilemma_start_trial(dilemma);
    for (unsigned i = 0; possible && i < click->count; i++)
        possible = ms_field_suppose(
            &dilemma->trial, ms_field_spot_of_cell(dilemma->field, click->cells[i]), MS_SPOT_SAFE);
    const double all_safe = possible ? ms_dilemma_weigh_trial(dilemma) : 0;
    if (all_safe == 0 && ms_dilemma_out_of_budget(dilemma))
        return;
    risk->mine_probability = all_safe > 0 ? ms_risk_unproven(1 - all_safe) : 1;
    risk->exact = true;
}

void ms_click_risk_by_trial(ms_dilemma *dilemma, const ms_click *click, ms_click_risk *risk) {
    if (!risk->exact)
        count_jointly(dilemma, click, risk);

    /* A chord takes a 50/50 only if its other cells add nothing to the risk of that. */
    dilemma->work->budget.steps_left = UNAVOIDABLE_STEPS;
    for (unsigned i = 0; risk->exact && !risk->unavoidable && i < click->count; i++) {
        const uint32_t spot = ms_field_spot_of_cell(dilemma->field, click->cells[i]);
        risk->unavoidable =
            dilemma->field->kinds[spot] == MS_SPOT_UNKNOWN &&
            fabs(ms_dilemma_risk(dilemma, spot) - risk->mine_probability) < MS_SAME_RISK &&
            ms_guess_is_unavoidable(dilemma, spot);
    }
}
