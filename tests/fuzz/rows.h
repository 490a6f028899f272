/* Lines of any bytes as the rows of a grid: what a client would send, and what they should mean. */
#ifndef TESTS_ROWS_H
#define TESTS_ROWS_H

#include <stddef.h>

#include "minesweeper/grid.h"

typedef struct {
    char *json; /* The lines as an array of strings. */
    bool valid; /* They are a rectangle of the alphabet, within the limits. */
    ms_grid grid;
    char *cells;
} rows;

rows rows_read(const uint8_t *data, size_t size, const char *alphabet);
void rows_close(rows *self);

/* How many of a cell's neighbours are set in `mines`. */
int mines_around(ms_grid grid, const bool *mines, uint32_t cell);

#endif
