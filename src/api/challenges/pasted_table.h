/* Splits text that was typed, or pasted from a spreadsheet or a CSV file, into rows of cells.
 *
 * A *separator* is the character between cells. A first line such as `sep=;` names it. Otherwise it
 * is the tab, semicolon, bar or comma that stands between two texts in the most rows. The comma of
 * `Byron, Ada` does not count, since that is how lists write one name. */
#ifndef API_PASTED_TABLE_H
#define API_PASTED_TABLE_H

#include "minesweeper/challenge.h"

enum {
    MS_MAX_COLUMNS = 200
};

typedef struct {
    uint32_t line;   /* Where it starts, from 1. Blank lines count. */
    uint32_t filled; /* How many cells hold text. */
    uint32_t count;  /* The cells up to the last that holds text, but at most MS_MAX_COLUMNS. */
    ms_label cells[MS_MAX_COLUMNS]; /* Trimmed, and without a spreadsheet's quotes. */
} ms_row;

typedef struct {
    const char *next;
    char *out;
    uint32_t line;
    char separator; /* 0 where the table has one column. */
} ms_pasted_table;

/* `text` is UTF-8. The cells are written to `storage`, which is at least as long as the text. */
ms_pasted_table ms_pasted_table_open(const char *text, char *storage);

/* Gives the next row that holds any text, or false at the end. */
bool ms_pasted_table_next(ms_pasted_table *table, ms_row *row);

/* Whether anything but blanks and separators is left. */
bool ms_pasted_table_has_more(const ms_pasted_table *table);

#endif
