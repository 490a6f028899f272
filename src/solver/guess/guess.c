/* Chooses a guess by trying each tactic in order, until one has an answer. */
#include "solver/guess/guess.h"

#include "solver/guess/tactics.h"
#include "solver/guess/threats.h"

/* Each tactic has steps of its own, so that the next can still run when one has used them up. */
enum {
    ENDGAME_STEPS = 40000000,
    UNAVOIDABLE_STEPS = 10000000,
    THREAT_STEPS = 10000000,
    LOOK_AHEAD_STEPS = 40000000,
};

/* Makes `spot` the best cell. False where the tactic gave none. */
static bool take(const ms_dilemma *dilemma, uint32_t spot, ms_reason reason, ms_choice *best) {
    if (spot == MS_NO_SPOT)
        return false;
    best->cell = ms_field_cell(dilemma->field, spot);
    best->mine_probability = ms_dilemma_risk(dilemma, spot);
    best->marked = ms_dilemma_marked(dilemma, spot);
    best->reason = reason;
    return true;
}

void ms_guess_choose(ms_dilemma *dilemma, ms_choice *best) {
    ms_budget *budget = &dilemma->work->budget;
    budget->steps_left = ENDGAME_STEPS;
    if (take(dilemma, ms_guess_endgame(dilemma, &best->win_probability), MS_REASON_ENDGAME, best))
        return;

    budget->steps_left = UNAVOIDABLE_STEPS;
    if (take(dilemma, ms_guess_unavoidable(dilemma), MS_REASON_FIFTY_FIFTY, best))
        return;

    budget->steps_left = THREAT_STEPS;
    const float *threats = ms_threats_find(dilemma);
    budget->steps_left = LOOK_AHEAD_STEPS;
    if (threats)
        take(dilemma, ms_guess_look_ahead(dilemma, threats), MS_REASON_LOOK_AHEAD, best);
}
