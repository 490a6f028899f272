/* Searches forwards for a proof or a contradiction, and then prunes it. */
#include "coach/forward.h"

#include <stdlib.h>

enum {
    MAX_TAKEN = 2 * MS_MAX_STEP_CELLS,
};

typedef struct {
    ms_scene *scene;
    ms_cells numbers;
    uint32_t cell;
    bool supposing;        /* The goal is then a contradiction, and otherwise to know `cell`. */
    ms_number_pair broken; /* The numbers of that contradiction, once it is found. */
    ms_number_pair taken[MAX_TAKEN];
    uint32_t count;
} search;

typedef bool reading_test(const ms_pair_reading *reading, uint32_t goal);

static bool proves_a_cell(const ms_pair_reading *reading, uint32_t goal) {
    (void)goal;
    return reading->shortage == 0 && reading->mines.count + reading->safe.count > 0;
}

static bool proves_the_goal(const ms_pair_reading *reading, uint32_t goal) {
    return reading->shortage == 0 &&
           (ms_near_holds(&reading->mines, goal) || ms_near_holds(&reading->safe, goal));
}

static bool cannot_hold(const ms_pair_reading *reading, uint32_t goal) {
    (void)goal;
    return reading->shortage > 0;
}

static bool passes(search *self, ms_number_pair pair, reading_test *test) {
    const ms_pair_reading reading = ms_pair_read(self->scene, pair);
    return test(&reading, self->cell);
}

/* Finds the side on which this number passes the test by itself. */
static bool passes_alone(search *self, uint32_t number, reading_test *test, ms_number_pair *found) {
    *found = (ms_number_pair){number, MS_NO_CELL};
    if (passes(self, *found, test))
        return true;
    *found = (ms_number_pair){MS_NO_CELL, number};
    return passes(self, *found, test);
}

static bool find_one(search *self, reading_test *test, ms_number_pair *found) {
    for (uint32_t i = 0; i < self->numbers.count; i++)
        if (passes_alone(self, self->numbers.cells[i], test, found))
            return true;
    return false;
}

static bool can_share_a_cell(ms_grid grid, ms_number_pair pair) {
    const ms_point a = ms_grid_point(grid, pair.high);
    const ms_point b = ms_grid_point(grid, pair.low);
    return abs((int)a.x - (int)b.x) <= MS_REACH && abs((int)a.y - (int)b.y) <= MS_REACH;
}

/* For use where no number passes alone, so that both of those found are needed. */
static bool find_two(search *self, reading_test *test, ms_number_pair *found) {
    const ms_cells numbers = self->numbers;
    for (uint32_t i = 0; i < numbers.count && ms_scene_spend(self->scene, numbers.count); i++) {
        for (uint32_t j = 0; j < numbers.count; j++) {
            *found = (ms_number_pair){numbers.cells[i], numbers.cells[j]};
            if (i != j && can_share_a_cell(self->scene->position.grid, *found) &&
                passes(self, *found, test))
                return true;
        }
    }
    return false;
}

/* Takes the step if it still holds. */
static void take(search *self, ms_number_pair step) {
    const ms_pair_reading reading = ms_pair_read(self->scene, step);
    if (proves_a_cell(&reading, self->cell))
        ms_pair_learn(self->scene, &reading);
}

/* Takes all the steps of one number that are open now, and none that these open, so that each cell
 * is reached by a short way. Returns whether there were any. */
static bool take_easy_steps(search *self) {
    const uint32_t first = self->count;
    for (uint32_t i = 0; i < self->numbers.count && self->count < MAX_TAKEN; i++)
        self->count +=
            passes_alone(self, self->numbers.cells[i], proves_a_cell, &self->taken[self->count]);
    for (uint32_t i = first; i < self->count; i++)
        take(self, self->taken[i]);
    return self->count > first;
}

static bool reach_goal(search *self) {
    while (self->count < MAX_TAKEN && ms_scene_spend(self->scene, 0)) {
        if (self->supposing ? find_one(self, cannot_hold, &self->broken)
                            : ms_scene_is_known(self->scene, self->cell))
            return true;
        if (take_easy_steps(self))
            continue;
        if (self->supposing && find_two(self, cannot_hold, &self->broken))
            return true;
        /* Another pair would often lead to the cell too, but by a longer way. */
        ms_number_pair *next = &self->taken[self->count];
        const bool is_direct = !self->supposing && find_two(self, proves_the_goal, next);
        if (!is_direct && !find_two(self, proves_a_cell, next))
            return false;
        take(self, self->taken[self->count++]);
    }
    return false;
}

static void forget(search *self) {
    for (uint32_t n = 0; n < self->numbers.count; n++) {
        const ms_near around = ms_scene_around(self->scene, self->numbers.cells[n]);
        for (uint32_t i = 0; i < around.count; i++)
            self->scene->marks[around.cells[i]] &= (uint8_t)~MS_CELL_LEARNT;
    }
    self->scene->marks[self->cell] &= (uint8_t)~MS_CELL_LEARNT;
    ms_scene_spend(self->scene, (uint64_t)self->numbers.count * MS_MAX_NEIGHBOURS);
}

static bool can_drop(search *self, uint32_t dropped) {
    if (self->supposing)
        ms_forward_suppose(self->scene, self->cell);
    for (uint32_t i = 0; i < self->count; i++)
        if (i != dropped)
            take(self, self->taken[i]);
    const bool reached = self->supposing ? passes(self, self->broken, cannot_hold)
                                         : ms_scene_is_known(self->scene, self->cell);
    forget(self);
    return reached;
}

static bool run(search *self, ms_series *series) {
    if (self->supposing)
        ms_forward_suppose(self->scene, self->cell);
    const bool reached = reach_goal(self);
    forget(self);
    if (!reached)
        return false;

    /* From the last to the first, since dropping a step can free those that it rested on. */
    for (uint32_t i = self->count; i-- > 0;) {
        if (can_drop(self, i)) {
            self->count--;
            memmove(&self->taken[i], &self->taken[i + 1], (self->count - i) * sizeof *self->taken);
        }
    }
    if (self->count + self->supposing > MS_MAX_STEPS)
        return ms_scene_give_up(self->scene, MS_LIMIT_STEPS);
    if (self->supposing)
        self->taken[self->count++] = self->broken;
    memcpy(series->steps, self->taken, self->count * sizeof *self->taken);
    series->count = self->count;
    return true;
}

bool ms_forward_prove(ms_scene *scene, ms_cells numbers, uint32_t cell, ms_series *series) {
    return run(&(search){scene, numbers, cell, .supposing = false}, series);
}

bool ms_forward_refute(ms_scene *scene, ms_cells numbers, uint32_t cell, ms_series *series) {
    return run(&(search){scene, numbers, cell, .supposing = true}, series);
}
