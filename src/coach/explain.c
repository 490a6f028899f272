/* Explains a safe cell. It tries the rules in order of ease, stops at the first that proves any
 * cell, and writes out the easiest plan that it found. scene.h is the place to read on. */
#include <stdlib.h>

#include "coach/counting.h"
#include "coach/words.h"

enum {
    MAX_WORK = 100000000,
    CELLS_OF_A_PATTERN = 2 + MS_MAX_NEIGHBOURS, /* Its numbers and its mines. */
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
        const bool right = is_flagged(scene, cell, MS_VERDICT_MINE);
        scene->rounds[cell] = right ? MS_ROUND_OF_FLAGS : MS_NO_ROUND;
        scene->marks[cell] = 0;
        found.right_flags += right;
        found.wrong_flags += is_flagged(scene, cell, MS_VERDICT_SAFE);
        found.safe += scene->verdicts[cell] == MS_VERDICT_SAFE;
    }
    return found;
}

static ms_result find_plan(ms_scene *scene, ms_plans *plans) {
    for (ms_rule rule = MS_RULE_ONE_NUMBER; rule <= MS_RULE_TWO_NUMBERS; rule++) {
        ms_patterns_settle_mines(scene, rule);
        ms_plans_try_patterns(scene, rule, plans);
        /* Past a limit this rule may prove a cell after all, so a harder one must not be tried. */
        if (plans->best->cell != MS_NO_CELL || scene->limit != MS_LIMIT_NONE)
            return MS_OK;
    }
    return ms_plans_try_counting(scene, plans);
}

typedef struct {
    ms_scene *scene;
    ms_explanation *explanation;
    uint32_t *next; /* Where the next list goes. */
    uint32_t known_mines;
} writer;

/* Copies a list into the explanation, without the mines that its reader knows by then. */
static ms_cells keep(writer *out, ms_cells list) {
    ms_cells kept = {out->next, 0};
    for (uint32_t i = 0; i < list.count; i++)
        if (!ms_scene_is_known(out->scene, list.cells[i]))
            out->next[kept.count++] = list.cells[i];
    out->next += kept.count;
    return kept;
}

static void write_step(writer *out, ms_rule rule, ms_cells numbers, ms_cells mines, ms_cells safe) {
    ms_step *step = &out->explanation->steps[out->explanation->step_count++];
    step->rule = rule;
    step->numbers = keep(out, numbers);
    step->mine_cells = keep(out, mines);
    step->safe_cells = keep(out, safe);
    ms_words_describe(out->scene, out->known_mines, step);
    out->known_mines += step->mine_cells.count;
}

static void write_plan(writer *out, const ms_plan *plan) {
    for (const ms_pattern *step = plan->earlier; step < plan->earlier + plan->earlier_count;
         step++) {
        const bool pair = ms_pattern_is_pair(step);
        const uint32_t numbers[] = {step->high, step->low};
        write_step(out, pair ? MS_RULE_TWO_NUMBERS : MS_RULE_ONE_NUMBER,
                   (ms_cells){numbers, pair ? 2 : 1}, ms_near_cells(&step->mines), (ms_cells){0});
        ms_plan_take_step(out->scene, step);
    }
    write_step(out, plan->rule, (ms_cells){plan->numbers.cells, plan->numbers.count},
               ms_near_cells(&plan->mines), (ms_cells){plan->safe.cells, plan->safe.count});
}

static ms_explanation *write_explanation(ms_scene *scene, const ms_plan *plan, census found) {
    const bool explained = plan->cell != MS_NO_CELL;
    const size_t steps = explained ? plan->earlier_count + 1 : 0;
    const size_t cells = found.wrong_flags + steps * CELLS_OF_A_PATTERN +
                         (explained ? plan->numbers.count + plan->safe.count : 0);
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
    };
    for (uint32_t cell = 0, listed = 0; listed < found.wrong_flags; cell++)
        if (is_flagged(scene, cell, MS_VERDICT_SAFE))
            lists[listed++] = cell;
    if (explained)
        write_plan(&(writer){scene, explanation, lists + found.wrong_flags, found.right_flags},
                   plan);
    return explanation;
}

ms_explanation *ms_coach_explain(const ms_position *position, const ms_analysis *analysis,
                                 uint32_t last_move) {
    const size_t cells = ms_grid_cells(position->grid);
    ms_plan *two_plans = malloc(2 * sizeof *two_plans + 2 * cells);
    if (!two_plans)
        return NULL;
    ms_plans plans = {&two_plans[0], &two_plans[1]};
    plans.best->cell = MS_NO_CELL;
    ms_scene scene = {
        .position = *position,
        .verdicts = analysis->verdicts,
        .last_move = last_move,
        .rounds = (uint8_t *)&two_plans[2],
        .marks = (uint8_t *)&two_plans[2] + cells,
        .work_left = MAX_WORK,
    };

    const census found = start_scene(&scene);
    ms_explanation *explanation = NULL;
    if (found.safe == 0 || find_plan(&scene, &plans) == MS_OK)
        explanation = write_explanation(&scene, plans.best, found);
    free(two_plans);
    return explanation;
}
