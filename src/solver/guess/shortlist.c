/* Scores each cell roughly, by its safety, its prospect and where it lies, and keeps the best. */
#include "solver/guess/shortlist.h"

#include "solver/guess/outlook.h"
#include "solver/guess/prospect.h"

/* The rough score of a cell is its safety, raised by these, and its bonus. */
#define PROMISE_OF_A_PROSPECT 0.15
#define PROMISE_NEAR_NUMBERS 0.03

/* The bonus. It was fitted to real play: see docs/solver.md. */
#define THREAT_WEIGHT 0.65
#define SAFETY_WEIGHT 0.15
#define GAIN_FROM_A_PROSPECT 0.009
#define GAIN_FROM_AN_INTERIOR_NEIGHBOUR 0.0012
#define COST_OF_AN_UNKNOWN_NEIGHBOUR 0.0011
#define COST_OF_NO_NUMBER_AROUND 0.009
#define COST_OF_A_MARK (2 * MS_SAME_RISK) /* Just enough to break a tie. */

void ms_shortlist_offer(ms_shortlist *list, ms_candidate next) {
    unsigned place = list->count;
    for (; place > 0 && list->best_first[place - 1].score + MS_SAME_RISK < next.score; place--)
        list->best_first[place] = list->best_first[place - 1];
    list->best_first[place] = next;
    list->count += list->count < list->capacity;
}

/* What lies around an unknown cell. */
typedef struct {
    int unknown;
    int interior;
    bool linked;
    double prospect;
} surroundings;

static surroundings surroundings_of(const ms_dilemma *dilemma, uint32_t spot) {
    const ms_field *field = dilemma->field;
    surroundings around = {.linked = field->links[spot] != 0,
                           .prospect = ms_prospect_of(field, dilemma->odds, spot)};
    for (unsigned rest = ms_field_around(field, spot, MS_SPOT_UNKNOWN); rest; rest &= rest - 1) {
        around.unknown++;
        around.interior += !field->links[ms_field_toward(field, spot, rest)];
    }
    return around;
}

static double bonus_of(surroundings around, double safety, double threat, double crowding) {
    const double soon = SAFETY_WEIGHT + GAIN_FROM_A_PROSPECT * around.prospect -
                        COST_OF_AN_UNKNOWN_NEIGHBOUR * around.unknown;
    const double later = GAIN_FROM_AN_INTERIOR_NEIGHBOUR * around.interior -
                         COST_OF_NO_NUMBER_AROUND * !around.linked;
    return safety * soon + crowding * (safety * later + THREAT_WEIGHT * threat);
}

void ms_shortlist_draw_up(ms_shortlist *list, const ms_dilemma *dilemma, const float *threats) {
    const double crowding = ms_outlook_crowding(dilemma->field);

    /* Cells far from any number differ in little but how many neighbours they have. */
    ms_candidate remote[MS_MAX_NEIGHBOURS + 1] = {0};
    for (uint32_t spot = 0; spot < dilemma->field->spots; spot++) {
        if (dilemma->field->kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const surroundings around = surroundings_of(dilemma, spot);
        if (around.prospect == 0)
            continue;
        const bool near_numbers = around.linked || around.interior < around.unknown;
        const double safety = 1 - ms_dilemma_risk(dilemma, spot);
        const double bonus = bonus_of(around, safety, threats[spot], crowding) -
                             COST_OF_A_MARK * ms_dilemma_marked(dilemma, spot);
        const double raise =
            PROMISE_OF_A_PROSPECT * around.prospect + PROMISE_NEAR_NUMBERS * near_numbers;
        const ms_candidate next = {spot, bonus, safety * (1 + raise) + bonus};
        if (near_numbers)
            ms_shortlist_offer(list, next);
        else if (next.score > remote[around.unknown].score + MS_SAME_RISK)
            remote[around.unknown] = next;
    }
    for (unsigned neighbours = 1; neighbours <= MS_MAX_NEIGHBOURS; neighbours++)
        if (remote[neighbours].spot != MS_NO_SPOT)
            ms_shortlist_offer(list, remote[neighbours]);
}
