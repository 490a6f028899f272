/* Scores a guess by the chance to survive it and the move after it.
 *
 * For each number that a cell could show, the position with that number is analysed in full. That
 * is too costly for every cell, so a rough promise picks the candidates and puts them in order, and
 * a candidate is dropped as soon as it cannot catch up with the best. */
#include "tactics.h"

enum {
    MAX_CANDIDATES = 40,
};

/* The rough promise of a cell is its safety, raised by these. */
#define PROMISE_OF_A_ZERO 0.15
#define PROMISE_NEAR_NUMBERS 0.03

/* The next move's risk is mostly that of the safest cell. A second choice is worth having too. */
#define SECOND_CHOICE_WEIGHT 0.2
#define COST_OF_NO_PROGRESS 0.001

/* Once the numbers left to try are this unlikely, they are taken to be like the last one. */
#define NEGLIGIBLE_CHANCE 0.003

typedef struct {
    uint32_t spot;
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

static void make_shortlist(const ms_dilemma *dilemma, shortlist *list) {
    const ms_field *field = dilemma->field;

    /* Cells far from any number differ only in how many neighbours they have. */
    candidate remote[MS_MAX_NEIGHBOURS + 1] = {0};
    list->count = 0;
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        if (field->kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const unsigned around = ms_field_around(field, spot, MS_SPOT_UNKNOWN);
        bool near_numbers = field->links[spot];
        double zero = 1;
        for (unsigned rest = around; rest; rest &= rest - 1) {
            const uint32_t neighbour = ms_field_toward(field, spot, rest);
            zero *= 1 - ms_dilemma_risk(dilemma, neighbour);
            near_numbers |= field->links[neighbour] != 0;
        }
        const double raise = PROMISE_OF_A_ZERO * zero + PROMISE_NEAR_NUMBERS * near_numbers;
        const candidate next = {spot, (1 - ms_dilemma_risk(dilemma, spot)) * (1 + raise) -
                                          MS_SAME_RISK * ms_dilemma_marked(dilemma, spot)};
        candidate *alike = &remote[ms_directions_count(around)];
        if (around && near_numbers)
            offer(list, next);
        else if (around && next.promise > alike->promise)
            *alike = next;
    }
    for (unsigned neighbours = 1; neighbours <= MS_MAX_NEIGHBOURS; neighbours++)
        if (remote[neighbours].spot != MS_NO_SPOT)
            offer(list, remote[neighbours]);
}

typedef struct {
    float lowest, second;
} two_risks;

static void note_risk(two_risks *risks, float risk) {
    if (risk < risks->second)
        *risks = risk < risks->lowest ? (two_risks){risk, risks->lowest}
                                      : (two_risks){risks->lowest, risk};
}

/* About the chance to survive the next move in a position. */
static double outlook(const ms_field *field, const ms_odds *odds) {
    if (odds->log_layouts < 0.1)
        return 1; /* One layout is left. */

    two_risks risks = {1, 1};
    for (uint32_t i = 0; i < 2 && i < odds->interior; i++)
        note_risk(&risks, odds->interior_risk);
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        const uint8_t kind = field->kinds[spot];
        if (kind != MS_SPOT_SAFE && (kind != MS_SPOT_UNKNOWN || !field->links[spot]))
            continue;
        const float risk = kind == MS_SPOT_SAFE ? 0 : odds->frontier_risks[spot];
        if (risk < risks.second && ms_field_around(field, spot, MS_SPOT_UNKNOWN))
            note_risk(&risks, risk);
    }
    /* Cells with no unknown neighbour were left out, since they show nothing new. */
    const double lowest = risks.lowest < 1 ? risks.lowest : 0.5;
    const double second = risks.second < 1 ? risks.second : lowest;
    return 1 - (1 - SECOND_CHOICE_WEIGHT) * lowest - SECOND_CHOICE_WEIGHT * second -
           COST_OF_NO_PROGRESS * (lowest > 0);
}

/* Gives 0 for a cell that cannot beat `to_beat`, or that can show only one number. */
static double score(ms_dilemma *dilemma, uint32_t spot, double to_beat) {
    const int around = ms_directions_count(ms_field_around(dilemma->field, spot, MS_SPOT_UNKNOWN));
    double untried = 1 - ms_dilemma_risk(dilemma, spot);
    double bound = untried;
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
        bound -= chance * (1 - outlook(&dilemma->trial, &dilemma->trial_odds));
    }
    return numbers > 1 && !ms_dilemma_out_of_budget(dilemma) ? bound : 0;
}

uint32_t ms_guess_look_ahead(ms_dilemma *dilemma) {
    shortlist list;
    make_shortlist(dilemma, &list);

    uint32_t best = MS_NO_SPOT;
    double best_score = 0;
    for (unsigned i = 0; i < list.count; i++) {
        const uint32_t spot = list.best_first[i].spot;
        const double handicap = 2 * MS_SAME_RISK * ms_dilemma_marked(dilemma, spot);
        const double to_beat = best_score + MS_SAME_RISK + handicap;
        const double points = score(dilemma, spot, to_beat);
        if (points > to_beat) {
            best = spot;
            best_score = points - handicap;
        }
    }
    return best;
}
