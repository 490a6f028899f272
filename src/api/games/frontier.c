/* Writes the frontier a band of rows at a time, so that each piece of the reply is short work. */
#include "api/games/frontier.h"

/* pasted/view.c knows the end of the board by the first word. */
static const char heading[] =
    "Frontier: each (x,y)=number, the flags around it, and its other hidden cells.\n";

enum {
    LONGEST_LINE = sizeof "(999,999)=8, 7 flagged:\n" + MS_MAX_NEIGHBOURS * sizeof "(999,999)"
};

/* The symbols of some whole rows, which start at the board's cell `first`. */
typedef struct {
    uint32_t first;
    char symbols[MS_PIECE_SIZE];
} band;

static void put_cell(ms_buffer *out, ms_grid grid, uint32_t cell) {
    const ms_point at = ms_grid_point(grid, cell);
    ms_put_char(out, '(');
    ms_put_coordinate(out, at.x);
    ms_put_char(out, ',');
    ms_put_coordinate(out, at.y);
    ms_put_char(out, ')');
}

/* Writes nothing for a cell that is not on the frontier. */
static void put_line(ms_buffer *out, ms_grid grid, const band *rows, uint32_t cell) {
    const char number = rows->symbols[cell - rows->first];
    if (number < '0' || number > '8')
        return;
    uint32_t around[MS_MAX_NEIGHBOURS];
    uint32_t hidden[MS_MAX_NEIGHBOURS];
    unsigned hidden_count = 0;
    unsigned flags = 0;
    const unsigned count = ms_grid_neighbours(grid, cell, around);
    for (unsigned i = 0; i < count; i++) {
        const char symbol = rows->symbols[around[i] - rows->first];
        flags += symbol == MS_SYMBOL_FLAG;
        if (symbol == MS_SYMBOL_HIDDEN || symbol == MS_SYMBOL_QUESTION)
            hidden[hidden_count++] = around[i];
    }
    if (hidden_count == 0)
        return;

    put_cell(out, grid, cell);
    ms_put_char(out, '=');
    ms_put_char(out, number);
    ms_put(out, ", ");
    ms_put_number(out, flags);
    ms_put(out, " flagged:");
    for (unsigned i = 0; i < hidden_count; i++) {
        ms_put_char(out, ' ');
        put_cell(out, grid, hidden[i]);
    }
    ms_put_char(out, '\n');
}

bool ms_write_frontier(ms_buffer *out, const ms_game *game, const ms_changes *changes,
                       ms_list *list) {
    const ms_grid grid = ms_game_settings(game)->grid;
    const uint32_t cells = ms_grid_cells(grid);
    if (list->written == cells)
        return true;
    ms_list_open(list, out, heading);

    /* The band has the neighbours of every cell that is looked at, so it has a row more at each end
     * unless the board ends there. */
    band rows;
    const uint32_t row = list->written / grid.width;
    rows.first = (row > 0 ? row - 1 : 0) * grid.width;
    const uint32_t most = MS_PIECE_SIZE / grid.width * grid.width;
    const bool is_last = cells - rows.first <= most;
    ms_draw_after(game, changes, rows.first, is_last ? cells - rows.first : most, rows.symbols);
    const uint32_t end = is_last ? cells : rows.first + most - grid.width;
    while (list->written < end && ms_buffer_fitting(out, LONGEST_LINE) > 0)
        put_line(out, grid, &rows, list->written++);
    return list->written == cells;
}
