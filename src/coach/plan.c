/* Puts patterns together into plans. It works back from the mines that the last step rests on,
 * takes for each the pattern that proves most of them, and then drops every step that it can. */
#include "coach/plan.h"

#include <limits.h>
#include <string.h>

enum {
    WORK_A_STEP = 10,
};

static void take_step(ms_scene *scene, const ms_pattern *step) {
    for (uint32_t i = 0; i < step->mines.count; i++)
        scene->marks[step->mines.cells[i]] |= MS_CELL_PLANNED;
}

static void forget_steps(ms_scene *scene, const ms_plan *plan) {
    for (const ms_pattern *step = plan->earlier; step < plan->earlier + plan->earlier_count; step++)
        for (uint32_t i = 0; i < step->mines.count; i++)
            scene->marks[step->mines.cells[i]] &= (uint8_t)~MS_CELL_PLANNED;
    ms_scene_spend(scene, (uint64_t)plan->earlier_count * WORK_A_STEP);
}

static int count_unknown(const ms_scene *scene, ms_cells mines) {
    int unknown = 0;
    for (uint32_t i = 0; i < mines.count; i++)
        unknown += !ms_scene_is_known(scene, mines.cells[i]);
    return unknown;
}

/* How many of the `wanted` mines a pattern would prove, less those that it would ask for. */
static int gain_of(const ms_scene *scene, const ms_pattern *pattern, ms_cells wanted) {
    int gain = -count_unknown(scene, ms_near_cells(&pattern->given));
    for (uint32_t i = 0; i < pattern->mines.count; i++)
        for (uint32_t j = 0; j < wanted.count; j++)
            gain += pattern->mines.cells[i] == wanted.cells[j] &&
                    !ms_scene_is_known(scene, wanted.cells[j]);
    return gain;
}

/* Chooses a pattern for the unknown mine of the latest round, since that may prove others on the
 * way. False where every mine is known. */
static bool choose_step(ms_scene *scene, ms_cells wanted, ms_pattern *best) {
    uint32_t mine = MS_NO_CELL;
    unsigned round = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (!ms_scene_is_known(scene, wanted.cells[i]) && scene->rounds[wanted.cells[i]] > round) {
            mine = wanted.cells[i];
            round = scene->rounds[mine];
        }
    }
    if (mine == MS_NO_CELL)
        return false;

    int best_gain = INT_MIN;
    ms_pattern pattern;
    ms_pattern_search search =
        ms_pattern_search_start(scene, mine, round, round > MS_ROUND_OF_ONE_NUMBER);
    while (ms_pattern_search_next(&search, &pattern)) {
        const int gain = gain_of(scene, &pattern, wanted);
        if (gain > best_gain) {
            best_gain = gain;
            *best = pattern;
        }
    }
    return best_gain > INT_MIN;
}

/* Each level of the recursion is for an earlier round, which bounds its depth. */
static bool add_steps(ms_scene *scene, ms_cells wanted, ms_plan *plan) {
    ms_pattern step;
    while (choose_step(scene, wanted, &step)) {
        if (!add_steps(scene, ms_near_cells(&step.given), plan) ||
            plan->earlier_count == MS_MAX_STEPS - 1)
            return false;
        plan->earlier[plan->earlier_count++] = step;
        take_step(scene, &step);
    }
    return true;
}

static bool can_skip(ms_scene *scene, const ms_plan *plan, uint32_t skipped, ms_cells wanted) {
    bool follows = true;
    for (uint32_t i = 0; follows && i < plan->earlier_count; i++) {
        if (i == skipped)
            continue;
        follows = count_unknown(scene, ms_near_cells(&plan->earlier[i].given)) == 0;
        take_step(scene, &plan->earlier[i]);
    }
    follows = follows && count_unknown(scene, wanted) == 0;
    forget_steps(scene, plan);
    return follows;
}

bool ms_plan_prove_mines(ms_scene *scene, ms_cells mines, ms_plan *plan) {
    plan->earlier_count = 0;
    const bool fits = add_steps(scene, mines, plan);
    forget_steps(scene, plan);
    if (!fits)
        return ms_scene_give_up(scene, MS_LIMIT_STEPS);

    /* From the last to the first, since dropping a step can free those that it rested on. */
    for (uint32_t i = plan->earlier_count; i-- > 0;) {
        if (can_skip(scene, plan, i, mines)) {
            plan->earlier_count--;
            memmove(&plan->earlier[i], &plan->earlier[i + 1],
                    (plan->earlier_count - i) * sizeof *plan->earlier);
        }
    }
    return true;
}

void ms_plan_find_refutation(ms_scene *scene, ms_plan *plan) {
    for (uint32_t i = 0; i < plan->earlier_count; i++)
        take_step(scene, &plan->earlier[i]);
    const ms_cells numbers = {plan->numbers.cells, plan->numbers.count};
    if (ms_forward_refute(scene, numbers, plan->cell, &plan->refutation))
        plan->proven.count = 1;
    forget_steps(scene, plan);
}

/* Lower is easier: few steps, then near the last move, then few numbers in the last step. The
 * steps of a refutation count too, and the lack of one counts as more than any can have. */
static uint64_t rank_of(const ms_scene *scene, const ms_plan *plan) {
    if (plan->cell == MS_NO_CELL)
        return UINT64_MAX;
    const uint64_t steps =
        plan->earlier_count + (plan->refutation.count ? plan->refutation.count : 2 * MS_MAX_STEPS);
    const uint64_t distances = 2 * MS_MAX_SIDE * MS_MAX_SIDE;
    const uint64_t rank = steps * distances + ms_scene_distance(scene, plan->cell);
    return rank * (MS_MAX_STEP_CELLS + 1) + plan->numbers.count;
}

void ms_plans_offer_draft(const ms_scene *scene, ms_plans *plans) {
    if (rank_of(scene, plans->draft) < rank_of(scene, plans->best))
        *plans = (ms_plans){.best = plans->draft, .draft = plans->best};
}

static void end_with(ms_plan *plan, uint32_t cell, ms_number_pair last) {
    plan->cell = cell;
    plan->rule = ms_pair_has_two(last) ? MS_RULE_TWO_NUMBERS : MS_RULE_ONE_NUMBER;
    plan->pair = last;
    plan->numbers.count = ms_pair_has_two(last) ? 2 : 1;
    plan->proven.count = plan->refutation.count = 0;
}

void ms_plans_adopt_series(ms_plans *plans, uint32_t cell, const ms_series *series) {
    ms_plan *plan = plans->best;
    plan->earlier_count = series->count - 1;
    for (uint32_t i = 0; i < plan->earlier_count; i++)
        plan->earlier[i] = (ms_pattern){.high = series->steps[i].high, .low = series->steps[i].low};
    end_with(plan, cell, series->steps[plan->earlier_count]);
}

static bool is_idle_pair(const ms_scene *scene, const ms_pattern *step) {
    return ms_pattern_is_pair(step) && ms_number_need(scene, step->low) == 0;
}

/* Whether a pair comes when its `low` has all its mines, and so proves a safe cell by itself. */
static bool has_idle_pair(ms_scene *scene, const ms_plan *plan, const ms_pattern *last) {
    bool idle = false;
    for (uint32_t i = 0; i < plan->earlier_count; i++) {
        idle |= is_idle_pair(scene, &plan->earlier[i]);
        take_step(scene, &plan->earlier[i]);
    }
    idle |= is_idle_pair(scene, last);
    forget_steps(scene, plan);
    return idle;
}

static void try_pattern(ms_scene *scene, uint32_t cell, const ms_pattern *last, ms_plans *plans) {
    const ms_cells given = ms_near_cells(&last->given);
    ms_plan *draft = plans->draft;
    end_with(draft, cell, (ms_number_pair){last->high, last->low});
    draft->earlier_count = count_unknown(scene, given) > 0; /* It takes at least that many. */
    if (rank_of(scene, draft) < rank_of(scene, plans->best) &&
        ms_plan_prove_mines(scene, given, draft) && !has_idle_pair(scene, draft, last))
        ms_plans_offer_draft(scene, plans);
}

void ms_plans_try_patterns(ms_scene *scene, ms_rule rule, ms_plans *plans) {
    for (uint32_t cell = 0; (cell = ms_scene_find(scene, MS_VERDICT_SAFE, cell)) != MS_NO_CELL;
         cell++) {
        ms_pattern last;
        ms_pattern_search search =
            ms_pattern_search_start(scene, cell, MS_NO_ROUND, rule == MS_RULE_TWO_NUMBERS);
        while (ms_pattern_search_next(&search, &last))
            try_pattern(scene, cell, &last, plans);
    }
}
