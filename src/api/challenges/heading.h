/* Tells the heading of a list of people from a person, by the words that headings use. */
#ifndef API_HEADING_H
#define API_HEADING_H

#include "api/challenges/pasted_table.h"

/* The last row heads nothing, so there only a comment or a fence of Markdown counts. */
bool ms_row_reads_as_heading(const ms_row *row, bool is_last);

#endif
