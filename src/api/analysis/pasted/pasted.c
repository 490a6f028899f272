/* Tidies pasted text, splits it into lines, and hands them to the reader of their form. */
#include "api/analysis/pasted/pasted.h"

#include <stdlib.h>
#include <string.h>

#include "api/analysis/pasted/plain.h"
#include "api/analysis/pasted/view.h"

enum {
    MAX_LINES = MS_MAX_SIDE + 4 /* A text view has up to four lines above its rows. */
};

/* What editors, chats and web pages put in place of plain characters. None grows. */
static const struct {
    const char *from;
    const char *to;
} replacements[] = {
    {"\r\n", "\n"},  {"\r", "\n"},     {"\u2028", "\n"}, {"\u00a0", " "}, {"\u2007", " "},
    {"\u2009", " "}, {"\u202f", " "},  {"\u3000", " "},  {"\ufeff", ""},  {"\u200b", ""},
    {"\u00d7", "x"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\x1a", ""},
};

/* Copies the character at `*in` to `*out` in its plain form, and moves both on. */
static void copy_plainly(const char **in, char **out) {
    const bool printable = **in >= ' ' && **in <= '~';
    for (size_t i = 0; !printable && i < sizeof replacements / sizeof *replacements; i++) {
        const size_t length = strlen(replacements[i].from);
        if (strncmp(*in, replacements[i].from, length) == 0) {
            *in += length;
            *out = stpcpy(*out, replacements[i].to);
            return;
        }
    }
    *(*out)++ = *(*in)++;
}

/* Whether the comma at `at` stands between two quoted rows, as in a board copied from JSON. Between
 * quoted cells, as in "1","2", it does not. */
static bool parts_quoted_rows(const char *text, const char *at) {
    return at - text > 3 && strchr("\"'", at[-1]) && at[-3] != at[-1] &&
           at[1 + strspn(at + 1, " ")] == at[-1];
}

/* Returns a copy that the caller frees, or NULL for lack of memory. */
static char *tidy(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    if (!copy)
        return NULL;
    char *out = copy;
    for (const char *in = text; *in;) {
        const bool ends_row = *in == ',' && parts_quoted_rows(text, in);
        copy_plainly(&in, &out);
        if (ends_row)
            out[-1] = '\n';
    }
    *out = '\0';
    return copy;
}

/* An empty pair of brackets would otherwise pass for a blank line, or for a gap between cells. */
static bool check_empty_lists(const char *text, ms_pasted *pasted) {
    uint32_t number = 1;
    for (const char *at = text; *at; at++) {
        number += *at == '\n';
        if (*at == '[' && at[1 + strspn(at + 1, " \t\n,;")] == ']')
            return ms_pasted_refuse(pasted,
                                    "Line %u of text has empty brackets, which could be a row or "
                                    "a cell. Remove them, or write 0 for each empty cell and * for "
                                    "each hidden one.",
                                    number);
    }
    return true;
}

/* A list of lists is rows of cells, however its lines are broken. This gives each inner list a line
 * of its own. */
static void lay_out_lists(char *text) {
    char *out = text;
    int depth = 0;
    for (const char *in = text; *in; in++) {
        depth += (*in == '[') - (*in == ']');
        char next = *in;
        if (*in == '\n' && depth > 1) {
            in += strspn(in + 1, " \t");
            next = ' ';
        } else if (*in == '[' && in[1 + strspn(in + 1, " \t\n")] == '[') {
            in += strspn(in + 1, " \t\n");
        } else if (*in == ']' && depth == 1 && in[1 + strspn(in + 1, " \t,;")] == '[') {
            in += strspn(in + 1, " \t,;");
            next = '\n';
        }
        *out++ = next;
    }
    *out = '\0';
}

/* A code fence may name a language, but a row that follows it on its line must not be lost. */
static bool is_fence(const char *line) {
    line += strspn(line, " \t");
    if (strncmp(line, "```", 3) != 0)
        return false;
    const char *name = line + strspn(line, "` \t");
    return *name == '\0' || name[strspn(name, MS_PASTED_SYMBOLS MS_PASTED_BETWEEN_CELLS)] != '\0';
}

/* A line with no cell in it: a blank one, an empty row of a table, a bracket or a code fence. */
static bool is_blank(const char *line) {
    return line[strspn(line, " \t,;[]")] == '\0' || is_fence(line);
}

static bool has_outer_tab(const char *line) {
    const char *last_tab = strrchr(line, '\t');
    return last_tab &&
           (line[strspn(line, " ")] == '\t' || last_tab[strspn(last_tab, " \t")] == '\0');
}

static bool read_lines(char *text, ms_pasted *pasted) {
    uint32_t outer_tab_line = 0;
    ms_line items[MAX_LINES];
    ms_lines lines = {items, 0};
    const bool has_zero = strchr(text, '0');
    for (uint32_t number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        if (!has_zero && strpbrk(line, ",;") && line[strspn(line, " \t,;")] == '\0')
            return ms_pasted_refuse_blank_cells(pasted, number);
        if (outer_tab_line == 0 && has_outer_tab(line))
            outer_tab_line = number;
        if (is_blank(line))
            continue;
        if (lines.count > 0 && ms_pasted_starts_notes(line))
            return ms_pasted_check_notes(text ? text : "", pasted) &&
                   ms_pasted_read_view(lines, pasted);
        if (lines.count == MAX_LINES)
            return ms_pasted_refuse(pasted, "text has more than %d rows.", MS_MAX_SIDE);
        for (char *end = line + strlen(line); end[-1] == ' ' || end[-1] == '\t';)
            *--end = '\0';
        items[lines.count++] = (ms_line){line, number};
    }
    if (lines.count == 0)
        return ms_pasted_refuse(pasted,
                                "text is empty, but must have a line for each row of the board.");
    return ms_pasted_is_view(lines) ? ms_pasted_read_view(lines, pasted)
                                    : ms_pasted_read_rows(lines, outer_tab_line, pasted);
}

bool ms_pasted_read(const char *text, ms_pasted *pasted) {
    *pasted = (ms_pasted){0};
    char *copy = tidy(text);
    bool read = copy && check_empty_lists(copy, pasted);
    if (read) {
        lay_out_lists(copy);
        read = read_lines(copy, pasted);
    }
    free(copy);
    return read;
}
