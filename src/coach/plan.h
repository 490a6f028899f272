/* A plan is the steps of one explanation. The coach drafts one for each way to prove each safe
 * cell, and keeps the easiest. */
#ifndef COACH_PLAN_H
#define COACH_PLAN_H

#include "coach/forward.h"
#include "coach/pattern.h"

typedef struct {
    uint32_t cells[MS_MAX_STEP_CELLS];
    uint32_t count;
} ms_cell_set;

typedef struct {
    uint32_t cell; /* That it explains, or MS_NO_CELL where there is no plan yet. */
    ms_pattern earlier[MS_MAX_STEPS - 1];
    uint32_t earlier_count;

    ms_rule rule;         /* Of the last step, which the other members describe. */
    ms_number_pair pair;  /* For one number or two. */
    ms_cell_set numbers;  /* These three are for the harder rules. */
    ms_cell_set proven;   /* The plan's cell, and other safe cells that come with it. */
    ms_series refutation; /* As ms_forward_refute gives it, or empty. */
} ms_plan;

typedef struct {
    ms_plan *best;
    ms_plan *draft;
} ms_plans;

/* Finds few earlier steps that prove these settled mines, none of which could be left out. False
 * where they would be too many. */
bool ms_plan_prove_mines(ms_scene *scene, ms_cells mines, ms_plan *plan);

/* Keeps the draft if it is easier than the best so far. Both have the same hardest rule. */
void ms_plans_offer_draft(const ms_scene *scene, ms_plans *plans);

/* Drafts a plan for every pattern that proves a safe cell from the settled mines. */
void ms_plans_try_patterns(ms_scene *scene, ms_rule rule, ms_plans *plans);

/* Takes a series of steps as the best plan, for the cell that its last step proves. */
void ms_plans_adopt_series(ms_plans *plans, uint32_t cell, const ms_series *series);

/* Shows the reasoning of a last step of many numbers, where its cell can be refuted in small
 * steps. The step then proves that cell alone. */
void ms_plan_find_refutation(ms_scene *scene, ms_plan *plan);

#endif
