/* Greedy ZiNi: about how few clicks clear a board, with flags and chords, for someone who knows
 * where the mines are.
 *
 * A unit is what 3BV counts: an opening, or a lone cell, which is a number that touches no 0. A
 * cell's gain is the units that a chord on it would open, less the clicks that the chord takes.
 * Each turn makes the chord of the highest gain, or where all would lose, reveals the first closed
 * unit. Ties go to the lowest x and then the lowest y, as in other programs. To make that the order
 * of the arrays, the board is kept with its rows and columns swapped. */
#include <stdlib.h>
#include <string.h>

#include "minesweeper/coach.h"

enum {
    MINE = MS_MAX_NEIGHBOURS + 1,
    NO_UNIT = UINT16_MAX,
};

_Static_assert(MS_MAX_ZINI_CELLS < (int)NO_UNIT, "a cell fits 16 bits");

typedef struct {
    ms_grid grid;
    uint32_t clicks;
    uint8_t digits[MS_MAX_ZINI_CELLS]; /* Or MINE. */
    bool done[MS_MAX_ZINI_CELLS];      /* Open, or for a mine, flagged. */
    uint16_t units[MS_MAX_ZINI_CELLS]; /* For a 0 or a lone cell, the first cell of its unit. */
    int8_t gains[MS_MAX_ZINI_CELLS];
    uint16_t stack[MS_MAX_ZINI_CELLS];
} board;

static int8_t gain_of(const board *self, uint32_t cell) {
    if (self->digits[cell] == MINE || self->digits[cell] == 0)
        return -1;
    uint32_t around[MS_MAX_NEIGHBOURS + 1] = {cell};
    const unsigned count = 1 + ms_grid_neighbours(self->grid, cell, around + 1);
    int gain = self->done[cell] ? -1 : -2;
    for (unsigned i = 0; i < count; i++) {
        if (self->done[around[i]])
            continue;
        bool counts = self->units[around[i]] != NO_UNIT;
        for (unsigned j = 0; j < i; j++)
            counts &= self->units[around[j]] != self->units[around[i]];
        gain += counts - (self->digits[around[i]] == MINE);
    }
    return (int8_t)gain;
}

static void mark_done(board *self, uint32_t cell) {
    uint32_t around[MS_MAX_NEIGHBOURS + 1] = {cell};
    self->done[cell] = true;
    for (unsigned i = 1 + ms_grid_neighbours(self->grid, cell, around + 1); i-- > 0;)
        self->gains[around[i]] = gain_of(self, around[i]);
}

/* Opens a cell, and all that a 0 opens. */
static void reveal(board *self, uint32_t first) {
    uint32_t count = 0;
    self->stack[count++] = (uint16_t)first;
    mark_done(self, first);
    while (count > 0) {
        const uint32_t cell = self->stack[--count];
        uint32_t around[MS_MAX_NEIGHBOURS];
        for (unsigned i = self->digits[cell] ? 0 : ms_grid_neighbours(self->grid, cell, around);
             i-- > 0;) {
            if (!self->done[around[i]]) {
                mark_done(self, around[i]);
                self->stack[count++] = (uint16_t)around[i];
            }
        }
    }
}

static void chord(board *self, uint32_t cell) {
    self->clicks += self->done[cell] ? 1 : 2;
    reveal(self, cell);
    uint32_t around[MS_MAX_NEIGHBOURS];
    for (unsigned i = ms_grid_neighbours(self->grid, cell, around); i-- > 0;) {
        self->clicks += !self->done[around[i]] && self->digits[around[i]] == MINE;
        reveal(self, around[i]); /* A mine is thereby flagged. */
    }
}

static void name_opening(board *self, uint32_t first) {
    uint32_t count = 0;
    self->stack[count++] = self->units[first] = (uint16_t)first;
    while (count > 0) {
        uint32_t around[MS_MAX_NEIGHBOURS];
        for (unsigned i = ms_grid_neighbours(self->grid, self->stack[--count], around); i-- > 0;) {
            if (self->digits[around[i]] == 0 && self->units[around[i]] == NO_UNIT) {
                self->units[around[i]] = (uint16_t)first;
                self->stack[count++] = (uint16_t)around[i];
            }
        }
    }
}

static unsigned count_around(const board *self, uint32_t cell, uint8_t digit) {
    uint32_t around[MS_MAX_NEIGHBOURS];
    unsigned count = 0;
    for (unsigned i = ms_grid_neighbours(self->grid, cell, around); i-- > 0;)
        count += self->digits[around[i]] == digit;
    return count;
}

static void lay(board *self, ms_grid grid, const uint8_t *layout) {
    const uint32_t cells = ms_grid_cells(grid);
    self->grid = (ms_grid){grid.height, grid.width};
    for (uint32_t cell = 0; cell < cells; cell++) {
        const ms_point at = ms_grid_point(self->grid, cell);
        self->digits[cell] = layout[ms_grid_index(grid, (ms_point){at.y, at.x})] ? MINE : 0;
        self->units[cell] = NO_UNIT;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        if (self->digits[cell] != MINE)
            self->digits[cell] = (uint8_t)count_around(self, cell, MINE);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (self->digits[cell] == 0 && self->units[cell] == NO_UNIT)
            name_opening(self, cell);
        else if (self->digits[cell] != 0 && self->digits[cell] != MINE &&
                 count_around(self, cell, 0) == 0)
            self->units[cell] = (uint16_t)cell;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        self->gains[cell] = gain_of(self, cell);
}

static uint32_t best_chord(const board *self) {
    for (int gain = MS_MAX_NEIGHBOURS; gain >= 0; gain--) {
        const int8_t *found = memchr(self->gains, gain, ms_grid_cells(self->grid));
        if (found)
            return (uint32_t)(found - self->gains);
    }
    return MS_NO_CELL;
}

ms_result ms_coach_zini(ms_grid grid, const uint8_t *layout, uint32_t *zini) {
    board *self = calloc(1, sizeof *self);
    if (!self)
        return MS_NO_MEMORY;
    lay(self, grid, layout);
    for (uint32_t first = 0; first < ms_grid_cells(grid); first++) {
        while (self->units[first] != NO_UNIT && !self->done[first]) {
            const uint32_t cell = best_chord(self);
            if (cell != MS_NO_CELL) {
                chord(self, cell);
            } else {
                self->clicks++;
                reveal(self, first);
            }
        }
    }
    *zini = self->clicks;
    free(self);
    return MS_OK;
}
