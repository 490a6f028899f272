/* Judges a position by its safe cells and its two best guesses, with weights fitted to real
 * play. */
#include "solver/guess/outlook.h"

#include <math.h>

/* Fitted to the results of playing out rival guesses on the same layouts. */
#define COST_OF_ANY_GUESS 0.055
#define SECOND_CHOICE_WEIGHT 0.27
#define RELIEF_FROM_A_CLEAR_CELL 0.085
#define STUCK_AFTER_A_SAFE_CELL 0.68 /* Unless it has no mine around it. */
#define INTERIOR_CLEAR_CHANCE 0.35

#define COST_OF_A_COIN_TOSS 0.5

double ms_outlook_clear_around(const ms_field *field, const ms_odds *odds, uint32_t spot,
                               unsigned around) {
    double clear = 1;
    for (unsigned rest = around; rest; rest &= rest - 1) {
        const float risk = ms_odds_risk(odds, field, ms_field_toward(field, spot, rest));
        clear *= risk < 1 ? 1 - risk : 1;
    }
    return clear;
}

typedef struct {
    double lowest, second;
} two_costs;

static void note_guess(two_costs *costs, double risk, double clear) {
    const double cost = risk - RELIEF_FROM_A_CLEAR_CELL * (1 - risk) * clear;
    if (cost < costs->lowest)
        *costs = (two_costs){cost, costs->lowest};
    else if (cost < costs->second)
        costs->second = cost;
}

double ms_outlook_cost(const ms_field *field, const ms_odds *odds) {
    const bool one_layout = odds->log_layouts < log(1.5);
    if (one_layout || (odds->interior > 0 && odds->interior_risk == 0))
        return 0;

    two_costs guesses = {COST_OF_A_COIN_TOSS, COST_OF_A_COIN_TOSS};
    for (uint32_t i = 0; i < 2 && i < odds->interior; i++)
        note_guess(&guesses, odds->interior_risk, INTERIOR_CLEAR_CHANCE);

    double stuck = 1; /* The chance that the safe cells all lead nowhere. */
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        const uint8_t kind = field->kinds[spot];
        if (kind != MS_SPOT_SAFE && (kind != MS_SPOT_UNKNOWN || !field->links[spot]))
            continue;
        const float risk = kind == MS_SPOT_SAFE ? 0 : odds->frontier_risks[spot];
        if (risk > 0 && risk - RELIEF_FROM_A_CLEAR_CELL >= guesses.second)
            continue;
        const unsigned around = ms_field_around(field, spot, MS_SPOT_UNKNOWN);
        if (!around)
            continue; /* It would show nothing new. */
        const double clear = ms_outlook_clear_around(field, odds, spot, around);
        if (risk == 0)
            stuck *= STUCK_AFTER_A_SAFE_CELL * (1 - clear);
        else
            note_guess(&guesses, risk, clear);
    }
    const double guess =
        (1 - SECOND_CHOICE_WEIGHT) * guesses.lowest + SECOND_CHOICE_WEIGHT * guesses.second;
    return stuck * fmax(COST_OF_ANY_GUESS + guess, 0);
}
