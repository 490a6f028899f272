/* Counts the openings and the 3BV of a board, and how much of the 3BV has been cleared.
 *
 * 3BV is one click for each opening, a connected area of zeros, and one for each number that no
 * opening touches. Openings are counted a row at a time, with no allocation: each run of zeros is a
 * new opening until it turns out to touch a run in the row above. An opening is cleared once all of
 * its zeros are revealed, which takes more than one click only where a mark stopped a cascade. */
#include "game/board.h"

enum {
    MAX_RUNS = (MS_MAX_SIDE + 1) / 2
};

typedef struct {
    uint32_t first;
    uint32_t end; /* One past the last. */
    bool hidden;  /* Some of its zeros are not revealed. */
} run;

typedef struct {
    run runs[MAX_RUNS];
    uint32_t count;
} row_of_runs;

/* The openings so far. They form a union-find forest of runs, with those of the row above from
 * index 0 and those of the current row from MAX_RUNS. */
typedef struct {
    uint32_t parents[2 * MAX_RUNS];
    bool hidden[2 * MAX_RUNS]; /* For a root: some zero of its opening is not revealed. */
    uint32_t count;
    uint32_t hidden_count;
} openings;

static bool is_revealed(uint8_t cell) {
    return ms_cell_cover(cell) == MS_CELL_OPEN;
}

static void find_runs(const uint8_t *cells, uint32_t width, row_of_runs *row) {
    row->count = 0;
    for (uint32_t x = 0; x < width; x++) {
        const uint32_t first = x;
        bool hidden = false;
        for (; x < width && ms_cell_is_zero(cells[x]); x++)
            hidden |= !is_revealed(cells[x]);
        if (x > first)
            row->runs[row->count++] = (run){first, x, hidden};
    }
}

static uint32_t find_root(uint32_t *parents, uint32_t index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/* Makes the opening of the run `other` part of the one whose root is `root`. */
static void join(openings *all, uint32_t root, uint32_t other) {
    const uint32_t other_root = find_root(all->parents, other);
    if (other_root == root)
        return;
    all->parents[other_root] = root;
    all->count--;
    all->hidden_count -= all->hidden[root] && all->hidden[other_root];
    all->hidden[root] |= all->hidden[other_root];
}

/* Adds each run of `row` as an opening, and joins it to the runs above that it touches. Afterwards
 * this row's runs start at index 0, ready for the next row. */
static void add_row(openings *all, const row_of_runs *above, const row_of_runs *row) {
    uint32_t start = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        /* The newest run becomes the root, so that no run of this row has its root above. */
        const uint32_t newest = MAX_RUNS + i;
        all->parents[newest] = newest;
        all->hidden[newest] = row->runs[i].hidden;
        all->count++;
        all->hidden_count += row->runs[i].hidden;
        while (start < above->count && above->runs[start].end < row->runs[i].first)
            start++;
        for (uint32_t j = start; j < above->count && above->runs[j].first <= row->runs[i].end; j++)
            join(all, newest, j);
    }
    for (uint32_t i = 0; i < row->count; i++) {
        all->parents[i] = find_root(all->parents, MAX_RUNS + i) - MAX_RUNS;
        all->hidden[i] = all->hidden[MAX_RUNS + i];
    }
}

/* The statistics of the openings alone. */
static ms_stats count_openings(const ms_board *board) {
    row_of_runs rows[2] = {0};
    openings all = {0};
    for (size_t y = 0; y < board->grid.height; y++) {
        row_of_runs *row = &rows[y % 2];
        find_runs(&board->cells[y * board->grid.width], board->grid.width, row);
        add_row(&all, &rows[(y + 1) % 2], row);
    }
    return (ms_stats){
        .bbbv = all.count,
        .bbbv_solved = all.count - all.hidden_count,
        .openings = all.count,
    };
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
    ms_stats stats = count_openings(board);
    const uint32_t cells = ms_grid_cells(board->grid);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint8_t value = board->cells[cell];
        if (ms_cell_is_zero(value) || (value & MS_CELL_MINE) || touches_zero(board, cell))
            continue;
        stats.bbbv++;
        stats.bbbv_solved += is_revealed(value);
    }
    return stats;
}
