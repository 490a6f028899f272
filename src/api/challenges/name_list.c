/* Reads a list of names, and words the problem for a line that is wrong. A problem quotes a name
 * only once it has been found sound, so that none passes a control character on to a terminal. */
#include "api/challenges/name_list.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/challenges/heading.h"
#include "api/challenges/labels.h"
#include "api/reply/problem.h"

enum {
    MAX_DETAIL = 400,
    MAX_PASTED_KIB = 256, /* Twice what the longest names take. */
};

__attribute__((format(printf, 4, 5))) static bool
refuse_line(ms_call *call, ms_problem_code code, uint32_t line, const char *format, ...) {
    char detail[MAX_DETAIL];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    return ms_problem_with(call->response, code, detail, json_pack("{si}", "line", (int)line));
}

static bool refuse_name(ms_call *call, uint32_t line, const char *cause) {
    return refuse_line(call, MS_PROBLEM_INVALID_REQUEST, line,
                       "The name on line %u of names %s, but must be 1 to %d characters of text.",
                       line, cause, MS_MAX_NAME_CHARACTERS);
}

/* `names` is a string, or the array of lines that a form makes. */
static bool open_pasted(ms_call *call, const json_t *names, ms_pasted_table *table) {
    const size_t count = json_is_array(names) ? json_array_size(names) : 1;
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += json_string_length(json_is_array(names) ? json_array_get(names, i) : names) + 1;

    const bool fits = size <= (size_t)MAX_PASTED_KIB << 10;
    char *text = fits ? ms_scratch_take(&call->scratch, 2 * size) : NULL;
    if (!fits || call->scratch.hit_cap)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "The list of names is too long. It may have %d KiB, so leave out the "
                          "other columns and the blank lines.",
                          MAX_PASTED_KIB);
    if (!text)
        return ms_problem_no_memory(call->response);

    char *end = text;
    for (size_t i = 0; i < count; i++) {
        end =
            stpcpy(end, json_string_value(json_is_array(names) ? json_array_get(names, i) : names));
        *end++ = '\n';
    }
    *end = '\0';
    *table = ms_pasted_table_open(text, text + size);
    return true;
}

bool ms_name_rows_open(const ms_members *body, ms_name_rows *rows) {
    const json_t *names = ms_members_get(body, "names");
    *rows = (ms_name_rows){.table.next = ""};
    if (!names)
        return true;
    if (!json_is_string(names) && !json_is_array(names))
        return ms_members_refuse(body, "names", "an array of names, or a name on each line");
    for (uint32_t i = 0; i < json_array_size(names); i++) {
        if (!json_is_string(json_array_get(names, i)))
            return refuse_name(body->call, i + 1, "is no string");
    }
    if (json_is_string(names) || body->call->body_is_form)
        return open_pasted(body->call, names, &rows->table);
    rows->array = names;
    return true;
}

bool ms_name_rows_next(ms_name_rows *rows, ms_row *row, bool *is_heading) {
    *is_heading = false;
    while (rows->taken < json_array_size(rows->array)) {
        row->cells[0] = ms_label_trim(ms_label_of(json_array_get(rows->array, rows->taken++)));
        row->line = rows->taken;
        row->count = row->filled = 1;
        if (row->cells[0].length > 0)
            return true;
    }
    if (!ms_pasted_table_next(&rows->table, row))
        return false;
    *is_heading = ms_row_reads_as_heading(row, !ms_pasted_table_has_more(&rows->table));
    return true;
}

static bool add_name(ms_call *call, ms_name_list *names, const ms_row *row, bool is_heading) {
    const uint32_t line = row->line;
    if (row->filled > 1 || row->count == 0)
        return refuse_line(call, MS_PROBLEM_INVALID_REQUEST, line,
                           "names has several columns on line %u, parted by a tab, a semicolon, a "
                           "bar or a comma. Send only the names, one on each line, or pick their "
                           "columns with POST /names. Put a name with such a sign in quotes.",
                           line);
    if (is_heading)
        return refuse_line(call, MS_PROBLEM_INVALID_REQUEST, line,
                           "names has a heading on line %u. Remove it, or if that is an entrant, "
                           "send the names as a JSON array.",
                           line);
    ms_label name = row->cells[row->count - 1];
    const ms_label_fault fault = ms_label_clean(&name, MS_MAX_NAME_CHARACTERS);
    if (fault != MS_LABEL_OK)
        return refuse_name(call, line, ms_label_fault_text(fault));
    if (names->count == MS_MAX_FIRST_NAMES)
        return refuse_line(call, MS_PROBLEM_INVALID_REQUEST, line,
                           "names has more than %d names. Add those from line %u on afterwards, "
                           "one at a time.",
                           MS_MAX_FIRST_NAMES, line);
    names->items[names->count] = name;
    names->lines[names->count++] = line;
    return true;
}

bool ms_names_read(const ms_members *body, ms_name_list *names) {
    ms_name_rows rows;
    ms_row row;
    bool is_heading;
    names->count = 0;
    if (!ms_name_rows_open(body, &rows))
        return false;
    while (ms_name_rows_next(&rows, &row, &is_heading)) {
        if (!add_name(body->call, names, &row, is_heading))
            return false;
    }
    return true;
}

bool ms_names_refuse_repeat(ms_call *call, const ms_name_list *names, uint32_t index) {
    const ms_label name = names->items[index];
    uint32_t first = 0;
    while (ms_label_compare(names->items[first], name) != 0)
        first++;
    return refuse_line(call, MS_PROBLEM_NAME_TAKEN, names->lines[index],
                       "The name \"%.*s\" on line %u of names is on line %u too. Make them differ "
                       "by more than capitals and spaces.",
                       (int)name.length, name.text, names->lines[index], names->lines[first]);
}
