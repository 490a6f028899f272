/* Counts the openings and the 3BV of a board.
 *
 * 3BV is one click for each opening, a connected area of zeros, and one for each number that no
 * opening touches. Openings are counted a row at a time, with no allocation: each run of zeros is a
 * new opening until it turns out to touch a run in the row above. */
#include "game/board.h"

enum {
    MAX_RUNS = (MS_MAX_SIDE + 1) / 2
};

typedef struct {
    uint32_t first;
    uint32_t end; /* One past the last. */
} run;

typedef struct {
    run runs[MAX_RUNS];
    uint32_t count;
} row_of_runs;

static void find_runs(const uint8_t *cells, uint32_t width, row_of_runs *row) {
    row->count = 0;
    for (uint32_t x = 0; x < width; x++) {
        const uint32_t first = x;
        while (x < width && ms_cell_is_zero(cells[x]))
            x++;
        if (x > first)
            row->runs[row->count++] = (run){first, x};
    }
}

static uint32_t find_root(uint32_t *parents, uint32_t index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/* Joins each run of `row` to the runs above that it touches, and returns how many times that made
 * two openings into one. `parents` is a union-find forest, with the runs above from index 0 and
 * this row's from MAX_RUNS. Afterwards this row's runs start at 0, ready for the next row. */
static uint32_t join_rows(const row_of_runs *above, const row_of_runs *row, uint32_t *parents) {
    uint32_t joined = 0;
    uint32_t start = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        /* The newest run becomes the root, so that no run of this row has its root above. */
        const uint32_t newest = MAX_RUNS + i;
        parents[newest] = newest;
        while (start < above->count && above->runs[start].end < row->runs[i].first)
            start++;
        for (uint32_t j = start; j < above->count && above->runs[j].first <= row->runs[i].end;
             j++) {
            const uint32_t root = find_root(parents, j);
            joined += root != newest;
            parents[root] = newest;
        }
    }
    for (uint32_t i = 0; i < row->count; i++)
        parents[i] = find_root(parents, MAX_RUNS + i) - MAX_RUNS;
    return joined;
}

static uint32_t count_openings(const ms_board *board) {
    row_of_runs rows[2] = {0};
    uint32_t parents[2 * MAX_RUNS] = {0};
    uint32_t openings = 0;
    for (size_t y = 0; y < board->grid.height; y++) {
        row_of_runs *row = &rows[y % 2];
        find_runs(&board->cells[y * board->grid.width], board->grid.width, row);
        openings += row->count;
        openings -= join_rows(&rows[(y + 1) % 2], row, parents);
    }
    return openings;
}

static bool touches_zero(const ms_board *board, uint32_t cell) {
    uint32_t around[MS_MAX_NEIGHBOURS];
    const unsigned count = ms_grid_neighbours(board->grid, cell, around);
    bool touches = false;
    for (unsigned i = 0; i < count; i++)
        touches |= ms_cell_is_zero(board->cells[around[i]]);
    return touches;
}

ms_stats ms_board_stats(const ms_board *board) {
    const uint32_t openings = count_openings(board);
    const uint32_t cells = ms_grid_cells(board->grid);
    uint32_t lone_numbers = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint8_t value = board->cells[cell];
        if (!ms_cell_is_zero(value) && !(value & MS_CELL_MINE))
            lone_numbers += !touches_zero(board, cell);
    }
    return (ms_stats){.bbbv = openings + lone_numbers, .openings = openings};
}
