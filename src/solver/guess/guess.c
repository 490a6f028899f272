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

uint32_t ms_guess_choose(ms_workspace *work, ms_field *field, const ms_odds *odds,
                         const char *symbols) {
    ms_dilemma dilemma;
    if (!ms_dilemma_init(&dilemma, work, field, odds, symbols))
        return MS_NO_SPOT;

    work->budget.steps_left = ENDGAME_STEPS;
    uint32_t spot = ms_guess_endgame(&dilemma);
    if (spot != MS_NO_SPOT)
        return spot;

    work->budget.steps_left = UNAVOIDABLE_STEPS;
    spot = ms_guess_unavoidable(&dilemma);
    if (spot != MS_NO_SPOT)
        return spot;

    work->budget.steps_left = THREAT_STEPS;
    const float *threats = ms_threats_find(&dilemma);
    work->budget.steps_left = LOOK_AHEAD_STEPS;
    return threats ? ms_guess_look_ahead(&dilemma, threats) : MS_NO_SPOT;
}
