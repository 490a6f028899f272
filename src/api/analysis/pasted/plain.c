/* Reads rows of symbols, with or without separators, and with or without the line of a .mine file
 * above them.
 *
 * Some programs leave a 0 blank. Dropping such a blank as a mere space would move the cells after
 * it, so wherever a gap could be a cell, the text is refused. So it is where a gap differs from
 * the others, since it could be the end of a row. */
#include "api/analysis/pasted/plain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What stands between two cells. */
typedef struct {
    size_t marks; /* Commas and the like, or else tabs. */
    char mark;
    size_t spaces;
    bool has_bracket;
    bool is_quoted; /* Both cells lie within one pair of quotes. */
} gap;

typedef struct {
    ms_pasted *pasted;
    bool blanks_may_be_cells; /* No cell is written as 0, and no line gives the size. */
    bool is_one_line;
    bool has_gap;
    gap first_gap;
} reader;

static const char *next_cell(const char *text) {
    return text + strspn(text, MS_PASTED_BETWEEN_CELLS);
}

/* `*in_quotes` says whether a quote is open, before the gap and then after it. */
static gap measure_gap(const char *from, const char *to, bool *in_quotes) {
    gap found = {.is_quoted = *in_quotes};
    size_t tabs = 0;
    for (; from < to; from++) {
        if (*from == ',' || *from == ';' || *from == '|') {
            found.marks++;
            found.mark = *from;
        } else if (*from == '"' || *from == '\'') {
            *in_quotes = !*in_quotes;
            found.is_quoted = false;
        }
        found.has_bracket |= *from == '[' || *from == ']';
        found.spaces += *from == ' ';
        tabs += *from == '\t';
    }
    if (found.marks == 0)
        found.marks = tabs;
    return found;
}

/* Every gap has to be like the first. One that holds a blank cell is over twice as wide. */
static bool is_usual_gap(reader *self, gap found) {
    if (!self->has_gap)
        self->first_gap = found;
    self->has_gap = true;
    const gap first = self->first_gap;
    if (found.has_bracket != first.has_bracket || found.is_quoted != first.is_quoted)
        return false;
    if (found.marks > 0 || first.marks > 0)
        return found.marks == 1 && first.marks == 1 && found.mark == first.mark;
    if (self->is_one_line)
        return found.spaces == first.spaces;
    if (self->blanks_may_be_cells)
        return found.spaces <= 2 * first.spaces && first.spaces <= 2 * found.spaces;
    return (found.spaces > 0) == (first.spaces > 0);
}

/* Counts the row's cells, and writes the first `capacity` of them. */
static bool read_row(reader *self, ms_line line, char *symbols, size_t capacity, size_t *count) {
    *count = 0;
    bool in_quotes = false;
    const char *from = line.text;
    for (const char *at = next_cell(from); *at; from = at + 1, at = next_cell(from)) {
        char symbol;
        if (!ms_pasted_read_symbol(self->pasted, line, at, &symbol))
            return false;
        const gap found = measure_gap(from, at, &in_quotes);
        if (*count > 0 && !is_usual_gap(self, found))
            return ms_pasted_refuse(
                self->pasted,
                "Line %u of text has an uneven gap before character %td, which could hold an "
                "empty cell or end a row. Give each row a line, separate all cells alike, and "
                "write 0 for an empty one and * for a hidden one.",
                line.number, at - line.text + 1);
        if (*count < capacity)
            symbols[*count] = symbol;
        ++*count;
    }
    return true;
}

/* Whether a row has a space within quotes, which is a 0 in `board`, or an empty first or last field
 * of a table. After a list, a comma only leads to the next one. Bars may also frame a row. */
static bool has_blank_cell(const char *row, size_t width, gap usual) {
    bool in_quotes = false;
    size_t bars = 0;
    for (const char *at = row; *at; at++) {
        in_quotes ^= *at == '"' || *at == '\'';
        if (in_quotes && *at == ' ' && !(usual.is_quoted && usual.mark))
            return true;
        bars += *at == '|';
    }
    if (strstr(row, "\"\"") || strstr(row, "''"))
        return true;
    if (usual.mark == '|')
        return bars != width - 1 && bars != width + 1;
    if (usual.is_quoted || (usual.mark != ',' && usual.mark != ';'))
        return false;
    const char *end = row + strlen(row);
    while (end > row && strchr(" \"'", end[-1]))
        end--;
    return row[strspn(row, " \t\"'[")] == usual.mark ||
           (end > row && end[-1] == usual.mark && !strchr(row, ']'));
}

static bool check_blank_cells(const reader *self, ms_lines rows, uint32_t outer_tab_line) {
    const bool has_tabs_between_cells = self->first_gap.marks > 0 && !self->first_gap.mark;
    if (has_tabs_between_cells && outer_tab_line > 0)
        return ms_pasted_refuse_blank_cells(self->pasted, outer_tab_line);
    for (uint32_t y = 0; y < rows.count; y++)
        if (has_blank_cell(rows.items[y].text, self->pasted->grid.width, self->first_gap))
            return ms_pasted_refuse_blank_cells(self->pasted, rows.items[y].number);
    return true;
}

/* As `board`, ["1","*"] is a column. So is [1],[*], if it has only lost its outer brackets. */
static bool check_lone_list(const reader *self, ms_line line) {
    const char *start = line.text + strspn(line.text, " \t");
    const bool is_list = start[0] == '[' && strspn(start + 1 + strspn(start + 1, " "), "\"'") > 0;
    const bool may_be_column =
        self->first_gap.has_bracket || (is_list && self->has_gap && !self->first_gap.is_quoted);
    return !self->is_one_line || !may_be_column ||
           ms_pasted_refuse(self->pasted,
                            "Line %u of text is a list of single cells, which could be a row or a "
                            "column. Write a list of lists, with one for each row.",
                            line.number);
}

/* The characters before a row's first cell, from its opening quote if it has one. */
static size_t indent_of(ms_line line) {
    const char *cell = next_cell(line.text);
    const char *start = cell;
    while (start > line.text && !strchr(MS_PASTED_WRAPPERS, start[-1]))
        start--;
    return (size_t)(cell - start);
}

/* Trimming a text takes the indentation off its first line alone. */
static bool check_indents(ms_lines rows, ms_pasted *pasted) {
    const bool trimmed =
        rows.count > 2 && rows.items[0].number == 1 && indent_of(rows.items[0]) == 0;
    const ms_line model = rows.items[trimmed];
    for (uint32_t y = trimmed; y < rows.count; y++) {
        if (indent_of(rows.items[y]) != indent_of(model))
            return ms_pasted_refuse(
                pasted,
                "Lines %u and %u of text are indented differently, so the spaces "
                "could be empty cells. Write 0 for an empty cell.",
                model.number, rows.items[y].number);
    }
    return true;
}

/* Blank lines after every row are only spacing. */
static bool check_blank_lines(ms_lines rows, ms_pasted *pasted) {
    for (const ms_line *row = rows.items + 2; row < rows.items + rows.count; row++) {
        const uint32_t step = row[0].number - row[-1].number;
        const uint32_t previous_step = row[-1].number - row[-2].number;
        if (step != previous_step)
            return ms_pasted_refuse(
                pasted,
                "Line %u of text is blank, so it could be a row of empty cells or "
                "the end of the board. Remove it, or write 0 for each of its cells.",
                (step > previous_step ? row[0].number : row[-1].number) - 1);
    }
    return true;
}

/* Reads "30x16x99" into its three numbers. */
static bool read_size_line(const char *text, long long numbers[3]) {
    for (int i = 0; i < 3; i++) {
        text = next_cell(text);
        if (!isdigit((unsigned char)*text))
            return false;
        char *end;
        numbers[i] = strtoll(text, &end, 10);
        text = next_cell(end);
        if (i < 2 && tolower((unsigned char)*text++) != 'x')
            return false;
    }
    return *text == '\0';
}

static bool any_line_has(ms_lines lines, const char *characters) {
    bool found = false;
    for (uint32_t i = 0; i < lines.count && !found; i++)
        found = strpbrk(lines.items[i].text, characters) != NULL;
    return found;
}

static bool read_cells(reader *self, ms_lines rows, uint32_t model_line) {
    const size_t width = self->pasted->grid.width;
    for (uint32_t y = 0; y < rows.count; y++) {
        size_t count;
        if (!read_row(self, rows.items[y], &self->pasted->symbols[y * width], width, &count))
            return false;
        if (count != width)
            return ms_pasted_refuse(
                self->pasted,
                "Line %u of text has %zu cells, but line %u makes the board %zu "
                "wide. A space is not a cell: write 0 for an empty one.",
                rows.items[y].number, count, model_line, width);
    }
    return true;
}

static bool read_mine_file(ms_lines lines, const long long size[3], ms_pasted *pasted) {
    const ms_line head = lines.items[0];
    const ms_lines rows = {lines.items + 1, lines.count - 1};
    if (size[1] != rows.count)
        return ms_pasted_refuse(pasted,
                                "Line %u of text gives a height of %lld, but %u rows follow.",
                                head.number, size[1], rows.count);
    return ms_pasted_set_size(pasted, (size_t)size[0], rows.count) &&
           ms_pasted_set_mines(pasted, head, size[2]) &&
           read_cells(&(reader){.pasted = pasted}, rows, head.number);
}

bool ms_pasted_read_rows(ms_lines lines, uint32_t outer_tab_line, ms_pasted *pasted) {
    /* "1X2X1" is also a row of a lost board, but that has no H. */
    const ms_line first = lines.items[0];
    long long size[3];
    if (read_size_line(first.text, size) && (!strchr(first.text, 'X') || any_line_has(lines, "H")))
        return read_mine_file(lines, size, pasted);

    reader self = {.pasted = pasted,
                   .blanks_may_be_cells = !any_line_has(lines, "0"),
                   .is_one_line = lines.count == 1};
    size_t width;
    return read_row(&self, first, NULL, 0, &width) &&
           ms_pasted_set_size(pasted, width, lines.count) &&
           read_cells(&self, lines, first.number) && check_blank_lines(lines, pasted) &&
           check_lone_list(&self, first) &&
           (!self.blanks_may_be_cells ||
            (check_indents(lines, pasted) && check_blank_cells(&self, lines, outer_tab_line)));
}
