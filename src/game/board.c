/* Works on a board's cells: lays the mines, and opens cells for a reveal, a chord or a cascade. */
#include "game/board.h"

char ms_cell_symbol(uint8_t cell, ms_status status) {
    const unsigned cover = ms_cell_cover(cell);
    const bool mine = cell & MS_CELL_MINE;
    if (cover == MS_CELL_OPEN)
        return (char)(mine ? MS_SYMBOL_EXPLODED : '0' + (cell & MS_CELL_COUNT));
    if (cover == MS_MARK_FLAG || (mine && status == MS_STATUS_WON))
        return MS_SYMBOL_FLAG;
    if (mine && status == MS_STATUS_LOST)
        return MS_SYMBOL_MINE;
    return cover == MS_MARK_QUESTION ? MS_SYMBOL_QUESTION : MS_SYMBOL_HIDDEN;
}

void ms_board_lay(ms_board *board, const uint8_t *layout) {
    const uint32_t cells = ms_grid_cells(board->grid);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!layout[cell])
            continue;
        board->cells[cell] |= MS_CELL_MINE;
        uint32_t around[MS_MAX_NEIGHBOURS];
        const unsigned count = ms_grid_neighbours(board->grid, cell, around);
        for (unsigned i = 0; i < count; i++)
            board->cells[around[i]]++;
    }
}

void ms_board_unlay(ms_board *board) {
    const uint32_t cells = ms_grid_cells(board->grid);
    for (uint32_t cell = 0; cell < cells; cell++)
        board->cells[cell] = ms_cell_with_cover(0, ms_cell_cover(board->cells[cell]));
}

unsigned ms_board_targets(const ms_board *board, ms_move move, uint32_t out[MS_MAX_NEIGHBOURS]) {
    const uint8_t centre = board->cells[move.cell];
    if (move.action == MS_ACTION_REVEAL) {
        out[0] = move.cell;
        return ms_cell_cover(centre) == MS_MARK_NONE;
    }
    if (ms_cell_cover(centre) != MS_CELL_OPEN)
        return 0;

    uint32_t around[MS_MAX_NEIGHBOURS];
    const unsigned count = ms_grid_neighbours(board->grid, move.cell, around);
    unsigned flags = 0;
    unsigned targets = 0;
    for (unsigned i = 0; i < count; i++) {
        const unsigned cover = ms_cell_cover(board->cells[around[i]]);
        flags += cover == MS_MARK_FLAG;
        if (cover == MS_MARK_NONE)
            out[targets++] = around[i];
    }
    return flags == (centre & MS_CELL_COUNT) ? targets : 0;
}

static inline bool open_unmarked(uint8_t *cells, const uint32_t *candidates, unsigned count,
                                 ms_cell_list *opened) {
    for (unsigned i = 0; i < count; i++) {
        const uint32_t cell = candidates[i];
        if (ms_cell_cover(cells[cell]) != MS_MARK_NONE)
            continue;
        if (!ms_cell_list_push(opened, cell))
            return false;
        cells[cell] = ms_cell_with_cover(cells[cell], MS_CELL_OPEN);
    }
    return true;
}

ms_result ms_board_open(ms_board *board, const uint32_t *targets, unsigned count,
                        ms_cell_list *opened, uint32_t most_opened) {
    const ms_grid grid = board->grid;
    uint8_t *cells = board->cells;

    /* The list of opened cells is its own work list: those from `next` on have yet to be checked
     * for a 0, which opens its neighbours. */
    uint32_t next = opened->count;
    if (!open_unmarked(cells, targets, count, opened))
        return MS_NO_MEMORY;
    for (; next < opened->count; next++) {
        if (next >= most_opened)
            return MS_NOT_BRIEF;
        const uint32_t cell = ms_cell_list_at(opened, next);
        if (!ms_cell_is_zero(cells[cell]))
            continue;
        uint32_t around[MS_MAX_NEIGHBOURS];
        if (!open_unmarked(cells, around, ms_grid_neighbours(grid, cell, around), opened))
            return MS_NO_MEMORY;
    }
    return MS_OK;
}
