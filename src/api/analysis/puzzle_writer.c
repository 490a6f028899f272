/* Writes a puzzle's members, its prompt and its picture. */
#include "api/analysis/puzzle_writer.h"

#include <inttypes.h>

#include "api/analysis/analysis_json.h"
#include "api/reply/board_text.h"

static void put_cells(ms_buffer *out, const ms_puzzle *puzzle, const char *name,
                      ms_verdict verdict) {
    ms_put_format(out, ",\"%s\":[", name);
    const char *comma = "";
    for (uint32_t cell = 0; cell < ms_grid_cells(puzzle->grid); cell++) {
        if (puzzle->verdicts[cell] != verdict)
            continue;
        ms_put(out, comma);
        ms_put_point(out, ms_grid_point(puzzle->grid, cell));
        ms_put(out, "}");
        comma = ",";
    }
    ms_put(out, "]");
}

void ms_put_puzzle_members(ms_buffer *out, const ms_puzzle *puzzle, uint64_t seed, ms_rule rule) {
    const ms_grid grid = puzzle->grid;
    ms_put_format(out, "{\"seed\":%" PRIu64 ",\"board\":[", seed);
    for (size_t y = 0; y < grid.height; y++)
        ms_put_format(out, "%s\"%.*s\"", y > 0 ? "," : "", (int)grid.width,
                      &puzzle->symbols[y * grid.width]);
    ms_put_format(out, "],\"mines\":%u,\"rule\":\"%s\"", puzzle->mines, ms_rule_names[rule]);
    if (puzzle->pattern != MS_PATTERN_NONE)
        ms_put_format(out, ",\"pattern\":\"%s\"", ms_pattern_names[puzzle->pattern]);
    ms_put(out, ",\"chance\":");
    ms_put_probability(out, puzzle->chance);
    put_cells(out, puzzle, "safe_cells", MS_VERDICT_SAFE);
    put_cells(out, puzzle, "mine_cells", MS_VERDICT_MINE);
}

static uint32_t count_flags(const ms_puzzle *puzzle) {
    uint32_t flags = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(puzzle->grid); cell++)
        flags += puzzle->symbols[cell] == MS_SYMBOL_FLAG;
    return flags;
}

/* It names neither the rule nor the pattern, which would be hints. Each 0 is written, since a model
 * cannot count spaces. */
void ms_put_puzzle_prompt(ms_buffer *out, const ms_puzzle *puzzle) {
    const ms_grid grid = puzzle->grid;
    const uint32_t flags = count_flags(puzzle);
    ms_put_format(out,
                  ",\"prompt\":\"This is a Minesweeper board of %u columns and %u rows, with %u "
                  "mines in all. A digit is an open cell, and counts the mines in the up to eight "
                  "cells that touch it. A * is a hidden cell.",
                  grid.width, grid.height, puzzle->mines);
    if (flags > 0)
        ms_put_format(out,
                      " An F is a flagged mine, and every flag is right. That leaves %u unflagged.",
                      puzzle->mines - flags);
    ms_put(out, " A cell is (x, y), where x is the column and y the row, from 0 at the top left."
                "\\n\\n  x:");
    for (uint32_t x = 0; x < grid.width; x++)
        ms_put_format(out, " %u", x);
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
        if (cell % grid.width == 0)
            ms_put_format(out, "\\ny=%u:", cell / grid.width);
        ms_put_char(out, ' ');
        ms_put_char(out, puzzle->symbols[cell]);
    }
    ms_put(out, "\\n\\nName one hidden cell that is certain to be safe. There is at least one. "
                "End your reply with that cell, written as (x, y).\"");
}

void ms_put_puzzle_text(ms_buffer *out, const ms_puzzle *puzzle, uint64_t seed, bool frontier) {
    const ms_text_view view = {.grid = puzzle->grid, .frontier = frontier};
    ms_put_format(out, "Puzzle %" PRIu64 ". Name a hidden cell that is proven safe.\n", seed);
    ms_put_board_head(out, view,
                      (ms_text_title){.mines_left = puzzle->mines - count_flags(puzzle)});
    ms_put_board_rows(out, view, &(ms_list){0}, view.grid.height, puzzle->symbols);
}
