/* Reads plain rows, or those of a .mine file, as a position. */
#ifndef API_PASTED_PLAIN_H
#define API_PASTED_PLAIN_H

#include "api/analysis/pasted/reading.h"

/* `outer_tab_line` is the number of the first line that started or ended with a tab, or 0. Where
 * tabs separate the cells, that line has an empty field. */
bool ms_pasted_read_rows(ms_lines lines, uint32_t outer_tab_line, ms_pasted *pasted);

#endif
