/* Writes the solver's verdicts, its best cell and its probabilities as JSON. */
#include "api/analysis/analysis_json.h"

enum {
    LONGEST_ITEM = sizeof ",{\"x\":999,\"y\":999}",
    SCALE = 10000000, /* Seven decimals. */
};

static const char *const reason_names[] = {
    [MS_REASON_SAFE] = "safe",
    [MS_REASON_FIRST_CLICK] = "first_click",
    [MS_REASON_ENDGAME] = "endgame",
    [MS_REASON_FIFTY_FIFTY] = "fifty_fifty",
    [MS_REASON_LOOK_AHEAD] = "look_ahead",
    [MS_REASON_LOWEST_RISK] = "lowest_risk",
};

void ms_put_probability(ms_buffer *out, double probability) {
    if (probability <= 0 || probability >= 1) {
        ms_put(out, probability <= 0 ? "0" : "1");
        return;
    }
    uint32_t rest = (uint32_t)(probability * (double)SCALE + 0.5);
    rest = rest < 1 ? 1 : rest >= SCALE ? SCALE - 1 : rest;
    ms_put(out, "0.");
    for (uint32_t place = SCALE / 10; rest > 0; rest %= place, place /= 10)
        ms_put_char(out, (char)('0' + rest / place));
}

/* Lists the cells that have `verdict`. Here `list->written` counts every cell that was looked at,
 * so it cannot say whether a comma is due. `list->opened` does: the first match opens the list. */
static bool write_cells(ms_buffer *out, const ms_analysis_json *json, ms_list *list,
                        ms_verdict verdict, const char *opening) {
    for (; list->written < ms_grid_cells(json->grid); list->written++) {
        if (json->analysis.verdicts[list->written] != verdict)
            continue;
        if (ms_buffer_fitting(out, LONGEST_ITEM) == 0)
            return false;
        if (list->opened)
            ms_put(out, ",");
        ms_list_open(list, out, opening);
        ms_put_point(out, ms_grid_point(json->grid, list->written));
        ms_put(out, "}");
    }
    ms_list_open(list, out, opening);
    return ms_list_close(list, out, "]");
}

void ms_put_best(ms_buffer *out, ms_grid grid, const ms_choice *best) {
    ms_put(out, ",\"best\":");
    ms_put_point(out, ms_grid_point(grid, best->cell));
    ms_put(out, ",\"mine_probability\":");
    ms_put_probability(out, best->mine_probability);
    ms_put_format(out, ",\"reason\":\"%s\"", reason_names[best->reason]);
    if (best->win_probability > 0) {
        ms_put(out, ",\"win_probability\":");
        ms_put_probability(out, best->win_probability);
    }
    ms_put(out, best->marked ? ",\"marked\":true}" : "}");
}

static bool write_probabilities(ms_buffer *out, ms_analysis_json *json) {
    ms_list *list = &json->probabilities;
    ms_list_open(list, out, ",\"probabilities\":[[");
    for (; list->written < ms_grid_cells(json->grid); list->written++) {
        if (ms_buffer_fitting(out, LONGEST_ITEM) == 0)
            return false;
        if (list->written > 0)
            ms_put(out, list->written % json->grid.width == 0 ? "],[" : ",");
        ms_put_probability(out, json->analysis.probabilities[list->written]);
    }
    return ms_list_close(list, out, "]]");
}

bool ms_write_analysis(ms_buffer *out, ms_analysis_json *json) {
    const char *opening = json->analysis.exact ? "{\"exact\":true,\"safe_cells\":["
                                               : "{\"exact\":false,\"safe_cells\":[";
    if (!write_cells(out, json, &json->safe_cells, MS_VERDICT_SAFE, opening) ||
        !write_cells(out, json, &json->mine_cells, MS_VERDICT_MINE, ",\"mine_cells\":["))
        return false;
    if (json->analysis.has_best && !json->probabilities.opened && !json->coach.wrong_flags.opened)
        ms_put_best(out, json->grid, &json->analysis.best);
    if (json->with_probabilities && !write_probabilities(out, json))
        return false;
    if (json->coach.explanation && !ms_write_findings(out, json->grid, &json->coach))
        return false;
    ms_put(out, "}\n");
    return true;
}
