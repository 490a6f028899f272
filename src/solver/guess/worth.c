/* Finds the worth of a guess by trying each number that it could show, and playing on from some. */
#include "solver/guess/worth.h"

#include <math.h>

#include "solver/guess/outlook.h"

/* Play goes on where a line's chance times its `guess_cost` is at least this. A guess branches into
 * more that is doubtful than a safe cell does, so it needs more at stake. */
#define STAKE_FOR_A_SAFE_CELL 0.001
#define STAKE_FOR_A_GUESS 0.004

/* One cell's future is a narrow view of a position, so the outlook keeps the rest of the say. */
#define TRUST_IN_PLAYING_ON 0.75

/* Once the lines left to try are this unlikely, they are taken to be like the last one. */
#define NEGLIGIBLE_CHANCE 0.004

typedef struct {
    double chance;    /* That play comes this way. */
    unsigned reveals; /* How many more it may make. */
    double crowding;  /* At its start. */
} line;

static double worth_along(ms_dilemma *dilemma, uint32_t spot, line way, double to_beat);

static double cost_of_trial(ms_dilemma *dilemma, line way) {
    ms_dilemma_settle_trial(dilemma);
    const ms_outlook outlook = ms_outlook_of(&dilemma->trial, &dilemma->trial_odds, way.crowding);
    const bool safe = dilemma->trial.kinds[outlook.next] == MS_SPOT_SAFE;
    if (way.reveals == 0 || outlook.next == MS_NO_SPOT ||
        way.chance * outlook.guess_cost < (safe ? STAKE_FOR_A_SAFE_CELL : STAKE_FOR_A_GUESS))
        return outlook.cost;

    ms_arena *arena = &dilemma->work->arena;
    const ms_arena start = *arena;
    ms_dilemma next;
    double worth = -INFINITY;
    if (ms_dilemma_init(&next, dilemma->work, &dilemma->trial, &dilemma->trial_odds,
                        dilemma->symbols))
        worth = worth_along(&next, outlook.next, way, -INFINITY);
    ms_arena_rewind(arena, start);
    if (worth == -INFINITY)
        return outlook.cost;
    return TRUST_IN_PLAYING_ON * (1 - worth) + (1 - TRUST_IN_PLAYING_ON) * outlook.cost;
}

static double worth_along(ms_dilemma *dilemma, uint32_t spot, line way, double to_beat) {
    const int around = ms_directions_count(ms_field_around(dilemma->field, spot, MS_SPOT_UNKNOWN));
    double untried = 1 - ms_dilemma_risk(dilemma, spot);
    double bound = untried;
    unsigned numbers = 0;
    for (int need = 0; need <= around && untried > MS_SAME_RISK; need++) {
        if (bound <= to_beat || !ms_dilemma_start_trial(dilemma))
            return -INFINITY;
        if (!ms_field_suppose_number(&dilemma->trial, spot, need))
            continue;
        double chance = ms_dilemma_weigh_trial(dilemma);
        if (chance == 0)
            continue;
        if (++numbers > 1 && way.chance * (untried - chance) < NEGLIGIBLE_CHANCE)
            chance = untried;
        untried -= chance;
        const line onward = {way.chance * chance, way.reveals - 1, way.crowding};
        bound -= chance * cost_of_trial(dilemma, onward);
    }
    return numbers > 1 && !ms_dilemma_out_of_budget(dilemma) ? bound : -INFINITY;
}

double ms_worth_of(ms_dilemma *dilemma, uint32_t spot, unsigned reveals, double to_beat) {
    const line start = {1, reveals, ms_outlook_crowding(dilemma->field)};
    return worth_along(dilemma, spot, start, to_beat);
}
