/* Lays mines at random, proves as much of the board as logic can, and moves a mine wherever the
 * proof sticks. For a grade, the proof uses only that grade's steps, and a board that easier ones
 * would clear is thrown away. See docs/solver.md. */
#include "minesweeper/no_guess.h"

#include "solver/no_guess/proof.h"

enum {
    OPENING_CELLS = MS_MAX_NEIGHBOURS + 1,
    MAX_WORK = 75000000, /* About 15 passes over the largest board. */
    MAX_FAILED_SWAPS = 64,
    PASSES_PER_LAYOUT = 16,
    FRONTIER_DRAWS = 4,
    WALL_DRAWS = 8,
    FEW_CELLS = 3,
};

typedef struct {
    ms_settings settings;
    uint32_t first;
    ms_rng *rng;
    uint64_t max_work;
    uint8_t *layout;
    ms_proof *proof;
    bool out_of_memory;
} search;

/* For each grade, the steps that clear its boards, and those that must not. A hard board is allowed
 * steps by counting as well. */
static const struct {
    ms_steps enough;
    ms_steps too_few;
} grades[] = {
    [MS_LOGIC_NONE] = {.enough = MS_STEPS_TWO_NUMBERS},
    [MS_LOGIC_EASY] = {MS_STEPS_ONE_NUMBER, MS_STEPS_CASCADE},
    [MS_LOGIC_MEDIUM] = {MS_STEPS_TWO_NUMBERS, MS_STEPS_ONE_NUMBER},
    [MS_LOGIC_HARD] = {MS_STEPS_TWO_NUMBERS, MS_STEPS_TWO_NUMBERS},
};

uint32_t ms_no_guess_max_mines(ms_grid grid) {
    const uint32_t shorter = grid.width < grid.height ? grid.width : grid.height;
    const uint32_t longer = grid.width < grid.height ? grid.height : grid.width;

    /* In a single row nothing is known beyond a mine. In a double row no number can tell a mine
     * from the cell across from it. */
    if (shorter == 1)
        return longer > 3 ? 1 : 0;
    if (shorter == 2)
        return 0;

    /* The longer and narrower a board is, the sooner its mines cut it in two. The caps stay below
     * the density at which a search takes a second. That lies between 50% and 60% on 30x16, 45% and
     * 50% on 50x50, and 15% and 20% on 3x1000, and at about 35% on 1000x1000. */
    uint32_t percent = 15;
    if (longer <= 16)
        percent = 50;
    else if (longer <= 30)
        percent = 45;
    else if (longer <= 50)
        percent = 40;
    else if (shorter >= 8)
        percent = 25;
    return (ms_grid_cells(grid) - OPENING_CELLS) * percent / 100;
}

ms_logic_range ms_no_guess_range(ms_logic logic, ms_grid grid) {
    /* Few mines seldom make a board need the harder steps, and many seldom let the easier do. */
    static const struct {
        uint32_t min_side, max_side, min_percent, max_percent;
    } ranges[] = {
        [MS_LOGIC_EASY] = {5, 100, 5, 30},
        [MS_LOGIC_MEDIUM] = {5, 100, 10, 30},
        [MS_LOGIC_HARD] = {5, 50, 10, 25},
    };
    const uint32_t cells = ms_grid_cells(grid);
    const uint32_t most = cells * ranges[logic].max_percent / 100;
    const uint32_t cap = ms_no_guess_max_mines(grid);
    return (ms_logic_range){
        .min_side = ranges[logic].min_side,
        .max_side = ranges[logic].max_side,
        .min_mines = (cells * ranges[logic].min_percent + 99) / 100,
        .max_mines = most < cap ? most : cap,
    };
}

/* Where the undecided cells are all mines or all safe, the total of mines tells which. */
static bool is_cleared(const search *self) {
    const ms_undecided undecided = ms_proof_undecided(self->proof);
    return undecided.mines == 0 || undecided.safe == 0;
}

static bool is_out_of_work(const search *self) {
    return self->out_of_memory || ms_proof_work(self->proof) > self->max_work;
}

/* For a hard board, makes steps by counting for as long as they open a cell. */
static void count_onwards(search *self) {
    while (self->settings.logic == MS_LOGIC_HARD && !is_cleared(self) && !is_out_of_work(self)) {
        const uint32_t safe = ms_proof_undecided(self->proof).safe;
        self->out_of_memory = ms_proof_count(self->proof, self->settings.mines) != MS_OK;
        if (ms_proof_undecided(self->proof).safe == safe)
            return;
        ms_proof_advance(self->proof);
    }
}

/* Starts the proof again, and makes all the steps that it can. */
static void prove(search *self, ms_steps steps) {
    ms_proof_start(self->proof, self->layout, self->first, steps);
    ms_proof_advance(self->proof);
}

/* Draws a cell to swap from those next to a number. Taking a mine away from there helps more often
 * than adding one, which over time would push the mines into the last corner. So the draw prefers a
 * safe cell while the undecided cells are denser than the whole board, and a mine otherwise. */
static bool draw_stuck_cell(search *self, uint32_t *cell) {
    const ms_undecided undecided = ms_proof_undecided(self->proof);
    const bool crowded_ahead = (uint64_t)undecided.mines * ms_grid_cells(self->settings.grid) >
                               (uint64_t)self->settings.mines * (undecided.safe + undecided.mines);
    for (int draw = 0; draw < FRONTIER_DRAWS; draw++) {
        if (!ms_proof_draw_frontier(self->proof, self->rng, cell))
            return false;
        if (self->layout[*cell] != crowded_ahead)
            break;
    }
    return true;
}

/* Keeps a swap only if it opens a cell, so that the board stays as near to random as it can. */
static bool try_swap(search *self, uint32_t cell) {
    const ms_undecided before = ms_proof_undecided(self->proof);
    const uint32_t other = ms_proof_draw_undecided(self->proof, self->rng, !self->layout[cell]);
    ms_proof_swap(self->proof, cell, other);
    ms_proof_advance(self->proof);
    const ms_undecided after = ms_proof_undecided(self->proof);
    if (after.safe < before.safe || is_cleared(self))
        return true;

    ms_proof_take_back(self->proof, before.mines - after.mines);
    ms_proof_swap(self->proof, cell, other);
    ms_proof_advance(self->proof);
    return false;
}

/* One pass from the first reveal. It gives up at a wall of mines, or where no swap helps. */
static bool prove_and_repair(search *self) {
    prove(self, grades[self->settings.logic].enough);
    count_onwards(self);

    for (unsigned failures = 0; !is_cleared(self);) {
        uint32_t cell = 0;
        if (failures == MAX_FAILED_SWAPS || is_out_of_work(self) || !draw_stuck_cell(self, &cell))
            return false;
        failures = try_swap(self, cell) ? 0 : failures + 1;
        if (failures == 0)
            count_onwards(self);
    }
    return true;
}

static bool is_in_opening(const search *self, uint32_t cell) {
    const ms_point at = ms_grid_point(self->settings.grid, cell);
    const ms_point first = ms_grid_point(self->settings.grid, self->first);
    return at.x + 1 - first.x <= 2 && at.y + 1 - first.y <= 2;
}

static uint32_t draw_free_cell(search *self) {
    for (;;) {
        const uint32_t cell = ms_rng_below(self->rng, ms_grid_cells(self->settings.grid));
        if (!self->layout[cell] && !is_in_opening(self, cell))
            return cell;
    }
}

/* Gives each undecided safe cell a way out by moving a mine next to it. This voids the proof.
 *
 * Usually the cell changes places with a proven mine, which disturbs little else. But the two can
 * change back and forth for ever, and a cell deep among mines touches no proven one. So when only a
 * few safe cells are left, any mine next to them is moved to a random free cell instead. */
static void breach_walls(search *self) {
    const bool last_few = ms_proof_undecided(self->proof).safe <= FEW_CELLS;

    for (uint32_t cell = 0; cell < ms_grid_cells(self->settings.grid); cell++) {
        if (self->layout[cell] || ms_proof_is_decided(self->proof, cell))
            continue;
        uint32_t neighbours[MS_MAX_NEIGHBOURS];
        const unsigned count = ms_grid_neighbours(self->settings.grid, cell, neighbours);
        for (int draw = 0; draw < WALL_DRAWS; draw++) {
            const uint32_t wall = neighbours[ms_rng_below(self->rng, count)];
            if (self->layout[wall] && (last_few || ms_proof_is_decided(self->proof, wall))) {
                self->layout[wall] = 0;
                self->layout[last_few ? draw_free_cell(self) : cell] = 1;
                break;
            }
        }
    }
}

static bool find_layout(search *self) {
    for (unsigned pass = 0; !is_out_of_work(self); pass++) {
        if (pass % PASSES_PER_LAYOUT == 0)
            ms_layout_lay(&self->settings, self->first, self->rng, self->layout);
        else
            breach_walls(self);
        if (prove_and_repair(self))
            return true;
    }
    return false;
}

/* Whether a layout from find_layout has the grade that is wanted. A swap may have spoilt an earlier
 * step by counting, so a hard board is proven once more as it stands. */
static bool has_grade(search *self) {
    const ms_logic logic = self->settings.logic;
    if (logic == MS_LOGIC_NONE)
        return true;
    prove(self, grades[logic].too_few);
    if (is_cleared(self))
        return false;
    count_onwards(self);
    return logic != MS_LOGIC_HARD || is_cleared(self);
}

static bool is_in_range(const ms_settings *settings) {
    const ms_grid grid = settings->grid;
    if (settings->logic == MS_LOGIC_NONE)
        return settings->mines <= ms_no_guess_max_mines(grid);
    const ms_logic_range range = ms_no_guess_range(settings->logic, grid);
    return ms_logic_range_has_grid(range, grid) && settings->mines >= range.min_mines &&
           settings->mines <= range.max_mines;
}

ms_result ms_no_guess_search(const ms_settings *settings, uint32_t first, ms_rng *rng,
                             uint64_t max_work, uint8_t *layout) {
    search self = {.settings = *settings, .first = first, .rng = rng, .max_work = max_work};
    self.settings.first_click = MS_FIRST_CLICK_OPENING;
    self.layout = layout;
    self.proof = ms_proof_new(settings->grid);
    if (!self.proof)
        return MS_NO_MEMORY;

    bool found = false;
    while (!found && find_layout(&self))
        found = has_grade(&self);
    ms_proof_free(self.proof);
    if (self.out_of_memory)
        return MS_NO_MEMORY;
    return found ? MS_OK : MS_NO_GUESS_FAILED;
}

ms_result ms_no_guess_lay(const ms_settings *settings, uint32_t first, ms_rng *rng,
                          uint8_t *layout) {
    if (!is_in_range(settings))
        return MS_NO_GUESS_FAILED;
    return ms_no_guess_search(settings, first, rng, MAX_WORK, layout);
}
