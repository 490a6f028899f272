/* Puts the solver's diagnosis of an impossible position into words and members. */
#include "api/analysis/impossible.h"

#include "api/reply/problem.h"
#include "minesweeper/diagnosis.h"

enum {
    MAX_NAMED = 4 /* Of the cells, in the detail. */
};

static void put_number_at(ms_buffer *out, const ms_position *position, uint32_t cell) {
    const ms_point at = ms_grid_point(position->grid, cell);
    ms_put_format(out, "%c at (%u, %u)", position->symbols[cell], at.x, at.y);
}

static void put_cells(ms_buffer *out, const ms_position *position, const ms_diagnosis *diagnosis) {
    const uint32_t count = diagnosis->cell_count;
    for (uint32_t i = 0; i < count && i < MAX_NAMED; i++) {
        ms_put(out, i == 0 ? "The " : i + 1 == count ? " and the " : ", the ");
        put_number_at(out, position, diagnosis->cells[i]);
    }
    if (count > MAX_NAMED)
        ms_put_format(out, " and %u more", count - MAX_NAMED);
    if (count == 1)
        ms_put(out, " has too few hidden neighbours for its mines.");
    else
        ms_put_format(out, " cannot %s be right.", count == 2 ? "both" : "all");
}

static void put_range(ms_buffer *out, uint32_t mines, const ms_diagnosis *diagnosis) {
    ms_put_format(out, "No layout has a total of %u. The numbers fit ", mines);
    if (diagnosis->min_mines == diagnosis->max_mines)
        ms_put_format(out, "only a total of %u", diagnosis->min_mines);
    else
        ms_put_format(out, "%u to %u mines", diagnosis->min_mines, diagnosis->max_mines);
    const bool between = mines > diagnosis->min_mines && mines < diagnosis->max_mines;
    ms_put(out, between ? ", but not every total between those." : ".");
}

/* NULL for lack of memory. */
static json_t *members_of(ms_grid grid, const ms_diagnosis *diagnosis) {
    if (diagnosis->has_range)
        return json_pack("{si si}", "min_mines", (int)diagnosis->min_mines, "max_mines",
                         (int)diagnosis->max_mines);
    if (diagnosis->cell_count == 0)
        return json_object();

    json_t *cells = json_array();
    for (uint32_t i = 0; cells && i < diagnosis->cell_count; i++) {
        const ms_point at = ms_grid_point(grid, diagnosis->cells[i]);
        if (json_array_append_new(cells, json_pack("{si si}", "x", (int)at.x, "y", (int)at.y)) !=
            0) {
            json_decref(cells);
            cells = NULL;
        }
    }
    return json_pack("{so}", "cells", cells);
}

bool ms_refuse_impossible(ms_call *call, const ms_position *position, bool looks_spaced) {
    ms_diagnosis diagnosis;
    if (!ms_call_require_ok(call, ms_solver_diagnose(position, &diagnosis)))
        return false;

    char detail[400] = "";
    ms_buffer out = ms_buffer_over(detail, sizeof detail - 1);
    if (diagnosis.has_range)
        put_range(&out, position->mines, &diagnosis);
    else if (diagnosis.cell_count > 0)
        put_cells(&out, position, &diagnosis);
    else
        ms_put(&out, "No layout fits both the numbers on the board and the total of mines.");
    if (looks_spaced)
        ms_put(&out,
               " The rows seem to have spaces between their cells, and in board each space is "
               "a 0. Remove them, or send the position as text.");
    return ms_problem_with(call->response, MS_PROBLEM_IMPOSSIBLE_POSITION, detail,
                           members_of(position->grid, &diagnosis));
}
