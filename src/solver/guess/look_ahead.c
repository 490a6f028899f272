/* Scores a guess by the chance to survive it, less the cost of the next guess that it leaves.
 *
 * For each number that a cell could show, the position with that number is analysed in full. That
 * is too costly for every cell, so a rough score, the cell's promise, picks the candidates and puts
 * them in order. A candidate is dropped as soon as it cannot catch up with the best. */
#include "solver/guess/outlook.h"
#include "solver/guess/tactics.h"

enum {
    MAX_CANDIDATES = 40,
};

/* The rough promise of a cell is its safety, raised by these. */
#define PROMISE_OF_A_ZERO 0.15
#define PROMISE_NEAR_NUMBERS 0.03

/* These add to the rough promise and to the score alike. */
#define THREAT_WEIGHT 0.68
#define COST_OF_AN_UNKNOWN_NEIGHBOUR 0.004
#define COST_OF_NO_NUMBER_AROUND 0.013
#define COST_OF_A_MARK (2 * MS_SAME_RISK) /* Just enough to break a tie. */

/* Once the numbers left to try are this unlikely, they are taken to be like the last one. */
#define NEGLIGIBLE_CHANCE 0.003

typedef struct {
    uint32_t spot;
    double bonus;
    double promise;
} candidate;

typedef struct {
    candidate best_first[MAX_CANDIDATES + 1];
    unsigned count;
} shortlist;

static void offer(shortlist *list, candidate next) {
    unsigned place = list->count;
    for (; place > 0 && list->best_first[place - 1].promise < next.promise; place--)
        list->best_first[place] = list->best_first[place - 1];
    list->best_first[place] = next;
    list->count += list->count < MAX_CANDIDATES;
}

static bool is_near_numbers(const ms_field *field, uint32_t spot, unsigned around) {
    unsigned links = field->links[spot];
    for (unsigned rest = around; rest; rest &= rest - 1)
        links |= field->links[ms_field_toward(field, spot, rest)];
    return links != 0;
}

static void make_shortlist(const ms_dilemma *dilemma, const float *threats, shortlist *list) {
    const ms_field *field = dilemma->field;

    /* Cells far from any number differ in little but how many neighbours they have. */
    candidate remote[MS_MAX_NEIGHBOURS + 1] = {0};
    list->count = 0;
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        if (field->kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const unsigned around = ms_field_around(field, spot, MS_SPOT_UNKNOWN);
        const int neighbours = ms_directions_count(around);
        if (neighbours == 0)
            continue;
        const bool near_numbers = is_near_numbers(field, spot, around);
        const double safety = 1 - ms_dilemma_risk(dilemma, spot);
        const double raise =
            PROMISE_OF_A_ZERO * ms_outlook_clear_around(field, dilemma->odds, spot, around) +
            PROMISE_NEAR_NUMBERS * near_numbers;
        const double cost = COST_OF_AN_UNKNOWN_NEIGHBOUR * neighbours +
                            COST_OF_NO_NUMBER_AROUND * !field->links[spot];
        const double bonus = THREAT_WEIGHT * threats[spot] - safety * cost -
                             COST_OF_A_MARK * ms_dilemma_marked(dilemma, spot);
        const candidate next = {spot, bonus, safety * (1 + raise) + bonus};
        if (near_numbers)
            offer(list, next);
        else if (next.promise > remote[neighbours].promise + MS_SAME_RISK)
            remote[neighbours] = next;
    }
    for (unsigned neighbours = 1; neighbours <= MS_MAX_NEIGHBOURS; neighbours++)
        if (remote[neighbours].spot != MS_NO_SPOT)
            offer(list, remote[neighbours]);
}

/* Gives 0 for a cell that cannot beat `to_beat`, or that can show only one number. */
static double score(ms_dilemma *dilemma, candidate guess, double to_beat) {
    const uint32_t spot = guess.spot;
    const int around = ms_directions_count(ms_field_around(dilemma->field, spot, MS_SPOT_UNKNOWN));
    double untried = 1 - ms_dilemma_risk(dilemma, spot);
    double bound = untried + guess.bonus;
    unsigned numbers = 0;
    for (int need = 0; need <= around && untried > MS_SAME_RISK; need++) {
        if (bound <= to_beat || !ms_dilemma_start_trial(dilemma))
            return 0;
        if (!ms_field_suppose_number(&dilemma->trial, spot, need))
            continue;
        double chance = ms_dilemma_weigh_trial(dilemma);
        if (chance == 0)
            continue;
        if (++numbers > 1 && untried - chance < NEGLIGIBLE_CHANCE)
            chance = untried;
        untried -= chance;
        bound -= chance * ms_outlook_cost(&dilemma->trial, &dilemma->trial_odds);
    }
    return numbers > 1 && !ms_dilemma_out_of_budget(dilemma) ? bound : 0;
}

uint32_t ms_guess_look_ahead(ms_dilemma *dilemma, const float *threats) {
    shortlist list;
    make_shortlist(dilemma, threats, &list);

    uint32_t best = MS_NO_SPOT;
    double to_beat = 0;
    for (unsigned i = 0; i < list.count; i++) {
        const double points = score(dilemma, list.best_first[i], to_beat);
        if (points > to_beat) {
            best = list.best_first[i].spot;
            to_beat = points + MS_SAME_RISK;
        }
    }
    return best;
}
