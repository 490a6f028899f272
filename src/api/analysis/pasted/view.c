/* Reads the text view that reply/board_text.c writes, with or without its first line. A cell
 * is found by its distance from its row's label, so indentation and trimmed ends of lines do not
 * matter. */
#include "api/analysis/pasted/view.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char mines_left[] = "mines left:";

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static bool starts_with(const char *line, const char *words) {
    return strncmp(skip_spaces(line), words, strlen(words)) == 0;
}

static bool is_title(ms_line line) {
    return (starts_with(line.text, "game ") || starts_with(line.text, "position ")) &&
           strstr(line.text, mines_left);
}

bool ms_pasted_starts_notes(const char *line) {
    return starts_with(line, "Key: ") || starts_with(line, "Frontier: ") ||
           starts_with(line, "Nothing changed");
}

bool ms_pasted_check_notes(const char *notes, ms_pasted *pasted) {
    return !strstr(notes, mines_left) ||
           ms_pasted_refuse(pasted, "text has two text views, but must have one board.");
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

/* A line of column labels. */
typedef struct {
    ms_line line;
    size_t width; /* 0 where the line is something else. */
    size_t pitch; /* The characters that a cell takes. */
} columns;

/* Counts the labels "0 1 2", which start from 0 again after `period`. 0 for any other line. */
static size_t count_labels(ms_line line, size_t period) {
    size_t count = 0;
    for (const char *rest = line.text; *rest; count++) {
        rest = after_label(rest, count % period);
        if (!rest)
            return 0;
    }
    return count;
}

static bool has_only_digits(ms_line line) {
    return line.text[strspn(line.text, " \t0123456789")] == '\0';
}

/* Takes the column labels off the top of `lines`. A compact view writes them downwards, in up to
 * three lines, of which the last says all that is needed. */
static columns take_columns(ms_lines *lines) {
    for (uint32_t i = 0; i < 3 && i < lines->count && has_only_digits(lines->items[i]); i++) {
        const ms_line line = lines->items[i];
        const size_t whole = i == 0 ? count_labels(line, SIZE_MAX) : 0;
        const size_t compact = count_labels(line, 10);
        if (whole == 0 && compact <= 10)
            continue;
        *lines = (ms_lines){lines->items + i + 1, lines->count - i - 1};
        return whole > 0 ? (columns){line, whole, 2U + (whole > 10) + (whole > 100)}
                         : (columns){line, compact, 2};
    }
    return (columns){.width = 0};
}

/* Whether the label of column 0 stands above the first cell of the first row. */
static bool is_aligned(columns labels, ms_line row) {
    const char *row_label = after_label(row.text, 0);
    return row_label && after_label(labels.line.text, 0) - labels.line.text ==
                            row_label - row.text + (ptrdiff_t)labels.pitch;
}

bool ms_pasted_is_view(ms_lines lines) {
    if (is_title(lines.items[0]))
        return true;
    const columns labels = take_columns(&lines);
    if (labels.width == 0 || lines.count == 0)
        return false;
    if (is_aligned(labels, lines.items[0]))
        return true;

    /* This may be a view that has lost spaces, or plain rows that happen to count from 0. */
    bool numbered = labels.width > 1 && lines.count > 1;
    for (uint32_t y = 0; numbered && y < lines.count; y++)
        numbered = after_label(lines.items[y].text, y) != NULL;
    return numbered;
}

/* An analysis marks hidden cells with @, s and M, and wrong flags with W. */
static bool read_symbol(ms_pasted *pasted, ms_line line, const char *at, char *symbol) {
    if (!strchr("@sMW", *at))
        return ms_pasted_read_symbol(pasted, line, at, symbol);
    *symbol = *at == 'W' ? MS_SYMBOL_FLAG : MS_SYMBOL_HIDDEN;
    return true;
}

static bool read_row(ms_line line, uint32_t y, size_t pitch, ms_pasted *pasted) {
    const char *cells = after_label(line.text, y);
    if (!cells)
        return ms_pasted_refuse(
            pasted, "Line %u of text must start with the row number %u, as in the text view.",
            line.number, y);
    const size_t width = pasted->grid.width;
    for (size_t i = 0; cells[i]; i++) {
        if (cells[i] == ' ')
            continue;
        if ((i + 1) % pitch != 0 || i / pitch >= width)
            return ms_pasted_refuse(
                pasted, "Character %td on line %u of text is not under a column's number.",
                &cells[i] - line.text + 1, line.number);
        if (!read_symbol(pasted, line, &cells[i], &pasted->symbols[y * width + i / pitch]))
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
    const columns labels = take_columns(&lines);
    if (labels.width == 0 || lines.count == 0)
        return ms_pasted_refuse(pasted,
                                "Line %u of text starts a text view, so the column numbers and the "
                                "rows must follow it.",
                                title.number);

    /* Where runs of spaces were squeezed into one, the zeros have gone. The title has such a run.
     */
    if (!is_aligned(labels, lines.items[0]) && !(titled && strstr(title.text, "  mines")))
        return ms_pasted_refuse(
            pasted,
            "Line %u of text looks like the column numbers of a text view, but they "
            "do not stand above the cells. Paste the view with all its spaces, or "
            "write plain rows without spaces.",
            labels.line.number);
    if (!ms_pasted_set_size(pasted, labels.width, lines.count))
        return false;
    for (uint32_t y = 0; y < pasted->grid.height; y++) {
        if (!read_row(lines.items[y], y, labels.pitch, pasted))
            return false;
    }
    return !titled || read_mines(title, pasted);
}
