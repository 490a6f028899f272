/* Writes the wrong flags and the steps of an explanation as JSON. */
#include "api/analysis/explanation_json.h"

enum {
    LONGEST_CELL = sizeof ",{\"x\":999,\"y\":999}",
    LONGEST_STEP = 100 + MS_STEP_TEXT_SIZE, /* Without its cells. */
};

static const char *const rule_names[] = {
    [MS_RULE_ONE_NUMBER] = "one_number",
    [MS_RULE_TWO_NUMBERS] = "two_numbers",
    [MS_RULE_MANY_NUMBERS] = "many_numbers",
    [MS_RULE_TOTAL] = "total",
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

static bool write_step(ms_buffer *out, ms_grid grid, ms_explanation_json *json) {
    const ms_step *step = &json->explanation->steps[json->steps.written];
    if (!json->step.numbers.opened) {
        if (ms_buffer_fitting(out, LONGEST_STEP) == 0)
            return false;
        ms_put_format(out, "%s{\"rule\":\"%s\",\"text\":\"%s\"", json->steps.written > 0 ? "," : "",
                      rule_names[step->rule], step->text);
    }
    if (!write_cells(out, grid, step->numbers, &json->step.numbers, ",\"numbers\":[") ||
        !write_cells(out, grid, step->mine_cells, &json->step.mine_cells, ",\"mine_cells\":[") ||
        !write_cells(out, grid, step->safe_cells, &json->step.safe_cells, ",\"safe_cells\":["))
        return false;
    ms_put(out, "}");
    memset(&json->step, 0, sizeof json->step);
    return true;
}

bool ms_write_explanation(ms_buffer *out, ms_grid grid, ms_explanation_json *json) {
    const ms_explanation *explanation = json->explanation;
    if (!write_cells(out, grid, explanation->wrong_flags, &json->wrong_flags, ",\"wrong_flags\":["))
        return false;
    if (explanation->limit != MS_LIMIT_NONE)
        ms_put_format(out, ",\"explanation_limit\":\"%s\"", limit_names[explanation->limit]);
    if (explanation->step_count == 0)
        return true;

    if (!json->steps.opened) {
        ms_put(out, ",\"explanation\":");
        ms_put_point(out, ms_grid_point(grid, explanation->cell));
    }
    ms_list_open(&json->steps, out, ",\"steps\":[");
    for (; json->steps.written < explanation->step_count; json->steps.written++)
        if (!write_step(out, grid, json))
            return false;
    return ms_list_close(&json->steps, out, "]}");
}
