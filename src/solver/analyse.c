/* Analyses a position, which is the solver's whole job. It runs the three folders in order: deduce/
 * settles the cells that follow from one or two numbers, count/ finds the risk of every other cell,
 * and guess/ chooses a cell where none is safe. Each folder calls only those before it, and all
 * draw on one budget (budget.h). See docs/solver.md. */
#include "minesweeper/solver.h"

#include <stdlib.h>

#include "solver/count/risk.h"
#include "solver/guess/click_risk.h"
#include "solver/guess/guess.h"

enum {
    MAX_BYTES = 31 << 20, /* The last MiB of 32 is left for the allocator's own use. */
    COUNTING_STEPS = 100000000,
    STEPS_A_CELL = 20, /* For reading, deducing and writing it, which no budget limits. */
};

/* What a caller wants beside the risks of the cells. */
typedef struct {
    bool guess;
    const ms_click *click; /* May be NULL. */
    ms_click_risk *risk;
} extras;

static bool is_marked(char symbol) {
    return symbol == MS_SYMBOL_FLAG || symbol == MS_SYMBOL_QUESTION;
}

static float risk_at(const ms_field *field, const ms_odds *odds, uint32_t spot) {
    if (field->kinds[spot] == MS_SPOT_UNKNOWN)
        return ms_odds_risk(odds, field, spot);
    return field->kinds[spot] == MS_SPOT_MINE ? 1.0F : 0.0F;
}

/* Fills in every cell, and makes the first unmarked one of the lowest risk the best. */
static void write_cells(const ms_position *position, const ms_field *field, const ms_odds *odds,
                        ms_analysis *analysis) {
    ms_choice best = {.mine_probability = 1};
    uint32_t cell = 0;
    for (uint32_t y = 0; y < field->grid.height; y++) {
        const uint32_t row = ms_field_spot(field, (ms_point){0, y});
        for (uint32_t spot = row; spot < row + field->grid.width; spot++, cell++) {
            const float risk = risk_at(field, odds, spot);
            analysis->probabilities[cell] = risk;
            analysis->verdicts[cell] = MS_VERDICT_NONE;
            if (field->kinds[spot] == MS_SPOT_NUMBER || field->kinds[spot] == MS_SPOT_UNSEEN)
                continue;
            if (ms_risk_is_proof(risk))
                analysis->verdicts[cell] = risk == 0 ? MS_VERDICT_SAFE : MS_VERDICT_MINE;
            const bool marked = is_marked(position->symbols[cell]);
            if (risk < best.mine_probability ||
                (risk == best.mine_probability && best.marked && !marked))
                best = (ms_choice){cell, risk, .marked = marked};
        }
    }
    best.reason = best.mine_probability == 0 ? MS_REASON_SAFE : MS_REASON_LOWEST_RISK;
    analysis->has_best = best.mine_probability < 1;
    analysis->best = best;
}

static ms_result analyse_in(ms_workspace *work, const ms_position *position, extras wanted,
                            ms_analysis *analysis) {
    ms_field field;
    if (!ms_field_init(&field, position, &work->arena))
        return MS_NO_MEMORY;
    ms_odds odds = {.frontier_risks = ms_arena_take(&work->arena, field.spots, sizeof(float))};

    /* Taking one byte gives the sweeper its first block, which it then keeps. Otherwise each of the
     * many small sweeps would allocate a block and free it again. */
    if (!odds.frontier_risks || !ms_arena_take(&work->sweeper.layers, 1, 1))
        return MS_NO_MEMORY;
    if (!ms_field_deduce(&field) || !ms_odds_find(work, &field, &odds))
        return MS_IMPOSSIBLE_POSITION;

    /* The result is allocated last, so that its share of the budget is free during counting. */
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
    write_cells(position, &field, &odds, analysis);

    const bool guessing = wanted.guess && analysis->has_best && analysis->best.mine_probability > 0;
    const bool weighing =
        wanted.click && !ms_click_risk_at_sight(analysis, wanted.click, wanted.risk);
    ms_dilemma dilemma;
    if (!odds.exact || !(guessing || weighing) ||
        !ms_dilemma_init(&dilemma, work, &field, &odds, position->symbols))
        return MS_OK;
    if (guessing)
        ms_guess_choose(&dilemma, &analysis->best);
    if (weighing)
        ms_click_risk_by_trial(&dilemma, wanted.click, wanted.risk);
    return MS_OK;
}

static ms_result analyse(const ms_position *position, extras wanted, ms_analysis *analysis) {
    ms_workspace work;
    ms_workspace_init(&work, (ms_budget){.steps_left = COUNTING_STEPS, .bytes_left = MAX_BYTES});
    *analysis = (ms_analysis){0};
    ms_result result = analyse_in(&work, position, wanted, analysis);
    analysis->steps =
        work.budget.steps_spent + (uint64_t)ms_grid_cells(position->grid) * STEPS_A_CELL;
    /* Counting that ran out of memory took longer than its steps say, and estimating counts none.
     */
    if (!analysis->exact)
        analysis->steps += COUNTING_STEPS;
    if (work.budget.out_of_memory)
        result = MS_NO_MEMORY;
    if (result != MS_OK)
        ms_solver_close_analysis(analysis);
    ms_workspace_close(&work);
    return result;
}

ms_result ms_solver_analyse(const ms_position *position, ms_analysis *analysis) {
    return analyse(position, (extras){.guess = true}, analysis);
}

ms_result ms_solver_analyse_click(const ms_position *position, const ms_click *click,
                                  ms_analysis *analysis, ms_click_risk *risk) {
    return analyse(position, (extras){true, click, risk}, analysis);
}

ms_result ms_solver_analyse_plainly(const ms_position *position, ms_analysis *analysis) {
    return analyse(position, (extras){.guess = false}, analysis);
}

void ms_solver_close_analysis(ms_analysis *analysis) {
    free(analysis->probabilities); /* The verdicts lie in the same block. */
    *analysis = (ms_analysis){0};
}
