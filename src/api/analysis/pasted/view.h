/* Reads this server's text view as a position. */
#ifndef API_PASTED_VIEW_H
#define API_PASTED_VIEW_H

#include "api/analysis/pasted/reading.h"

/* A text view may have notes under its board. They are skipped, unless they hold another view. */
bool ms_pasted_starts_notes(const char *line);
bool ms_pasted_check_notes(const char *notes, ms_pasted *pasted);

bool ms_pasted_is_view(ms_lines lines);
bool ms_pasted_read_view(ms_lines lines, ms_pasted *pasted);

#endif
