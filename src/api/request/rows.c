/* Checks a grid's rows, and turns their symbols into one value for each cell. */
#include "api/request/rows.h"

#include <stdlib.h>

#include "api/reply/problem.h"

/* The characters that are no cells at the end of a row. Splitting a file into rows often leaves the
 * line ends on. A form's rows may be a file as it was saved, in which a space at the end of a line
 * is stray, if empty cells are written in another way. */
static const char *row_padding(const ms_call *call, const json_t *rows) {
    for (size_t y = 0; call->body_is_form && y < json_array_size(rows); y++) {
        const char *text = json_string_value(json_array_get(rows, y));
        if (text && strpbrk(text, ".0"))
            return "\r\n \t";
    }
    return "\r\n";
}

static size_t row_length(const json_t *row, const char *padding) {
    const char *text = json_string_value(row);
    size_t length = json_string_length(row);
    while (length > 0 && strchr(padding, text[length - 1]))
        length--;
    return length;
}

static bool check_row(ms_call *call, const char *name, const json_t *rows, size_t y,
                      const ms_alphabet *alphabet, const char *padding) {
    const json_t *row = json_array_get(rows, y);
    if (!json_is_string(row))
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s[%zu] is not a string. Each row is one string, with %s.", name, y,
                          alphabet->help);

    const char *text = json_string_value(row);
    const size_t length = row_length(row, padding);
    const size_t x = strspn(text, alphabet->symbols);
    if (x < length) {
        int bytes = 1;
        while ((text[x + (size_t)bytes] & 0xc0) == 0x80)
            bytes++;
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s[%zu] has \"%.*s\" at column %zu, but takes only %s.", name, y, bytes,
                          &text[x], x, alphabet->help);
    }
    if (length < 1 || length > MS_MAX_SIDE)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s[%zu] has %zu cells, but a row must have 1 to %d.", name, y, length,
                          MS_MAX_SIDE);
    const size_t width = row_length(json_array_get(rows, 0), padding);
    if (length != width)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s[%zu] has %zu cells, but must have %zu, as %s[0] does.", name, y,
                          length, width, name);
    return true;
}

bool ms_rows_read(const ms_members *members, const char *name, const ms_alphabet *alphabet,
                  ms_grid *grid, char **cells) {
    const json_t *rows = ms_members_get(members, name);
    const size_t height = json_array_size(rows);
    if (height < 1 || height > MS_MAX_SIDE)
        return ms_members_refuse(members, name, "an array of 1 to %d strings, one for each row",
                                 MS_MAX_SIDE);
    const char *padding = row_padding(members->call, rows);
    char path[MS_PATH_SIZE];
    name = ms_members_path(members, name, path);
    for (size_t y = 0; y < height; y++) {
        if (!check_row(members->call, name, rows, y, alphabet, padding))
            return false;
    }

    *grid = (ms_grid){(uint32_t)row_length(json_array_get(rows, 0), padding), (uint32_t)height};
    char *out = malloc(ms_grid_cells(*grid));
    if (!out)
        return ms_problem_no_memory(members->call->response);
    *cells = out;

    char values[128] = {0};
    for (size_t i = 0; alphabet->symbols[i]; i++)
        values[(unsigned char)alphabet->symbols[i]] = alphabet->values[i];
    for (size_t y = 0; y < height; y++) {
        const char *text = json_string_value(json_array_get(rows, y));
        for (size_t x = 0; x < grid->width; x++)
            *out++ = values[(unsigned char)text[x]];
    }
    return true;
}
