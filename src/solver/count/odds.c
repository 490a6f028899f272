/* Finds the risk of every unknown cell. Each part of the frontier is counted, and is then one of
 * three kinds. A fixed part always holds the same number of mines, so its risks are known at once.
 * A varying part has to wait until all the others are counted. A hard part could not be counted
 * within the budget, and gets estimates. */
#include "solver/count/odds.h"

#include <math.h>
#include <string.h>

#include "solver/count/estimate.h"
#include "solver/count/risk.h"
#include "solver/count/weights.h"

enum {
    /* A varying part's sweep is needed again once its weights are known. Sweeps are kept for that
     * until they hold this much memory, and any further ones are made a second time. */
    MAX_KEPT_BYTES = 2 << 20,
    FIRST_CAPACITY = 16,
};

/* A part whose number of mines varies, so that its risks depend on the rest of the board. */
typedef struct {
    ms_tally tally; /* First, so that a pointer to it is a pointer to the whole. */
    uint32_t start;
    const ms_sweep *kept;
} varying_part;

typedef struct {
    ms_workspace *work;
    const ms_field *field;
    ms_odds *odds;

    ms_tally **tallies; /* Those of the varying parts. */
    uint32_t varying_count, capacity;
    int32_t fixed_mines;  /* In the parts that always hold the same number. */
    ms_range hard_bounds; /* The least and the most mines in the hard parts. */
    double hard_mines;    /* An estimate of the mines in the hard parts. */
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
    if (all->varying_count < all->capacity)
        return true;
    const uint32_t capacity = all->capacity ? 2 * all->capacity : FIRST_CAPACITY;
    ms_tally **tallies = ms_arena_take(&all->work->arena, capacity, sizeof(ms_tally *));
    if (!tallies)
        return false;
    if (all->tallies)
        memcpy(tallies, all->tallies, all->varying_count * sizeof(ms_tally *));
    all->tallies = tallies;
    all->capacity = capacity;
    return true;
}

static bool add_varying_part(census *all, const ms_part *part, const ms_sweep *sweep, bool keep) {
    ms_arena *arena = &all->work->arena;
    varying_part *varying = ms_arena_take(arena, 1, sizeof *varying);
    double *counts = ms_arena_take(arena, sweep->length, sizeof *counts);
    ms_sweep *kept = keep ? ms_arena_take(arena, 1, sizeof *kept) : NULL;
    if (!varying || !counts || (keep && !kept) || !make_room(all))
        return false;
    memcpy(counts, sweep->counts, sweep->length * sizeof *counts);
    if (kept)
        *kept = *sweep;
    *varying = (varying_part){{sweep->fewest, sweep->length, counts}, part->spots[0], kept};
    all->tallies[all->varying_count++] = &varying->tally;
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
        added = sweep.length > 1 ? add_varying_part(all, part, &sweep, keep)
                                 : add_fixed_part(all, &sweep);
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
    for (uint32_t spot = 0; possible && (spot = ms_field_next_linked(field, spot)) < field->spots;
         spot++) {
        if (!field->tags[spot]) {
            const ms_part part = ms_part_find(field, spot);
            possible = add_part(all, &part);
        }
    }
    memset(field->tags, 0, field->spots);
    return possible;
}

/* Writes the risks of a varying part. ms_weights_assign has replaced its counts by weights. */
static void finish_varying_part(census *all, const varying_part *varying) {
    ms_sweeper *sweeper = &all->work->sweeper;
    float *risks = all->odds->frontier_risks;
    if (varying->kept &&
        ms_sweep_risks(sweeper, all->field, varying->kept, varying->tally.values, risks))
        return;

    /* Repeating a sweep costs no steps, since the first one showed that it fits the budget. */
    const int64_t steps_left = all->work->budget.steps_left;
    all->work->budget.steps_left = INT64_MAX;
    const ms_arena start = sweeper->layers;
    const ms_part part = ms_part_find(all->field, varying->start);
    ms_sweep sweep;
    if (ms_sweep_count(sweeper, all->field, &part, &sweep) != MS_COUNTED ||
        !ms_sweep_risks(sweeper, all->field, &sweep, varying->tally.values, risks))
        add_hard_part(all, &part);
    ms_arena_rewind(&sweeper->layers, start);
    all->work->budget.steps_left = steps_left;
}

static bool join_parts(census *all) {
    ms_odds *odds = all->odds;
    ms_arena *arena = &all->work->arena;
    const int32_t mines = all->field->mines_left - all->fixed_mines;
    const ms_range rest = {all->hard_bounds.low, all->hard_bounds.high + (int32_t)odds->interior};
    const ms_restriction totals =
        ms_totals_restrict(all->tallies, all->varying_count, rest, mines, arena);
    if (!totals.possible)
        return false;

    const ms_weighing weighing = ms_weights_assign(all->tallies, all->varying_count, odds->interior,
                                                   mines - all->hard_mines, odds->exact, arena);
    odds->exact = weighing.exact && totals.complete;
    odds->log_layouts += weighing.log_layouts;
    if (totals.above_low && totals.below_high)
        odds->interior_risk = ms_risk_unproven(weighing.interior_risk);
    else
        odds->interior_risk = totals.above_low ? 1.0F : 0.0F;

    for (uint32_t i = 0; i < all->varying_count; i++)
        finish_varying_part(all, (const varying_part *)all->tallies[i]);
    memset(all->field->tags, 0, all->field->spots);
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
