/* Finds what is wrong with an impossible position. A trial runs the solver's deducing and counting
 * on some of the numbers, with no total of mines. If all the numbers pass it, their counts give the
 * totals that would fit. If they fail, numbers are left out for as long as the rest still fail:
 * first half of them at a time, then a quarter, and at last one by one. */
#include "minesweeper/diagnosis.h"

#include <string.h>

#include "solver/count/odds.h"

enum {
    MAX_BYTES = 31 << 20,
    HARD_PART_STEPS = 100000000, /* As many as an analysis has, shared by all the trials. */
    MAX_STEPS = 300000000,       /* No trial begins after this many. */
    STEPS_A_CELL = 20,           /* For setting a trial up, and deducing. */
};

typedef struct {
    const ms_position *position;
    ms_workspace work;
    uint64_t steps;
    uint32_t *suspects; /* The cells of the numbers that may be to blame, in reading order. */
    uint32_t count;
} inquiry;

/* The suspects that a trial leaves out, from index `first` up to but not including `end`. */
typedef struct {
    uint32_t first, end;
} excused;

typedef struct {
    bool failed; /* It is proven that no layout fits. */
    bool exact;  /* Every part was counted, so the bounds are true. */
    uint32_t min_mines, max_mines;
} verdict;

/* A rectangle of the board. */
typedef struct {
    ms_point corner;
    ms_grid grid;
} window;

static bool is_number(char symbol) {
    return symbol >= '0' && symbol <= '8';
}

static bool is_excused(excused out, uint32_t index) {
    return index >= out.first && index < out.end;
}

/* Takes every number that says something as a suspect. A number with too few hidden neighbours is
 * the plainest cause there is, so the first of those becomes the only suspect. */
static void find_suspects(inquiry *self) {
    const ms_grid grid = self->position->grid;
    const char *symbols = self->position->symbols;
    for (ms_point at = {0, 0}; at.y < grid.height; at.y++) {
        for (at.x = 0; at.x < grid.width; at.x++) {
            const uint32_t cell = ms_grid_index(grid, at);
            if (!is_number(symbols[cell]))
                continue;
            uint32_t around[MS_MAX_NEIGHBOURS];
            int hidden = 0;
            for (unsigned i = ms_grid_neighbours(grid, cell, around); i-- > 0;)
                hidden += !is_number(symbols[around[i]]);
            if (symbols[cell] - '0' > hidden) {
                self->suspects[0] = cell;
                self->count = 1;
                return;
            }
            if (hidden > 0)
                self->suspects[self->count++] = cell;
        }
    }
}

/* The smallest window with the suspects on trial and their neighbours. There must be one. */
static window window_around(const inquiry *self, excused out) {
    const ms_grid grid = self->position->grid;
    ms_point low = {grid.width, grid.height};
    ms_point high = {0, 0};
    for (uint32_t i = 0; i < self->count; i++) {
        if (is_excused(out, i))
            continue;
        const ms_point at = ms_grid_point(grid, self->suspects[i]);
        low = (ms_point){at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y};
        high = (ms_point){at.x > high.x ? at.x : high.x, at.y};
    }
    low = (ms_point){low.x - (low.x > 0), low.y - (low.y > 0)};
    high = (ms_point){high.x + (high.x + 1 < grid.width), high.y + (high.y + 1 < grid.height)};
    return (window){low, {high.x - low.x + 1, high.y - low.y + 1}};
}

/* Leaves a number revealed, but saying nothing about its neighbours. */
static void silence(ms_field *field, uint32_t number) {
    for (unsigned rest = field->links[number]; rest; rest &= rest - 1)
        field->links[ms_field_toward(field, number, rest)] &=
            (uint8_t) ~(0x80U >> __builtin_ctz(rest));
    field->links[number] = 0;
    field->needs[number] = 0;
}

/* Builds the field of a window, in which only the suspects on trial speak. */
static bool set_up(inquiry *self, window view, excused out, ms_field *field) {
    const ms_grid grid = self->position->grid;
    char *symbols = ms_arena_take(&self->work.arena, ms_grid_cells(view.grid), 1);
    if (!symbols)
        return false;
    for (uint32_t y = 0; y < view.grid.height; y++) {
        const uint32_t row = ms_grid_index(grid, (ms_point){view.corner.x, view.corner.y + y});
        memcpy(&symbols[(size_t)y * view.grid.width], &self->position->symbols[row],
               view.grid.width);
    }
    if (!ms_field_init(field, &(ms_position){view.grid, 0, symbols}, &self->work.arena))
        return false;

    for (uint32_t i = 0; i < self->count; i++) {
        if (is_excused(out, i))
            continue;
        const ms_point at = ms_grid_point(grid, self->suspects[i]);
        field->tags[ms_field_spot(field, (ms_point){at.x - view.corner.x, at.y - view.corner.y})] =
            1;
    }
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        if (field->kinds[spot] == MS_SPOT_NUMBER && !field->tags[spot])
            silence(field, spot);
    }
    memset(field->tags, 0, field->spots);
    return true;
}

/* As in an analysis, a part spends its own steps first, so a hard one cannot starve the rest. */
static void count_part(inquiry *self, const ms_field *field, const ms_part *part, verdict *found) {
    ms_budget *budget = &self->work.budget;
    const int64_t shared = budget->steps_left > 0 ? budget->steps_left : 0;
    const int64_t allowed = shared + (int64_t)part->cell_count * MS_OWN_STEPS_A_CELL;
    const ms_arena start = self->work.sweeper.layers;
    budget->steps_left = allowed;
    ms_sweep sweep;
    const ms_counting counting = ms_sweep_count(&self->work.sweeper, field, part, &sweep);
    self->steps += (uint64_t)(allowed - budget->steps_left);
    if (budget->steps_left > shared)
        budget->steps_left = shared;

    found->failed = counting == MS_NO_LAYOUT;
    found->exact &= counting == MS_COUNTED;
    if (counting == MS_COUNTED) {
        found->min_mines += sweep.fewest;
        found->max_mines -= part->cell_count - (sweep.fewest + sweep.length - 1);
    }
    ms_arena_rewind(&self->work.sweeper.layers, start);
}

static verdict judge(inquiry *self, ms_field *field) {
    /* Deducing also checks the total. With this many spare mines and cells, that always passes. */
    const int32_t spare = field->unknown;
    field->mines_left = spare;
    field->unknown += spare;
    if (!ms_field_deduce(field))
        return (verdict){.failed = true};

    const uint32_t settled = (uint32_t)(spare - field->mines_left);
    verdict found = {false, true, settled, settled + (uint32_t)(field->unknown - spare)};
    for (uint32_t spot = 0; spot < field->spots && !found.failed; spot++) {
        if (field->links[spot] && !field->tags[spot]) {
            const ms_part part = ms_part_find(field, spot);
            count_part(self, field, &part, &found);
        }
    }
    return found;
}

static verdict try_suspects(inquiry *self, window view, excused out) {
    const ms_arena start = self->work.arena;
    ms_field field;
    const verdict found = set_up(self, view, out, &field) ? judge(self, &field) : (verdict){0};
    ms_arena_rewind(&self->work.arena, start);
    self->steps += (uint64_t)ms_grid_cells(view.grid) * STEPS_A_CELL;
    return found;
}

static bool may_go_on(const inquiry *self) {
    return self->count > 1 && self->steps < MAX_STEPS && !self->work.budget.out_of_memory;
}

/* Drops each run of `length` suspects without which the rest still fail. */
static void drop_runs(inquiry *self, uint32_t length) {
    for (uint32_t first = 0; first < self->count && length < self->count && may_go_on(self);) {
        const excused out = {first, first + length < self->count ? first + length : self->count};
        if (try_suspects(self, window_around(self, out), out).failed) {
            memmove(&self->suspects[first], &self->suspects[out.end],
                    (self->count - out.end) * sizeof *self->suspects);
            self->count -= out.end - first;
        } else {
            first = out.end;
        }
    }
}

static void diagnose(inquiry *self, ms_diagnosis *diagnosis) {
    find_suspects(self);
    const verdict all = try_suspects(self, (window){.grid = self->position->grid}, (excused){0});
    if (!all.failed) {
        *diagnosis = (ms_diagnosis){
            .has_range = all.exact, .min_mines = all.min_mines, .max_mines = all.max_mines};
        return;
    }
    for (uint32_t length = self->count; length > 1;) {
        length = (length + 1) / 2;
        drop_runs(self, length);
    }
    if (self->count <= MS_MAX_BLAMED) {
        diagnosis->cell_count = self->count;
        memcpy(diagnosis->cells, self->suspects, self->count * sizeof *self->suspects);
    }
}

ms_result ms_solver_diagnose(const ms_position *position, ms_diagnosis *diagnosis) {
    *diagnosis = (ms_diagnosis){0};
    inquiry self = {.position = position};
    ms_workspace_init(&self.work,
                      (ms_budget){.steps_left = HARD_PART_STEPS, .bytes_left = MAX_BYTES});
    self.suspects =
        ms_arena_take(&self.work.arena, ms_grid_cells(position->grid), sizeof *self.suspects);

    /* Taking one byte gives the sweeper its first block, which saves allocating one for each part.
     */
    if (self.suspects && ms_arena_take(&self.work.sweeper.layers, 1, 1))
        diagnose(&self, diagnosis);
    const bool out_of_memory = self.work.budget.out_of_memory;
    ms_workspace_close(&self.work);
    return out_of_memory ? MS_NO_MEMORY : MS_OK;
}
