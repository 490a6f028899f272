#include "api/analysis_json.h"

#include "api/game_json.h"

enum {
    LONGEST_ITEM = sizeof ",{\"x\":999,\"y\":999}]",
    SCALE = 10000000, /* Seven decimals. */
};

/* A chance that is not certain is never rounded to 0 or 1. */
static void put_probability(ms_response *response, double probability) {
    if (probability <= 0 || probability >= 1) {
        ms_put(response, probability <= 0 ? "0" : "1");
        return;
    }
    uint32_t rest = (uint32_t)(probability * SCALE + 0.5);
    rest = rest < 1 ? 1 : rest >= SCALE ? SCALE - 1 : rest;
    ms_put(response, "0.");
    for (uint32_t place = SCALE / 10; rest > 0; rest %= place, place /= 10)
        response->piece[response->size++] = (char)('0' + rest / place);
}

static ms_step_result write_cells(ms_response *response, ms_verdict verdict, const char *opening) {
    const uint32_t cells = ms_grid_cells(response->analysis_grid);
    if (response->cursor == 0)
        ms_put(response, opening);
    const bool starts = response->cursor == 0;
    const size_t start = response->size;

    for (; response->cursor < cells; response->cursor++) {
        if (response->analysis.verdicts[response->cursor] != verdict)
            continue;
        if (ms_response_room(response) < LONGEST_ITEM)
            return MS_STEP_FULL;
        if (!starts || response->size > start)
            ms_put(response, ",");
        ms_put_point(response, ms_grid_point(response->analysis_grid, response->cursor));
        ms_put(response, "}");
    }
    ms_put(response, "]");
    return MS_STEP_DONE;
}

static ms_step_result write_safe_cells(ms_response *response) {
    return write_cells(response, MS_VERDICT_SAFE, ",\"safe_cells\":[");
}

static ms_step_result write_mine_cells(ms_response *response) {
    return write_cells(response, MS_VERDICT_MINE, ",\"mine_cells\":[");
}

static ms_step_result write_best(ms_response *response) {
    const ms_choice *best = &response->analysis.best;
    if (!response->analysis.has_best)
        return MS_STEP_DONE;
    ms_put(response, ",\"best\":");
    ms_put_point(response, ms_grid_point(response->analysis_grid, best->cell));
    ms_put(response, ",\"mine_probability\":");
    put_probability(response, best->mine_probability);
    ms_put(response, best->marked ? ",\"marked\":true}" : "}");
    return MS_STEP_DONE;
}

static ms_step_result write_probabilities(ms_response *response) {
    const ms_grid grid = response->analysis_grid;
    for (; response->cursor < ms_grid_cells(grid); response->cursor++) {
        if (ms_response_room(response) < LONGEST_ITEM)
            return MS_STEP_FULL;
        if (response->cursor == 0)
            ms_put(response, ",\"probabilities\":[[");
        else
            ms_put(response, response->cursor % grid.width == 0 ? "],[" : ",");
        put_probability(response, response->analysis.probabilities[response->cursor]);
    }
    ms_put(response, "]]");
    return MS_STEP_DONE;
}

static ms_step_result write_close(ms_response *response) {
    ms_put(response, "}\n");
    return MS_STEP_DONE;
}

void ms_analysis_json_answer(ms_response *response, bool with_probabilities) {
    static ms_step *const brief[] = {
        write_safe_cells, write_mine_cells, write_best, write_close, NULL,
    };
    static ms_step *const full[] = {
        write_safe_cells, write_mine_cells, write_best, write_probabilities, write_close, NULL,
    };
    ms_response_start(response, 200, "application/json", with_probabilities ? full : brief);
    ms_put(response, response->analysis.exact ? "{\"exact\":true" : "{\"exact\":false");
}
