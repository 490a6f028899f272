/* The lines of a pasted text, the position that is read from them, and the steps of reading it. */
#ifndef API_PASTED_READING_H
#define API_PASTED_READING_H

#include <stddef.h>

#include "minesweeper/grid.h"

#define MS_PASTED_SYMBOLS "012345678Ff?*Hh!X"
#define MS_PASTED_WRAPPERS "\"'[]"
#define MS_PASTED_BETWEEN_CELLS " \t,;|" MS_PASTED_WRAPPERS

typedef struct {
    ms_grid grid;
    char *symbols; /* One a cell: '0' to '8', or hidden, flag or question mark. */
    bool has_mines;
    uint32_t mines;  /* At most the cells. */
    char fault[256]; /* Why the text was refused, as whole sentences. */
} ms_pasted;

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

/* Each of these returns false where the text is refused. */
bool ms_pasted_refuse(ms_pasted *pasted, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Refuses a line whose blanks may be cells, in a text that writes no 0. */
bool ms_pasted_refuse_blank_cells(ms_pasted *pasted, uint32_t line_number);

/* Sets the size of the board, and fills it with zeros. */
bool ms_pasted_set_size(ms_pasted *pasted, size_t width, size_t height);

/* Sets the total of mines, which `line` gave. The size is set first. */
bool ms_pasted_set_mines(ms_pasted *pasted, ms_line line, long long mines);

/* Reads the character at `at`, which lies in `line`, as the symbol of a cell. */
bool ms_pasted_read_symbol(ms_pasted *pasted, ms_line line, const char *at, char *symbol);

#endif
