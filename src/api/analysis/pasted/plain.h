/* Reads plain rows, or those of a .mine file, as a position. */
#ifndef API_PASTED_PLAIN_H
#define API_PASTED_PLAIN_H

#include "api/analysis/pasted/reading.h"

bool ms_pasted_read_rows(ms_lines lines, ms_pasted *pasted);

#endif
