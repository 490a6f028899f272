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

#include "api/analysis/pasted/reading.h"

/* Returns false with a fault, or with an empty one for lack of memory. The caller frees `symbols`,
 * on failure too. */
bool ms_pasted_read(const char *text, ms_pasted *pasted);

#endif
