/* Explains a proven cell. It tries the rules in order of ease, stops at the first that proves any
 * cell, and writes out the easiest plan that it found. scene.h is the place to read on. */
#include <stdlib.h>

#include "coach/counting.h"
#include "coach/words.h"

enum {
    MAX_WORK = 100000000,
    CELLS_OF_A_PAIR = 2 + 2 * MS_MAX_NEIGHBOURS, /* Its numbers and their neighbours. */
};

/* What the first look at the cells finds. */
typedef struct {
    uint32_t safe;
    uint32_t right_flags;
    uint32_t wrong_flags;
} census;

static bool is_flagged(const ms_scene *scene, uint32_t cell, ms_verdict verdict) {
    return scene->position.symbols[cell] == MS_SYMBOL_FLAG && scene->verdicts[cell] == verdict;
}

static census start_scene(ms_scene *scene) {
    census found = {0};
    for (uint32_t cell = 0; cell < ms_scene_cells(scene); cell++) {
        const bool right = is_flagged(scene, cell, MS_VERDICT_MINE) && cell != scene->chosen;
        scene->rounds[cell] = right ? MS_ROUND_OF_FLAGS : MS_NO_ROUND;
        scene->marks[cell] = 0;
        found.right_flags += right;
        found.wrong_flags += is_flagged(scene, cell, MS_VERDICT_SAFE);
        found.safe += scene->verdicts[cell] == MS_VERDICT_SAFE;
    }
    return found;
}

static ms_result plan_easiest_cell(ms_scene *scene, ms_plans *plans) {
    for (ms_rule rule = MS_RULE_ONE_NUMBER; rule <= MS_RULE_TWO_NUMBERS; rule++) {
        ms_patterns_settle_mines(scene, rule);
        ms_plans_try_patterns(scene, rule, plans);
        /* Past a limit this rule may prove a cell after all, so a harder one must not be tried. */
        if (plans->best->cell != MS_NO_CELL || scene->limit != MS_LIMIT_NONE)
            return MS_OK;
    }
    return ms_plans_try_counting(scene, plans);
}

static ms_result plan_chosen_cell(ms_scene *scene, ms_plans *plans) {
    ms_cell_set numbers;
    ms_series series;
    ms_list_numbers(scene, scene->chosen, MS_RULE_TWO_NUMBERS, &numbers);
    if (ms_forward_prove(scene, (ms_cells){numbers.cells, numbers.count}, scene->chosen, &series)) {
        ms_plans_adopt_series(plans, scene->chosen, &series);
        return MS_OK;
    }
    ms_patterns_settle_mines(scene, MS_RULE_ONE_NUMBER);
    ms_patterns_settle_mines(scene, MS_RULE_TWO_NUMBERS);
    return scene->limit == MS_LIMIT_NONE ? ms_plans_try_counting(scene, plans) : MS_OK;
}

typedef struct {
    ms_scene *scene;
    uint32_t *next; /* Where the next list goes. */
    uint32_t known_mines;
} writer;

/* Copies a list into the explanation. */
static ms_cells keep(writer *out, const uint32_t *cells, uint32_t count) {
    const ms_cells kept = {out->next, count};
    out->next = mempcpy(out->next, cells, count * sizeof *cells);
    return kept;
}

/* Writes a step of one number or two, which its reader then knows, or else their contradiction. */
static void write_pair(writer *out, ms_number_pair pair, ms_step *step) {
    const ms_pair_reading reading = ms_pair_read(out->scene, pair);
    const bool two = ms_pair_has_two(pair);
    const uint32_t numbers[] = {pair.high != MS_NO_CELL ? pair.high : pair.low, pair.low};
    *step = (ms_step){.rule = two ? MS_RULE_TWO_NUMBERS : MS_RULE_ONE_NUMBER,
                      .numbers = keep(out, numbers, two ? 2 : 1)};
    ms_words_for_pair(out->scene, pair, &reading, step);
    if (reading.shortage > 0)
        return;
    step->pattern = ms_pair_name(out->scene, pair);
    step->mine_cells = keep(out, reading.mines.cells, reading.mines.count);
    step->safe_cells = keep(out, reading.safe.cells, reading.safe.count);
    ms_pair_learn(out->scene, &reading);
    out->known_mines += reading.mines.count;
}

/* The steps of a refutation lie after `step`, which is the explanation's last. */
static void write_counting(writer *out, const ms_plan *plan, ms_step *step) {
    ms_scene *scene = out->scene;
    *step = (ms_step){.rule = plan->rule,
                      .numbers = keep(out, plan->numbers.cells, plan->numbers.count),
                      .mines_left = scene->position.mines - out->known_mines};
    const bool mine = scene->verdicts[plan->cell] == MS_VERDICT_MINE;
    *(mine ? &step->mine_cells : &step->safe_cells) =
        keep(out, plan->proven.cells, plan->proven.count);

    const ms_series *refutation = &plan->refutation;
    if (refutation->count > 0) {
        step->consequences = step + 1;
        step->consequence_count = refutation->count - 1;
        step->contradiction = step + refutation->count;
        ms_forward_suppose(scene, plan->cell);
        for (uint32_t i = 0; i < refutation->count; i++)
            write_pair(out, refutation->steps[i], step + 1 + i);
    }
    ms_words_for_counting(scene, step);
}

static void write_plan(writer *out, const ms_plan *plan, ms_step *steps) {
    for (uint32_t i = 0; i < plan->earlier_count; i++)
        write_pair(out, (ms_number_pair){plan->earlier[i].high, plan->earlier[i].low}, &steps[i]);
    if (plan->rule <= MS_RULE_TWO_NUMBERS)
        write_pair(out, plan->pair, &steps[plan->earlier_count]);
    else
        write_counting(out, plan, &steps[plan->earlier_count]);
}

static ms_explanation *write_explanation(ms_scene *scene, const ms_plan *plan, census found) {
    const bool explained = plan->cell != MS_NO_CELL;
    const size_t steps = explained ? plan->earlier_count + 1 + plan->refutation.count : 0;
    const size_t cells = found.wrong_flags + steps * CELLS_OF_A_PAIR +
                         (explained ? plan->numbers.count + plan->proven.count : 0);
    const size_t bytes =
        sizeof(ms_explanation) + steps * sizeof(ms_step) + cells * sizeof(uint32_t);
    ms_explanation *explanation = malloc(bytes);
    if (!explanation)
        return NULL;

    uint32_t *lists = (uint32_t *)&explanation->steps[steps];
    *explanation = (ms_explanation){
        .bytes = bytes,
        .wrong_flags = {lists, found.wrong_flags},
        .limit = explained ? MS_LIMIT_NONE : scene->limit,
        .cell = plan->cell,
        .mine = explained && scene->verdicts[plan->cell] == MS_VERDICT_MINE,
        .step_count = explained ? plan->earlier_count + 1 : 0,
    };
    for (uint32_t cell = 0, listed = 0; listed < found.wrong_flags; cell++)
        if (is_flagged(scene, cell, MS_VERDICT_SAFE))
            lists[listed++] = cell;
    if (explained)
        write_plan(&(writer){scene, lists + found.wrong_flags, found.right_flags}, plan,
                   explanation->steps);
    return explanation;
}

static ms_explanation *explain(const ms_position *position, const ms_analysis *analysis,
                               uint32_t chosen, uint32_t last_move) {
    const size_t cells = ms_grid_cells(position->grid);
    ms_plan *two_plans = malloc(2 * sizeof *two_plans + 2 * cells);
    if (!two_plans)
        return NULL;
    ms_plans plans = {&two_plans[0], &two_plans[1]};
    plans.best->cell = MS_NO_CELL;
    ms_scene scene = {
        .position = *position,
        .verdicts = analysis->verdicts,
        .chosen = chosen,
        .last_move = last_move,
        .rounds = (uint8_t *)&two_plans[2],
        .marks = (uint8_t *)&two_plans[2] + cells,
        .work_left = MAX_WORK,
    };

    const census found = start_scene(&scene);
    ms_result result = MS_OK;
    if (chosen == MS_NO_CELL && found.safe > 0)
        result = plan_easiest_cell(&scene, &plans);
    else if (chosen != MS_NO_CELL && analysis->verdicts[chosen] != MS_VERDICT_NONE)
        result = plan_chosen_cell(&scene, &plans);
    ms_explanation *explanation =
        result == MS_OK ? write_explanation(&scene, plans.best, found) : NULL;
    free(two_plans);
    return explanation;
}

ms_explanation *ms_coach_explain(const ms_position *position, const ms_analysis *analysis,
                                 uint32_t near) {
    return explain(position, analysis, MS_NO_CELL, near);
}

ms_explanation *ms_coach_explain_cell(const ms_position *position, const ms_analysis *analysis,
                                      uint32_t cell) {
    return explain(position, analysis, cell, MS_NO_CELL);
}
