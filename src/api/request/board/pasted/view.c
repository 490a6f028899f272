/* Reads the text view that reply/game/game_text.c writes, with or without its first line. A cell is
 * found by its distance from its row's label, so indentation and trimmed ends of lines do not
 * matter. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/request/board/pasted/forms.h"

static const char mines_left[] = "mines left:";

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static bool is_title(ms_line line) {
    return strncmp(skip_spaces(line.text), "game ", 5) == 0 && strstr(line.text, mines_left);
}

/* Returns the end of the first word of `text` if that is the number `label`, and else NULL. */
static const char *after_label(const char *text, size_t label) {
    text = skip_spaces(text);
    char *end;
    if (!isdigit((unsigned char)*text) || strtoul(text, &end, 10) != label)
        return NULL;
    const bool padded = *text == '0' && end > text + 1;
    return !padded && (*end == ' ' || *end == '\0') ? end : NULL;
}

/* The width that a line of column labels, "0 1 2", gives. It is 0 for any other line. */
static size_t count_columns(ms_line line) {
    size_t count = 0;
    for (const char *rest = line.text; *rest; count++) {
        rest = after_label(rest, count);
        if (!rest)
            return 0;
    }
    return count;
}

/* The characters that a cell takes: a space, and the digits of the last column's label. */
static size_t pitch_of(size_t width) {
    return 2U + (width > 10) + (width > 100);
}

/* Whether the label of column 0 stands above the first cell of the first row. */
static bool is_aligned(ms_line columns, ms_line row) {
    const char *row_label = after_label(row.text, 0);
    return row_label && after_label(columns.text, 0) - columns.text ==
                            row_label - row.text + (ptrdiff_t)pitch_of(count_columns(columns));
}

bool ms_pasted_is_view(ms_lines lines) {
    if (is_title(lines.items[0]))
        return true;
    const size_t width = count_columns(lines.items[0]);
    if (width == 0 || lines.count < 2)
        return false;
    if (is_aligned(lines.items[0], lines.items[1]))
        return true;

    /* This may be a view that has lost spaces, or plain rows that happen to count from 0. */
    bool numbered = width > 1 && lines.count > 2;
    for (uint32_t y = 0; numbered && y + 1 < lines.count; y++)
        numbered = after_label(lines.items[y + 1].text, y) != NULL;
    return numbered;
}

static bool read_row(ms_line line, uint32_t y, ms_pasted *pasted) {
    const char *cells = after_label(line.text, y);
    if (!cells)
        return ms_pasted_refuse(
            pasted, "Line %u of text must start with the row number %u, as in the text view.",
            line.number, y);
    const size_t width = pasted->grid.width;
    const size_t pitch = pitch_of(width);
    for (size_t i = 0; cells[i]; i++) {
        if (cells[i] == ' ')
            continue;
        if ((i + 1) % pitch != 0 || i / pitch >= width)
            return ms_pasted_refuse(
                pasted, "Character %td on line %u of text is not under a column's number.",
                &cells[i] - line.text + 1, line.number);
        if (!ms_pasted_read_symbol(pasted, line, &cells[i],
                                   &pasted->symbols[y * width + i / pitch]))
            return false;
    }
    return true;
}

/* The title counts the mines less the flags. */
static bool read_mines(ms_line title, ms_pasted *pasted) {
    const char *number = strstr(title.text, mines_left) + strlen(mines_left);
    char *end;
    long long mines = strtoll(number, &end, 10);
    if (end == number || (*end != '\0' && *end != ' '))
        return ms_pasted_refuse(pasted, "Line %u of text has no whole number after \"%s\".",
                                title.number, mines_left);
    for (uint32_t cell = 0; cell < ms_grid_cells(pasted->grid) && mines < INT32_MAX; cell++)
        mines += pasted->symbols[cell] == MS_SYMBOL_FLAG;
    return ms_pasted_set_mines(pasted, title, mines);
}

bool ms_pasted_read_view(ms_lines lines, ms_pasted *pasted) {
    const ms_line title = lines.items[0];
    const bool titled = is_title(title);
    if (titled)
        lines = (ms_lines){lines.items + 1, lines.count - 1};
    if (lines.count < 2 || count_columns(lines.items[0]) == 0)
        return ms_pasted_refuse(pasted,
                                "Line %u of text starts a text view, so the column numbers and the "
                                "rows must follow it.",
                                title.number);

    /* Where runs of spaces were squeezed into one, the zeros have gone. The title has such a run.
     */
    const ms_line columns = lines.items[0];
    if (!is_aligned(columns, lines.items[1]) && !(titled && strstr(title.text, "  mines")))
        return ms_pasted_refuse(
            pasted,
            "Line %u of text looks like the column numbers of a text view, but they "
            "do not stand above the cells. Paste the view with all its spaces, or "
            "write plain rows without spaces.",
            columns.number);
    if (!ms_pasted_set_size(pasted, count_columns(columns), lines.count - 1))
        return false;
    for (uint32_t y = 0; y < pasted->grid.height; y++) {
        if (!read_row(lines.items[y + 1], y, pasted))
            return false;
    }
    return !titled || read_mines(title, pasted);
}
