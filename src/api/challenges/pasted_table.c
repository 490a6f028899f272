/* Reads a pasted table. Typed lists break the rules of CSV, as in `"Ace" Jones`, where a CSV
 * library either stops or swallows the lines that follow. Here such a cell is taken as it stands.
 */
#include "api/challenges/pasted_table.h"

#include <string.h>
#include <strings.h>

/* In a tie the earlier one wins, since it is less likely to stand within a cell. */
#define SEPARATORS "\t;|,"

static bool ends_line(char c) {
    return c == '\0' || c == '\r' || c == '\n';
}

/* In a table of one column, any separator may still stand around the text, as in `Ada;;`. */
static bool ends_cell(const ms_pasted_table *table, char c) {
    return ends_line(c) || (table->separator ? c == table->separator : !!strchr(SEPARATORS, c));
}

static void take_line_end(ms_pasted_table *table) {
    table->next += *table->next == '\r';
    table->next += *table->next == '\n';
    table->line++;
}

/* The quote that closes the cell, or NULL unless the whole cell is in quotes. */
static const char *find_closing_quote(const ms_pasted_table *table) {
    if (*table->next != '"')
        return NULL;
    const char *quote = strchr(table->next + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote && ends_cell(table, quote[1 + strspn(quote + 1, " ")]) ? quote : NULL;
}

/* A line break or a tab within the quotes becomes a space. */
static void copy_quoted(ms_pasted_table *table, const char *closing_quote) {
    for (table->next++; table->next < closing_quote;) {
        const char c = *table->next;
        *table->out++ = (char)(ends_line(c) || c == '\t' ? ' ' : c);
        if (ends_line(c))
            take_line_end(table);
        else
            table->next += c == '"' ? 2 : 1;
    }
    table->next += 1 + strspn(closing_quote + 1, " ");
}

/* Looks as far as the next separator. A date, a class or a mail address is no part of a name. */
static bool is_part_of_name(const char *text) {
    const size_t length = strcspn(text, SEPARATORS "\r\n");
    return length > 0 && *text != '"' && strcspn(text, SEPARATORS "\r\n@0123456789") == length;
}

/* Whether the comma stands as it does in `Byron, Ada`. */
static bool is_comma_of_name(const char *cell, const char *comma) {
    return comma[0] == ',' && comma[1] == ' ' && is_part_of_name(cell) &&
           is_part_of_name(comma + 1 + strspn(comma + 1, " "));
}

static void copy_bare(ms_pasted_table *table) {
    while (!ends_cell(table, *table->next))
        *table->out++ = *table->next++;
}

/* Stops at the separator or the line's end. */
static ms_label take_cell(ms_pasted_table *table) {
    ms_label cell = {table->out, 0};
    table->next += strspn(table->next, " ");
    const char *closing_quote = find_closing_quote(table);
    if (closing_quote) {
        copy_quoted(table, closing_quote);
    } else {
        const char *start = table->next;
        copy_bare(table);
        if (!table->separator && is_comma_of_name(start, table->next)) {
            *table->out++ = *table->next++;
            copy_bare(table);
        }
    }
    cell.length = (size_t)(table->out - cell.text);
    return ms_label_trim(cell);
}

/* Gives a bit for each of SEPARATORS that stands between two texts of the row. */
static unsigned take_separators(ms_pasted_table *table) {
    static const char separators[] = SEPARATORS;
    unsigned found = 0;
    for (unsigned after_text = 0;; table->next++) {
        const bool has_text = take_cell(table).length > 0;
        found |= has_text ? after_text : 0;
        if (ends_line(*table->next))
            break;
        if (has_text)
            after_text = 1U << (strchr(separators, *table->next) - separators);
    }
    take_line_end(table);
    return found;
}

/* It reads a copy of the table, in which every one of SEPARATORS ends a cell. */
static char find_separator(ms_pasted_table table) {
    uint32_t rows[sizeof SEPARATORS - 1] = {0};
    const size_t count = sizeof rows / sizeof *rows;
    while (*table.next) {
        const unsigned found = take_separators(&table);
        for (size_t i = 0; i < count; i++)
            rows[i] += found >> i & 1;
    }
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = rows[i] > rows[best] ? i : best;
    return (char)(rows[best] > 0 ? SEPARATORS[best] : 0);
}

/* Excel's `sep=;`, which another spreadsheet may have saved again in quotes or with empty cells. */
static bool take_declaration(ms_pasted_table *table) {
    const char *text = table->next + (*table->next == '"');
    if (strncasecmp(text, "sep=", 4) != 0 || ends_line(text[4]) || (uint8_t)text[4] >= 0x80)
        return false;
    const char *end = text + 5 + strspn(text + 5, SEPARATORS "\" ");
    if (!ends_line(*end))
        return false;
    table->separator = text[4];
    table->next = end;
    return true;
}

ms_pasted_table ms_pasted_table_open(const char *text, char *storage) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    ms_pasted_table table = {.next = text, .line = 1};
    table.out = storage;
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        table.next += strlen(byte_order_mark);
    while (*table.next && ends_line(*table.next))
        take_line_end(&table);
    if (!take_declaration(&table))
        table.separator = find_separator(table);
    return table;
}

static void take_row(ms_pasted_table *table, ms_row *row) {
    row->line = table->line;
    row->filled = row->count = 0;
    for (uint32_t column = 0;; table->next++) {
        const ms_label cell = take_cell(table);
        row->filled += cell.length > 0;
        if (column < MS_MAX_COLUMNS && (table->separator || cell.length > 0)) {
            row->cells[column++] = cell;
            row->count = cell.length > 0 ? column : row->count;
        }
        if (ends_line(*table->next))
            break;
    }
    take_line_end(table);
}

bool ms_pasted_table_next(ms_pasted_table *table, ms_row *row) {
    while (*table->next) {
        const char *after_blanks = table->next + strspn(table->next, SEPARATORS " ");
        if (ends_line(*after_blanks))
            table->next = after_blanks;
        take_row(table, row);
        if (row->filled > 0)
            return true;
    }
    return false;
}

bool ms_pasted_table_has_more(const ms_pasted_table *table) {
    return table->next[strspn(table->next, SEPARATORS " \r\n")] != '\0';
}
