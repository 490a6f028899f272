/* Writes the wrong flags and the steps of an explanation as JSON. */
#include "api/analysis/explanation_json.h"

enum {
    LONGEST_CELL = sizeof ",{\"x\":999,\"y\":999}",
    LONGEST_STEP = 150 + MS_STEP_TEXT_SIZE, /* Without its cells. */
    LONGEST_CONSEQUENCE = LONGEST_STEP + (2 + 2 * MS_MAX_NEIGHBOURS) * LONGEST_CELL,
};

const char *const ms_rule_names[] = {
    [MS_RULE_ONE_NUMBER] = "one_number",
    [MS_RULE_TWO_NUMBERS] = "two_numbers",
    [MS_RULE_MANY_NUMBERS] = "many_numbers",
    [MS_RULE_TOTAL] = "total",
    NULL,
};

const char *const ms_pattern_names[] = {
    [MS_PATTERN_1_1] = "1-1",
    [MS_PATTERN_1_2] = "1-2",
    [MS_PATTERN_1_2_1] = "1-2-1",
    [MS_PATTERN_1_2_2_1] = "1-2-2-1",
    NULL,
};

static const char *const limit_names[] = {
    [MS_LIMIT_WORK] = "work",
    [MS_LIMIT_STEPS] = "steps",
    [MS_LIMIT_NUMBERS] = "numbers",
};

static bool write_cells(ms_buffer *out, ms_grid grid, ms_cells cells, ms_list *list,
                        const char *opening) {
    ms_list_open(list, out, opening);
    for (; list->written < cells.count; list->written++) {
        if (ms_buffer_fitting(out, LONGEST_CELL) == 0)
            return false;
        ms_put(out, list->written > 0 ? "," : "");
        ms_put_point(out, ms_grid_point(grid, cells.cells[list->written]));
        ms_put(out, "}");
    }
    return ms_list_close(list, out, "]");
}

/* Writes a step without its closing brace. False while there is more to write. */
static bool write_members(ms_buffer *out, ms_grid grid, const ms_step *step, bool first,
                          ms_step_lists *lists) {
    if (!lists->numbers.opened) {
        if (ms_buffer_fitting(out, LONGEST_STEP) == 0)
            return false;
        ms_put_format(out, "%s{\"rule\":\"%s\",\"text\":\"%s\"", first ? "" : ",",
                      ms_rule_names[step->rule], step->text);
        if (step->pattern != MS_PATTERN_NONE)
            ms_put_format(out, ",\"pattern\":\"%s\"", ms_pattern_names[step->pattern]);
        if (step->rule == MS_RULE_TOTAL)
            ms_put_format(out, ",\"mines_left\":%u", step->mines_left);
    }
    return write_cells(out, grid, step->numbers, &lists->numbers, ",\"numbers\":[") &&
           write_cells(out, grid, step->mine_cells, &lists->mine_cells, ",\"mine_cells\":[") &&
           write_cells(out, grid, step->safe_cells, &lists->safe_cells, ",\"safe_cells\":[");
}

/* A consequence and a contradiction are small, so each is written whole or not at all. */
static bool write_supposition(ms_buffer *out, ms_grid grid, const ms_step *step, ms_list *list) {
    if (!list->opened) {
        const bool mine = step->safe_cells.count > 0;
        ms_put(out, ",\"suppose\":");
        ms_put_point(out,
                     ms_grid_point(grid, (mine ? step->safe_cells : step->mine_cells).cells[0]));
        ms_put(out, mine ? ",\"mine\":true}" : ",\"mine\":false}");
    }
    ms_list_open(list, out, ",\"consequences\":[");
    for (; list->written < step->consequence_count; list->written++) {
        if (ms_buffer_fitting(out, LONGEST_CONSEQUENCE) == 0)
            return false;
        write_members(out, grid, &step->consequences[list->written], list->written == 0,
                      &(ms_step_lists){0});
        ms_put(out, "}");
    }
    if (ms_buffer_fitting(out, LONGEST_CONSEQUENCE) == 0)
        return false;
    ms_put_format(out, "],\"contradiction\":{\"text\":\"%s\"", step->contradiction->text);
    write_cells(out, grid, step->contradiction->numbers, &(ms_list){0}, ",\"numbers\":[");
    ms_put(out, "}");
    return true;
}

static bool write_step(ms_buffer *out, ms_grid grid, ms_explanation_json *json) {
    const ms_step *step = &json->explanation->steps[json->steps.written];
    if (!write_members(out, grid, step, json->steps.written == 0, &json->step) ||
        (step->contradiction && !write_supposition(out, grid, step, &json->step.consequences)))
        return false;
    ms_put(out, "}");
    json->step = (ms_step_lists){0};
    return true;
}

bool ms_write_explanation(ms_buffer *out, ms_grid grid, ms_explanation_json *json) {
    const ms_explanation *explanation = json->explanation;
    if (explanation->step_count == 0)
        return true;
    if (!json->steps.opened) {
        ms_put(out, ",\"explanation\":");
        ms_put_point(out, ms_grid_point(grid, explanation->cell));
        ms_put(out, explanation->mine ? ",\"mine\":true" : ",\"mine\":false");
    }
    ms_list_open(&json->steps, out, ",\"steps\":[");
    for (; json->steps.written < explanation->step_count; json->steps.written++)
        if (!write_step(out, grid, json))
            return false;
    return ms_list_close(&json->steps, out, "]}");
}

bool ms_write_findings(ms_buffer *out, ms_grid grid, ms_explanation_json *json) {
    const ms_explanation *explanation = json->explanation;
    if (!write_cells(out, grid, explanation->wrong_flags, &json->wrong_flags, ",\"wrong_flags\":["))
        return false;
    if (explanation->limit != MS_LIMIT_NONE)
        ms_put_format(out, ",\"explanation_limit\":\"%s\"", limit_names[explanation->limit]);
    return ms_write_explanation(out, grid, json);
}
