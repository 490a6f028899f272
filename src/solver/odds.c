#include "odds.h"

#include <math.h>
#include <string.h>

#include "estimate.h"
#include "risk.h"
#include "weights.h"

enum {
    /* Past this, a sweep is not kept until its weights are known, but made again then. */
    MAX_KEPT_BYTES = 2 << 20,
    FIRST_CAPACITY = 16,
};

/* A part whose number of mines varies, so that its risks depend on the rest of the board. */
typedef struct {
    ms_tally tally; /* First, so that a pointer to it is a pointer to the whole. */
    uint32_t start;
    const ms_sweep *kept;
} open_part;

typedef struct {
    ms_workspace *work;
    const ms_field *field;
    ms_odds *odds;

    ms_tally **tallies; /* Those of the open parts. */
    uint32_t open_count, capacity;
    int32_t fixed_mines; /* In the parts that always hold the same number. */
    ms_range hard_bounds;
    double hard_mines; /* An estimate. */
} census;

void ms_workspace_init(ms_workspace *work, ms_budget budget) {
    *work = (ms_workspace){
        .budget = budget,
        .arena = {.budget = &work->budget},
        .sweeper = {.layers = {.budget = &work->budget}},
    };
}

void ms_workspace_close(ms_workspace *work) {
    ms_sweeper_close(&work->sweeper);
    ms_arena_close(&work->arena);
}

static bool make_room(census *all) {
    if (all->open_count < all->capacity)
        return true;
    const uint32_t capacity = all->capacity ? 2 * all->capacity : FIRST_CAPACITY;
    ms_tally **tallies = ms_arena_take(&all->work->arena, capacity, sizeof(ms_tally *));
    if (!tallies)
        return false;
    if (all->tallies)
        memcpy(tallies, all->tallies, all->open_count * sizeof(ms_tally *));
    all->tallies = tallies;
    all->capacity = capacity;
    return true;
}

static bool add_open_part(census *all, const ms_part *part, const ms_sweep *sweep, bool keep) {
    ms_arena *arena = &all->work->arena;
    open_part *open = ms_arena_take(arena, 1, sizeof *open);
    double *counts = ms_arena_take(arena, sweep->length, sizeof *counts);
    ms_sweep *kept = keep ? ms_arena_take(arena, 1, sizeof *kept) : NULL;
    if (!open || !counts || (keep && !kept) || !make_room(all))
        return false;
    memcpy(counts, sweep->counts, sweep->length * sizeof *counts);
    if (kept)
        *kept = *sweep;
    *open = (open_part){{sweep->fewest, sweep->length, counts}, part->spots[0], kept};
    all->tallies[all->open_count++] = &open->tally;
    return true;
}

static bool add_fixed_part(census *all, const ms_sweep *sweep) {
    const double weight = 1 / sweep->counts[0];
    if (!ms_sweep_risks(&all->work->sweeper, all->field, sweep, &weight, all->odds->frontier_risks))
        return false;
    all->fixed_mines += (int32_t)sweep->fewest;
    all->odds->log_layouts += log(sweep->counts[0]);
    return true;
}

static void add_hard_part(census *all, const ms_part *part) {
    const ms_range bounds = ms_estimate_bounds(all->field, part);
    all->hard_bounds.low += bounds.low;
    all->hard_bounds.high += bounds.high;
    all->hard_mines += ms_estimate_risks(all->field, part, all->odds->frontier_risks);
    all->odds->exact = false;
}

/* Sweeps with the part's own steps first, and only then with those that all parts share. */
static ms_counting sweep_part(census *all, const ms_part *part, ms_sweep *sweep) {
    ms_budget *budget = &all->work->budget;
    const int64_t shared = budget->steps_left > 0 ? budget->steps_left : 0;
    budget->steps_left = shared + (int64_t)part->cell_count * MS_OWN_STEPS_A_CELL;
    const ms_counting counting = ms_sweep_count(&all->work->sweeper, all->field, part, sweep);
    if (budget->steps_left > shared)
        budget->steps_left = shared;
    return counting;
}

/* Returns false where the part has no layout. */
static bool add_part(census *all, const ms_part *part) {
    ms_arena *layers = &all->work->sweeper.layers;
    const ms_arena start = *layers;
    ms_sweep sweep;
    const ms_counting counting = sweep_part(all, part, &sweep);
    if (counting == MS_NO_LAYOUT)
        return false;

    bool added = false;
    bool keep = false;
    if (counting == MS_COUNTED) {
        keep = sweep.length > 1 && layers->held <= MAX_KEPT_BYTES;
        added =
            sweep.length > 1 ? add_open_part(all, part, &sweep, keep) : add_fixed_part(all, &sweep);
        all->odds->log_layouts += sweep.log_scale;
    }
    if (!added)
        add_hard_part(all, part);
    if (!added || !keep)
        ms_arena_rewind(layers, start);
    all->odds->interior -= part->cell_count;
    return true;
}

static bool add_all_parts(census *all) {
    const ms_field *field = all->field;
    bool possible = true;
    for (uint32_t spot = 0; possible && spot < field->spots; spot++) {
        if (field->links[spot] && !field->marks[spot]) {
            const ms_part part = ms_part_find(field, spot);
            possible = add_part(all, &part);
        }
    }
    memset(field->marks, 0, field->spots);
    return possible;
}

/* The tally holds weights by now. */
static void finish_open_part(census *all, const open_part *open) {
    ms_sweeper *sweeper = &all->work->sweeper;
    float *risks = all->odds->frontier_risks;
    if (open->kept && ms_sweep_risks(sweeper, all->field, open->kept, open->tally.values, risks))
        return;

    /* The first sweep has paid for this one. */
    const int64_t steps_left = all->work->budget.steps_left;
    all->work->budget.steps_left = INT64_MAX;
    const ms_arena start = sweeper->layers;
    const ms_part part = ms_part_find(all->field, open->start);
    ms_sweep sweep;
    if (ms_sweep_count(sweeper, all->field, &part, &sweep) != MS_COUNTED ||
        !ms_sweep_risks(sweeper, all->field, &sweep, open->tally.values, risks))
        add_hard_part(all, &part);
    ms_arena_rewind(&sweeper->layers, start);
    all->work->budget.steps_left = steps_left;
}

static bool join_parts(census *all) {
    ms_odds *odds = all->odds;
    ms_arena *arena = &all->work->arena;
    const int32_t mines = all->field->mines_left - all->fixed_mines;
    const ms_range rest = {all->hard_bounds.low, all->hard_bounds.high + (int32_t)odds->interior};
    const ms_totals totals = ms_totals_restrict(all->tallies, all->open_count, rest, mines, arena);
    if (!totals.possible)
        return false;

    const ms_weighing weighing = ms_weights_assign(all->tallies, all->open_count, odds->interior,
                                                   mines - all->hard_mines, odds->exact, arena);
    odds->exact = weighing.exact && totals.complete;
    odds->log_layouts += weighing.log_layouts;
    if (totals.above_low && totals.below_high)
        odds->interior_risk = ms_risk_unproven(weighing.interior_risk);
    else
        odds->interior_risk = totals.above_low ? 1.0F : 0.0F;

    for (uint32_t i = 0; i < all->open_count; i++)
        finish_open_part(all, (const open_part *)all->tallies[i]);
    memset(all->field->marks, 0, all->field->spots);
    return true;
}

bool ms_odds_find(ms_workspace *work, const ms_field *field, ms_odds *odds) {
    const ms_arena arena = work->arena;
    const ms_arena layers = work->sweeper.layers;
    *odds = (ms_odds){
        .exact = true,
        .interior = (uint32_t)field->unknown,
        .frontier_risks = odds->frontier_risks,
    };
    census all = {.work = work, .field = field, .odds = odds};
    const bool possible = add_all_parts(&all) && join_parts(&all);
    ms_arena_rewind(&work->sweeper.layers, layers);
    ms_arena_rewind(&work->arena, arena);
    return possible;
}
