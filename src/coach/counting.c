/* Finds a last step by asking the solver's prover. It takes in the numbers around a proven cell,
 * nearest first, until they prove it. Then it leaves out each number in turn, farthest first, and
 * puts back only those without which the proof fails. It does the same with the settled mines, and
 * the earlier steps prove the ones that remain. */
#include "coach/counting.h"

#include "minesweeper/prover.h"

enum {
    PROVER_STEPS = 100000000,
    PROVER_BYTES = 20 << 20,
    FIRST_NUMBERS = 4,
    MAX_GIVEN = (MS_MAX_STEPS - 1) * MS_MAX_NEIGHBOURS, /* No plan can prove more mines. */
    WORK_TO_SHRINK_A_CELL = 10,
    WORK_TO_LIST_A_NUMBER = 200,
};

_Static_assert((int)MS_MAX_STEP_CELLS <= (int)MS_PROVER_MAX_NUMBERS, "a step fits the prover");

typedef struct {
    ms_scene *scene;
    ms_prover *prover;
    ms_prover_outcome outcome; /* Once it is not MS_PROVER_DONE, nothing more is proven. */
    ms_plan *plan;
} inquiry;

/* Whether the first `count` of the plan's numbers prove its cell. */
static bool proves(inquiry *self, uint32_t count) {
    const ms_plan *plan = self->plan;
    if (self->outcome == MS_PROVER_DONE)
        self->outcome = ms_prover_consider(self->prover, plan->numbers.cells, count,
                                           plan->rule == MS_RULE_TOTAL);
    if (self->outcome != MS_PROVER_DONE)
        return ms_scene_give_up(self->scene, MS_LIMIT_WORK);
    return ms_prover_verdict(self->prover, plan->cell) != MS_VERDICT_NONE;
}

static bool is_unsettled(const ms_scene *scene, uint32_t cell) {
    return !ms_scene_is_number(scene, cell) && scene->rounds[cell] == MS_NO_ROUND;
}

/* Adds the numbers around `cell` that are not listed yet. False where they do not all fit. */
static bool list_numbers_around(ms_scene *scene, uint32_t cell, ms_cell_set *numbers) {
    const ms_near around = ms_scene_around(scene, cell);
    for (uint32_t i = 0; i < around.count; i++) {
        const uint32_t number = around.cells[i];
        if (!ms_scene_is_number(scene, number) || scene->marks[number] & MS_CELL_LISTED)
            continue;
        if (numbers->count == MS_MAX_STEP_CELLS)
            return false;
        scene->marks[number] |= MS_CELL_LISTED;
        numbers->cells[numbers->count++] = number;
    }
    return true;
}

bool ms_list_numbers(ms_scene *scene, uint32_t proven, ms_rule rule, ms_cell_set *numbers) {
    numbers->count = 0;
    bool fit = list_numbers_around(scene, proven, numbers);
    for (uint32_t next = 0; fit && next < numbers->count; next++) {
        const ms_near around = ms_scene_around(scene, numbers->cells[next]);
        for (uint32_t i = 0; fit && i < around.count; i++)
            if (is_unsettled(scene, around.cells[i]))
                fit = list_numbers_around(scene, around.cells[i], numbers);
    }
    if (rule == MS_RULE_TOTAL)
        for (uint32_t cell = 0; fit && cell < ms_scene_cells(scene); cell++)
            if (is_unsettled(scene, cell))
                fit = list_numbers_around(scene, cell, numbers);

    for (uint32_t i = 0; i < numbers->count; i++)
        scene->marks[numbers->cells[i]] &= (uint8_t)~MS_CELL_LISTED;
    ms_scene_spend(scene, (uint64_t)numbers->count * WORK_TO_LIST_A_NUMBER);
    return fit;
}

/* Gives the plan enough numbers to prove its cell, if there are such. */
static bool take_in_numbers(inquiry *self) {
    ms_cell_set *numbers = &self->plan->numbers;
    const bool all_listed =
        ms_list_numbers(self->scene, self->plan->cell, self->plan->rule, numbers);
    for (uint32_t count = FIRST_NUMBERS; count < numbers->count; count *= 2)
        if (proves(self, count))
            numbers->count = count;
    if (proves(self, numbers->count))
        return true;
    return !all_listed && ms_scene_give_up(self->scene, MS_LIMIT_NUMBERS);
}

static void leave_out_numbers(inquiry *self) {
    ms_cell_set *numbers = &self->plan->numbers;
    for (uint32_t i = numbers->count; i-- > 0;) {
        const uint32_t number = numbers->cells[i];
        numbers->cells[i] = numbers->cells[--numbers->count];
        if (!proves(self, numbers->count))
            numbers->cells[numbers->count++] = number;
    }
}

static void mark_near_numbers(const inquiry *self) {
    const ms_cell_set *numbers = &self->plan->numbers;
    for (uint32_t n = 0; n < numbers->count; n++) {
        const ms_near around = ms_scene_around(self->scene, numbers->cells[n]);
        for (uint32_t i = 0; i < around.count; i++)
            self->scene->marks[around.cells[i]] |= MS_CELL_LISTED;
    }
}

/* Makes the prover forget each mine that the proof can do without, and proves the others. */
static bool leave_out_mines(inquiry *self) {
    ms_scene *scene = self->scene;
    uint32_t given[MAX_GIVEN];
    uint32_t count = 0;
    mark_near_numbers(self);
    for (uint32_t cell = 0; cell < ms_scene_cells(self->scene); cell++) {
        const bool bears = self->plan->rule == MS_RULE_TOTAL || scene->marks[cell] & MS_CELL_LISTED;
        const unsigned round = scene->rounds[cell];
        scene->marks[cell] &= (uint8_t)~MS_CELL_LISTED;
        if (!bears || round == MS_ROUND_OF_FLAGS || round == MS_NO_ROUND || count == MAX_GIVEN)
            continue;
        ms_prover_set_mine(self->prover, cell, false);
        if (!proves(self, self->plan->numbers.count)) {
            ms_prover_set_mine(self->prover, cell, true);
            given[count++] = cell;
        }
    }
    if (!proves(self, self->plan->numbers.count))
        return false;
    if (count == MAX_GIVEN)
        return ms_scene_give_up(scene, MS_LIMIT_STEPS);
    return ms_plan_prove_mines(scene, (ms_cells){given, count}, self->plan);
}

/* Lists the plan's cell, and if that is safe, the others that the prover has just found safe. */
static void list_proven_cells(const inquiry *self) {
    ms_plan *plan = self->plan;
    plan->proven.cells[0] = plan->cell;
    plan->proven.count = 1;
    if (self->scene->verdicts[plan->cell] == MS_VERDICT_MINE)
        return;
    for (uint32_t cell = 0; cell < ms_scene_cells(self->scene); cell++) {
        if (self->scene->verdicts[cell] != MS_VERDICT_SAFE ||
            ms_prover_verdict(self->prover, cell) != MS_VERDICT_SAFE)
            continue;
        if (cell != plan->cell && plan->proven.count < MS_MAX_STEP_CELLS)
            plan->proven.cells[plan->proven.count++] = cell;
        /* The total clears whole areas at once, whose cells would all get this same plan. */
        if (plan->rule == MS_RULE_TOTAL)
            self->scene->marks[cell] |= MS_CELL_TRIED;
    }
}

static void tell_settled_mines(const inquiry *self) {
    for (uint32_t cell = 0; cell < ms_scene_cells(self->scene); cell++)
        if (self->scene->rounds[cell] != MS_NO_ROUND)
            ms_prover_set_mine(self->prover, cell, true);
}

static bool touches_a_number(const ms_scene *scene, uint32_t cell) {
    const ms_near around = ms_scene_around(scene, cell);
    for (uint32_t i = 0; i < around.count; i++)
        if (ms_scene_is_number(scene, around.cells[i]))
            return true;
    return false;
}

/* Gives each wanted cell that `rule` could prove a turn, and the others none. */
static void start_turns(const inquiry *self, ms_rule rule) {
    ms_scene *scene = self->scene;
    for (uint32_t cell = 0; cell < ms_scene_cells(self->scene); cell++) {
        const bool wanted = scene->chosen == MS_NO_CELL ? scene->verdicts[cell] == MS_VERDICT_SAFE
                                                        : cell == scene->chosen;
        const bool has_turn = wanted && (rule == MS_RULE_TOTAL || touches_a_number(scene, cell));
        scene->marks[cell] = has_turn ? 0 : MS_CELL_TRIED;
    }
}

/* The untried cell that is nearest to the last move, or MS_NO_CELL. */
static uint32_t take_turn(const inquiry *self) {
    ms_scene *scene = self->scene;
    uint32_t nearest = MS_NO_CELL;
    uint32_t least = UINT32_MAX;
    for (uint32_t cell = 0; cell < ms_scene_cells(self->scene) && least > 0; cell++) {
        if (!(scene->marks[cell] & MS_CELL_TRIED) && ms_scene_distance(scene, cell) < least) {
            nearest = cell;
            least = ms_scene_distance(scene, cell);
        }
    }
    if (nearest == MS_NO_CELL || !ms_scene_spend(scene, 2 * (uint64_t)ms_scene_cells(self->scene)))
        return MS_NO_CELL;
    scene->marks[nearest] |= MS_CELL_TRIED;
    return nearest;
}

/* Proofs by the total all take in the whole board, so one that meets a limit speaks for the rest.
 * And where fewer numbers met one, the total may not be the easiest rule. */
static bool goes_on(const inquiry *self, ms_rule rule) {
    return self->outcome == MS_PROVER_DONE &&
           (rule != MS_RULE_TOTAL || self->scene->limit == MS_LIMIT_NONE);
}

static void try_rule(inquiry *self, ms_rule rule, ms_plans *plans) {
    start_turns(self, rule);
    for (uint32_t cell; goes_on(self, rule) && (cell = take_turn(self)) != MS_NO_CELL;) {
        self->plan = plans->draft;
        self->plan->cell = cell;
        self->plan->rule = rule;
        self->plan->refutation.count = 0;
        if (!take_in_numbers(self))
            continue;
        leave_out_numbers(self);
        if (leave_out_mines(self)) {
            list_proven_cells(self);
            if (rule == MS_RULE_MANY_NUMBERS)
                ms_plan_find_refutation(self->scene, self->plan);
            ms_plans_offer_draft(self->scene, plans);
        }
        tell_settled_mines(self);
        ms_scene_spend(self->scene, (uint64_t)ms_scene_cells(self->scene) * WORK_TO_SHRINK_A_CELL);
    }
}

ms_result ms_plans_try_counting(ms_scene *scene, ms_plans *plans) {
    inquiry self = {scene, ms_prover_new(&scene->position, PROVER_STEPS, PROVER_BYTES),
                    .outcome = MS_PROVER_DONE};
    if (!self.prover)
        return MS_NO_MEMORY;
    tell_settled_mines(&self);
    try_rule(&self, MS_RULE_MANY_NUMBERS, plans);
    if (plans->best->cell == MS_NO_CELL)
        try_rule(&self, MS_RULE_TOTAL, plans);
    ms_prover_free(self.prover);
    return self.outcome == MS_PROVER_NO_MEMORY ? MS_NO_MEMORY : MS_OK;
}
