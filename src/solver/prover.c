/* Counts what follows from chosen numbers. Its field has links for those numbers only, so to the
 * code in count/ the others are not there. Only whether a risk is 0 or 1 matters here, so every
 * total that a part can hold gets the same weight. */
#include "minesweeper/prover.h"

#include <stdlib.h>
#include <string.h>

#include "solver/count/odds.h"
#include "solver/count/risk.h"
#include "solver/count/totals.h"

enum {
    STEPS_A_NUMBER = 100,
};

struct ms_prover {
    ms_workspace work;
    ms_field field;
    const char *symbols;
    float *risks; /* One a spot. They hold for linked cells only. */
    ms_verdict interior;

    uint32_t linked[MS_PROVER_MAX_NUMBERS]; /* The spots of the chosen numbers. */
    uint32_t linked_count;

    /* One of each for a part. */
    ms_sweep sweeps[MS_PROVER_MAX_NUMBERS];
    ms_tally tallies[MS_PROVER_MAX_NUMBERS];
    ms_tally *tally_list[MS_PROVER_MAX_NUMBERS];
};

ms_prover *ms_prover_new(const ms_position *position, int64_t steps, size_t bytes) {
    ms_prover *prover = malloc(sizeof *prover);
    if (!prover)
        return NULL;
    ms_workspace *work = &prover->work;
    ms_workspace_init(work, (ms_budget){.steps_left = steps, .bytes_left = bytes});
    prover->symbols = position->symbols;
    prover->interior = MS_VERDICT_NONE;
    prover->linked_count = 0;

    /* Taking one byte gives the sweeper its first block, which it then keeps. */
    const bool has_field = ms_field_init(&prover->field, position, &work->arena);
    prover->risks = ms_arena_take(&work->arena, prover->field.spots, sizeof *prover->risks);
    if (!has_field || !prover->risks || !ms_arena_take(&work->sweeper.layers, 1, 1)) {
        ms_prover_free(prover);
        return NULL;
    }
    memset(prover->field.links, 0, prover->field.spots);
    return prover;
}

void ms_prover_free(ms_prover *prover) {
    if (prover)
        ms_workspace_close(&prover->work);
    free(prover);
}

void ms_prover_set_mine(ms_prover *prover, uint32_t cell, bool known) {
    ms_field *field = &prover->field;
    uint8_t *kind = &field->kinds[ms_field_spot_of_cell(field, cell)];
    const int change = known - (*kind == MS_SPOT_MINE);
    *kind = known ? MS_SPOT_MINE : MS_SPOT_UNKNOWN;
    field->unknown -= change;
    field->mines_left -= change;
}

/* Clears the links of the chosen numbers and their cells, and the tags that counting left there. */
static void unlink_numbers(ms_prover *prover) {
    ms_field *field = &prover->field;
    for (; prover->linked_count > 0; prover->linked_count--) {
        const uint32_t number = prover->linked[prover->linked_count - 1];
        for (unsigned rest = field->links[number]; rest; rest &= rest - 1) {
            const uint32_t spot = ms_field_toward(field, number, rest);
            field->links[spot] = field->tags[spot] = 0;
        }
        field->links[number] = field->tags[number] = 0;
    }
}

static void link_number(ms_prover *prover, uint32_t cell) {
    ms_field *field = &prover->field;
    const uint32_t number = ms_field_spot_of_cell(field, cell);
    const int mines = ms_directions_count(ms_field_around(field, number, MS_SPOT_MINE));
    ms_field_link_number(field, number, prover->symbols[cell] - '0' - mines);
    prover->linked[prover->linked_count++] = number;
}

static bool count_part(ms_prover *prover, const ms_part *part, uint32_t index) {
    ms_sweeper *sweeper = &prover->work.sweeper;
    ms_sweep *sweep = &prover->sweeps[index];
    if (ms_sweep_count(sweeper, &prover->field, part, sweep) != MS_COUNTED)
        return false;
    double *weights = ms_arena_take(&sweeper->layers, sweep->length, sizeof *weights);
    if (!weights)
        return false;
    for (uint32_t i = 0; i < sweep->length; i++)
        weights[i] = sweep->counts[i] > 0;
    prover->tallies[index] = (ms_tally){sweep->fewest, sweep->length, weights};
    prover->tally_list[index] = &prover->tallies[index];
    return true;
}

static bool find_risks(ms_prover *prover, bool with_total) {
    const ms_field *field = &prover->field;
    ms_sweeper *sweeper = &prover->work.sweeper;
    ms_range interior = {0, field->unknown};
    uint32_t parts = 0;
    for (uint32_t i = 0; i < prover->linked_count; i++) {
        const uint32_t number = prover->linked[i];
        if (!field->links[number] || field->tags[number])
            continue;
        const ms_part part = ms_part_find(field, number);
        interior.high -= (int32_t)part.cell_count;
        if (!count_part(prover, &part, parts++))
            return false;
    }
    if (with_total) {
        const ms_restriction totals = ms_totals_restrict(prover->tally_list, parts, interior,
                                                         field->mines_left, &sweeper->layers);
        if (!totals.possible || !totals.complete)
            return false;
        if (!totals.above_low || !totals.below_high)
            prover->interior = totals.above_low ? MS_VERDICT_MINE : MS_VERDICT_SAFE;
    }
    for (uint32_t i = 0; i < parts; i++)
        if (!ms_sweep_risks(sweeper, field, &prover->sweeps[i], prover->tallies[i].values,
                            prover->risks))
            return false;
    return true;
}

ms_prover_outcome ms_prover_consider(ms_prover *prover, const uint32_t *numbers, uint32_t count,
                                     bool with_total) {
    ms_workspace *work = &prover->work;
    unlink_numbers(prover);
    prover->interior = MS_VERDICT_NONE;
    if (!ms_budget_spend(&work->budget, (uint64_t)(count + 1) * STEPS_A_NUMBER))
        return MS_PROVER_TOO_HARD;
    for (uint32_t i = 0; i < count; i++)
        link_number(prover, numbers[i]);

    const ms_arena start = work->sweeper.layers;
    const bool found = find_risks(prover, with_total);
    ms_arena_rewind(&work->sweeper.layers, start);
    if (work->budget.out_of_memory)
        return MS_PROVER_NO_MEMORY;
    return found ? MS_PROVER_DONE : MS_PROVER_TOO_HARD;
}

ms_verdict ms_prover_verdict(const ms_prover *prover, uint32_t cell) {
    const ms_field *field = &prover->field;
    const uint32_t spot = ms_field_spot_of_cell(field, cell);
    if (field->kinds[spot] != MS_SPOT_UNKNOWN)
        return MS_VERDICT_NONE;
    if (!field->links[spot])
        return prover->interior;
    if (!ms_risk_is_proof(prover->risks[spot]))
        return MS_VERDICT_NONE;
    return prover->risks[spot] == 0 ? MS_VERDICT_SAFE : MS_VERDICT_MINE;
}
