/* The reader of each form of pasted text, and what they share. */
#ifndef API_PASTED_FORMS_H
#define API_PASTED_FORMS_H

#include <stddef.h>

#include "api/analysis/pasted/pasted.h"

/* A line that is not blank, without its trailing spaces. */
typedef struct {
    const char *text;
    uint32_t number; /* From 1, counting the blank lines too. */
} ms_line;

/* At least one line. */
typedef struct {
    const ms_line *items;
    uint32_t count;
} ms_lines;

/* A text view may have notes under its board. They are skipped, unless they hold another view. */
bool ms_pasted_starts_notes(const char *line);
bool ms_pasted_check_notes(const char *notes, ms_pasted *pasted);

bool ms_pasted_is_view(ms_lines lines);
bool ms_pasted_read_view(ms_lines lines, ms_pasted *pasted);

/* Reads plain rows, or those of a .mine file. */
bool ms_pasted_read_rows(ms_lines lines, ms_pasted *pasted);

/* Each of these returns false where the text is refused. */
bool ms_pasted_refuse(ms_pasted *pasted, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sets the size of the board, and fills it with zeros. */
bool ms_pasted_set_size(ms_pasted *pasted, size_t width, size_t height);

/* Sets the total of mines, which `line` gave. The size is set first. */
bool ms_pasted_set_mines(ms_pasted *pasted, ms_line line, long long mines);

/* Reads the character at `at`, which lies in `line`, as the symbol of a cell. */
bool ms_pasted_read_symbol(ms_pasted *pasted, ms_line line, const char *at, char *symbol);

#endif
