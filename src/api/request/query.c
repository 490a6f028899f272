/* Finds query parameters and headers by name, and reads numbers, booleans and words from them. */
#include "api/request/query.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/form.h"
#include "api/request/members.h"

/* Comparing first letters saves most of the calls, since a request is searched for several names.
 */
static const char *find(ms_pairs pairs, const char *name) {
    for (size_t i = 0; i < pairs.count; i++) {
        const char *other = pairs.items[i].name;
        if ((*other | 0x20) == (*name | 0x20) && strcasecmp(other, name) == 0)
            return pairs.items[i].value;
    }
    return NULL;
}

const char *ms_query_get(const ms_call *call, const char *name) {
    return find(call->request->query, name);
}

const char *ms_header_get(const ms_call *call, const char *name) {
    return find(call->request->headers, name);
}

static bool read_wide_number(ms_call *call, const char *name, const char *text, uint64_t min,
                             uint64_t max, uint64_t *value) {
    if (!text)
        return true;
    char *end;
    const unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '\0' || number < min || number > max)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s is \"%.40s\", but must be a whole number from %" PRIu64 " to %" PRIu64
                          ".",
                          name, text, min, max);
    *value = number;
    return true;
}

static bool read_number(ms_call *call, const char *name, const char *text, uint32_t min,
                        uint32_t max, uint32_t *value) {
    uint64_t wide = *value;
    const bool read = read_wide_number(call, name, text, min, max, &wide);
    *value = (uint32_t)wide;
    return read;
}

bool ms_query_wide_number(ms_call *call, const char *name, uint64_t min, uint64_t max,
                          uint64_t *value) {
    return read_wide_number(call, name, ms_query_get(call, name), min, max, value);
}

bool ms_query_number(ms_call *call, const char *name, uint32_t min, uint32_t max, uint32_t *value) {
    return read_number(call, name, ms_query_get(call, name), min, max, value);
}

bool ms_path_number(ms_call *call, const char *name, uint32_t min, uint32_t max, uint32_t *value) {
    const ms_span given = ms_parameters_get(&call->parameters, name);
    char text[64];
    (void)snprintf(text, sizeof text, "%.*s", (int)given.length, given.text);
    return read_number(call, name, text, min, max, value);
}

bool ms_header_number(ms_call *call, const char *name, uint32_t min, uint32_t max,
                      uint32_t *value) {
    return read_number(call, name, ms_header_get(call, name), min, max, value);
}

/* Reads the digits at `*text`, and passes the spaces on both sides of them. */
static bool take_coordinate(const char **text, uint32_t side, uint32_t *value) {
    const char *digits = *text + strspn(*text, " ");
    char *end;
    const unsigned long long number = strtoull(digits, &end, 10);
    *text = end + strspn(end, " ");
    *value = (uint32_t)number;
    return isdigit((unsigned char)*digits) && number < side;
}

/* The text view writes a cell as (1, 2), so that is read too. */
static bool parse_cell(const char *text, ms_grid grid, ms_point *at) {
    char plain[48];
    if ((size_t)snprintf(plain, sizeof plain, "%s", text) >= sizeof plain || !ms_form_decode(plain))
        return false;
    const bool bracketed = *plain == '(';
    const char *rest = plain + bracketed;
    return take_coordinate(&rest, grid.width, &at->x) && *rest++ == ',' &&
           take_coordinate(&rest, grid.height, &at->y) && strcmp(rest, bracketed ? ")" : "") == 0;
}

bool ms_query_cell(ms_call *call, const char *name, ms_grid grid, uint32_t *cell) {
    const char *text = ms_query_get(call, name);
    if (!text)
        return true;
    ms_point at;
    if (!parse_cell(text, grid, &at))
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s is \"%.40s\", but must be X,Y for a cell from 0,0 to %u,%u.", name,
                          text, grid.width - 1, grid.height - 1);
    *cell = ms_grid_index(grid, at);
    return true;
}

bool ms_query_is_true(const ms_call *call, const char *name) {
    const char *text = ms_query_get(call, name);
    return text && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
}

bool ms_query_boolean(ms_call *call, const char *name, bool *value) {
    const char *text = ms_query_get(call, name);
    if (!text)
        return true;
    *value = ms_query_is_true(call, name);
    if (*value || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return true;
    return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "%s is \"%.40s\", but must be true or false.", name, text);
}

bool ms_query_choice(ms_call *call, const char *name, const char *const *choices, int *index) {
    const char *text = ms_query_get(call, name);
    if (!text)
        return true;
    for (int i = 0; choices[i]; i++) {
        if (ms_members_is_spelling_of(text, choices[i])) {
            *index = i;
            return true;
        }
    }
    char list[MS_LIST_SIZE];
    return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "%s is \"%.40s\", but must be one of %s.", name, text,
                      ms_members_list(choices, list));
}
