/* Reads a position as people paste it. It takes three forms:
 *
 *     plain rows      a .mine file      this server's text view
 *
 *     0 0 1 F *       5x3x2             game 5f1c...  playing  mines left: 1
 *     0 0 2 * *       001FH               0 1 2 3 4
 *     0 0 1 * *       002HH             0     1 F *
 *                     001HH             1     2 * *
 *                                       2     1 * *
 *
 * A blank is a 0 in the text view, and nowhere else. Text that could be read in two ways is
 * refused. There is no HTTP or JSON in this folder. */
#ifndef API_PASTED_H
#define API_PASTED_H

#include "minesweeper/grid.h"

typedef struct {
    ms_grid grid;
    char *symbols; /* One a cell: '0' to '8', or hidden, flag or question mark. */
    bool has_mines;
    uint32_t mines;  /* At most the cells. */
    char fault[256]; /* Why the text was refused, as whole sentences. */
} ms_pasted;

/* Returns false with a fault, or with an empty one for lack of memory. The caller frees `symbols`,
 * on failure too. */
bool ms_pasted_read(const char *text, ms_pasted *pasted);

#endif
