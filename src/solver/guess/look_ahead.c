/* Chooses the guess with the best score, which is its worth (worth.h) and its bonus (shortlist.h).
 *
 * The longer the look, the fewer cells can have it. So a rough score picks the candidates, a look
 * at the numbers that each can show picks the finalists, and only those are played on. */
#include <math.h>

#include "solver/guess/shortlist.h"
#include "solver/guess/tactics.h"
#include "solver/guess/worth.h"

enum {
    MAX_FINALISTS = 8,
    REVEALS_IN_THE_FINAL = 6,
    STEPS_FOR_THE_FINAL = 10000000,
};

/* A cell that is further behind the best than this hardly ever wins the final. */
#define MAX_SHORTFALL 0.04

/* The score that a candidate must pass to be among the winners. */
static double bar_to_join(const ms_shortlist *winners) {
    if (winners->count == 0)
        return -INFINITY;
    const double behind_first = winners->best_first[0].score - MAX_SHORTFALL;
    const double last = winners->best_first[winners->count - 1].score;
    return winners->count == winners->capacity ? fmax(behind_first, last) : behind_first;
}

/* Scores the candidates afresh and keeps the best. If the budget ends, the later ones lose. */
static ms_shortlist hold_round(ms_dilemma *dilemma, const ms_shortlist *candidates,
                               unsigned reveals, unsigned places) {
    ms_shortlist winners = {.capacity = places};
    for (unsigned i = 0; i < candidates->count; i++) {
        ms_candidate next = candidates->best_first[i];
        const double bar = bar_to_join(&winners);
        next.score = ms_worth_of(dilemma, next.spot, reveals, bar - next.bonus) + next.bonus;
        if (next.score > bar)
            ms_shortlist_offer(&winners, next);
    }
    while (winners.count > 1 && winners.best_first[winners.count - 1].score <
                                    winners.best_first[0].score - MAX_SHORTFALL)
        winners.count--;
    return winners;
}

uint32_t ms_guess_look_ahead(ms_dilemma *dilemma, const float *threats) {
    ms_shortlist candidates = {.capacity = MS_MAX_CANDIDATES};
    ms_shortlist_draw_up(&candidates, dilemma, threats);

    const ms_shortlist finalists = hold_round(dilemma, &candidates, 1, MAX_FINALISTS);
    if (finalists.count < 2)
        return finalists.best_first[0].spot;

    ms_budget *budget = &dilemma->work->budget;
    if (budget->steps_left > STEPS_FOR_THE_FINAL)
        budget->steps_left = STEPS_FOR_THE_FINAL;
    const ms_shortlist winner = hold_round(dilemma, &finalists, REVEALS_IN_THE_FINAL, 1);
    return (winner.count > 0 ? winner : finalists).best_first[0].spot;
}
