/* The geometry of a board. A cell is named by its index, y * width + x. */
#ifndef MINESWEEPER_GRID_H
#define MINESWEEPER_GRID_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MS_MAX_SIDE = 1000,
    MS_MAX_NEIGHBOURS = 8,
    MS_NO_CELL = INT32_MAX, /* No board has a cell with this index. */
};

typedef struct {
    uint32_t width;
    uint32_t height;
} ms_grid;

typedef struct {
    uint32_t x;
    uint32_t y;
} ms_point;

/* What a player sees in a cell. A revealed cell is its count, '0' to '8'. */
enum {
    MS_SYMBOL_HIDDEN = '*',
    MS_SYMBOL_FLAG = 'F',
    MS_SYMBOL_QUESTION = '?',
    MS_SYMBOL_EXPLODED = '!',
    MS_SYMBOL_MINE = 'X',
};

static inline uint32_t ms_grid_cells(ms_grid grid) {
    return grid.width * grid.height;
}

static inline uint32_t ms_grid_index(ms_grid grid, ms_point at) {
    return at.y * grid.width + at.x;
}

static inline ms_point ms_grid_point(ms_grid grid, uint32_t cell) {
    assert(grid.width > 0);
    return (ms_point){cell % grid.width, cell / grid.width};
}

/* Writes the neighbours of `cell` in reading order, and returns how many there are. */
static inline unsigned ms_grid_neighbours(ms_grid grid, uint32_t cell,
                                          uint32_t out[MS_MAX_NEIGHBOURS]) {
    const ms_point at = ms_grid_point(grid, cell);
    const bool left = at.x > 0;
    const bool right = at.x + 1 < grid.width;
    unsigned count = 0;

    if (at.y > 0) {
        if (left)
            out[count++] = cell - grid.width - 1;
        out[count++] = cell - grid.width;
        if (right)
            out[count++] = cell - grid.width + 1;
    }
    if (left)
        out[count++] = cell - 1;
    if (right)
        out[count++] = cell + 1;
    if (at.y + 1 < grid.height) {
        if (left)
            out[count++] = cell + grid.width - 1;
        out[count++] = cell + grid.width;
        if (right)
            out[count++] = cell + grid.width + 1;
    }
    return count;
}

#endif
