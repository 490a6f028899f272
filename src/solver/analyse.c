#include "analyse.h"

#include <stdlib.h>

#include "guess.h"

enum {
    MAX_BYTES = 31 << 20, /* The last MiB of 32 is left for the allocator's own use. */
    COUNTING_STEPS = 150000000,
};

static bool is_marked(char symbol) {
    return symbol == MS_SYMBOL_FLAG || symbol == MS_SYMBOL_QUESTION;
}

static void write_risks(const ms_field *field, const ms_odds *odds, ms_analysis *analysis) {
    const float by_kind[] = {[MS_SPOT_UNKNOWN] = odds->interior_risk, [MS_SPOT_MINE] = 1};
    const ms_grid grid = field->grid;
    float *probability = analysis->probabilities;
    uint8_t *verdict = analysis->verdicts;
    for (uint32_t y = 0; y < grid.height; y++) {
        const uint32_t row = ms_field_spot(field, (ms_point){0, y});
        for (uint32_t spot = row; spot < row + grid.width; spot++) {
            const uint8_t kind = field->kinds[spot];
            const bool frontier = (kind == MS_SPOT_UNKNOWN) & (field->links[spot] != 0);
            const float risk = *(frontier ? &odds->frontier_risks[spot] : &by_kind[kind]);
            const bool safe = (risk == 0) & (kind != MS_SPOT_NUMBER);
            *probability++ = risk;
            *verdict++ = (uint8_t)(safe * MS_VERDICT_SAFE + (risk == 1) * MS_VERDICT_MINE);
        }
    }
}

static ms_choice choice_of(const ms_position *position, const ms_analysis *analysis,
                           uint32_t cell) {
    return (ms_choice){cell, analysis->probabilities[cell], is_marked(position->symbols[cell])};
}

static void choose_lowest_risk(const ms_position *position, ms_analysis *analysis) {
    float lowest = 1;
    const uint32_t cells = ms_grid_cells(position->grid);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const float risk = analysis->probabilities[cell];
        const bool revealed = (risk == 0) & (analysis->verdicts[cell] == MS_VERDICT_NONE);
        if (revealed | (risk > lowest))
            continue;
        if (risk < lowest || (analysis->best.marked && !is_marked(position->symbols[cell]))) {
            lowest = risk;
            analysis->has_best = true;
            analysis->best = choice_of(position, analysis, cell);
        }
    }
}

static ms_result analyse_in(ms_workspace *work, const ms_position *position, bool with_guess,
                            ms_analysis *analysis) {
    ms_field field;
    if (!ms_field_init(&field, position, &work->arena))
        return MS_NO_MEMORY;
    ms_odds odds = {.frontier_risks = ms_arena_take(&work->arena, field.spots, sizeof(float))};

    /* With a block in hand, the many small sweeps do not each allocate and free one. */
    if (!odds.frontier_risks || !ms_arena_take(&work->sweeper.layers, 1, 1))
        return MS_NO_MEMORY;
    if (!ms_field_deduce(&field) || !ms_odds_find(work, &field, &odds))
        return MS_IMPOSSIBLE_POSITION;

    /* The result comes last, so that counting could use its share of the memory. */
    const size_t cells = ms_grid_cells(position->grid);
    const size_t result_size = cells * (sizeof *analysis->probabilities + 1);
    if (work->budget.bytes_left < result_size)
        ms_sweeper_close(&work->sweeper);
    work->budget.bytes_left -= result_size;
    analysis->probabilities = malloc(result_size);
    if (!analysis->probabilities)
        return MS_NO_MEMORY;
    analysis->verdicts = (uint8_t *)(analysis->probabilities + cells);
    analysis->exact = odds.exact;
    write_risks(&field, &odds, analysis);

    choose_lowest_risk(position, analysis);
    if (with_guess && odds.exact && analysis->has_best && analysis->best.mine_probability > 0) {
        const uint32_t spot = ms_guess_choose(work, &field, &odds, position->symbols);
        if (spot != MS_NO_SPOT)
            analysis->best = choice_of(position, analysis, ms_field_cell(&field, spot));
    }
    return MS_OK;
}

static ms_result analyse(const ms_position *position, bool with_guess, ms_analysis *analysis) {
    ms_workspace work = {
        .budget = {.steps_left = COUNTING_STEPS, .bytes_left = MAX_BYTES},
        .arena = {.budget = &work.budget},
        .sweeper = {.layers = {.budget = &work.budget}},
    };
    *analysis = (ms_analysis){0};
    ms_result result = analyse_in(&work, position, with_guess, analysis);
    if (work.budget.out_of_memory)
        result = MS_NO_MEMORY;
    if (result != MS_OK)
        ms_solver_close_analysis(analysis);
    ms_sweeper_close(&work.sweeper);
    ms_arena_close(&work.arena);
    return result;
}

ms_result ms_solver_analyse(const ms_position *position, ms_analysis *analysis) {
    return analyse(position, true, analysis);
}

ms_result ms_solver_analyse_plainly(const ms_position *position, ms_analysis *analysis) {
    return analyse(position, false, analysis);
}

void ms_solver_close_analysis(ms_analysis *analysis) {
    free(analysis->probabilities); /* The verdicts lie in the same block. */
    *analysis = (ms_analysis){0};
}
