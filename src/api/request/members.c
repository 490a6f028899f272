/* Checks the members of a JSON object, and words the problem for one that is wrong. */
#include "api/request/members.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "api/reply/problem.h"

enum {
    QUOTED = 40, /* Bytes of a client's text that a problem repeats. */
    PHRASE_SIZE = 64,
};

static const char spaces[] = " \t\r\n";

const char *ms_members_list(const char *const *names, char list[MS_LIST_SIZE]) {
    size_t length = 0;
    if (!names[0])
        return "no members";
    for (size_t i = 0; names[i] && length < MS_LIST_SIZE; i++)
        length +=
            (size_t)snprintf(&list[length], MS_LIST_SIZE - length, "%s%s", i ? ", " : "", names[i]);
    return list;
}

static const char *quote(const char *text, char phrase[PHRASE_SIZE]) {
    (void)snprintf(phrase, PHRASE_SIZE, "\"%.*s%s\"", QUOTED, text,
                   strlen(text) > QUOTED ? "..." : "");
    return phrase;
}

static const char *describe(const json_t *value, char phrase[PHRASE_SIZE]) {
    if (!value)
        return "missing";
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "an object";
    case JSON_STRING:
        return quote(json_string_value(value), phrase);
    case JSON_TRUE:
        return "true";
    case JSON_FALSE:
        return "false";
    case JSON_NULL:
        return "null";
    case JSON_ARRAY:
        (void)snprintf(phrase, PHRASE_SIZE, "an array of length %zu", json_array_size(value));
        break;
    case JSON_INTEGER:
        (void)snprintf(phrase, PHRASE_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        (void)snprintf(phrase, PHRASE_SIZE, "%.16g", json_real_value(value));
        break;
    }
    return phrase;
}

/* "start" or "moves[3]". */
static const char *name_object(const ms_members *members, char phrase[PHRASE_SIZE]) {
    if (!members->parent)
        return "The body";
    if (members->index < 0)
        return members->parent;
    (void)snprintf(phrase, PHRASE_SIZE, "%s[%ld]", members->parent, members->index);
    return phrase;
}

const char *ms_members_path(const ms_members *members, const char *name, char path[MS_PATH_SIZE]) {
    char object[PHRASE_SIZE];
    if (!members->parent)
        return name;
    (void)snprintf(path, MS_PATH_SIZE, "%s.%s", name_object(members, object), name);
    return path;
}

bool ms_members_is_listed(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

bool ms_members_open(ms_members *members, json_t *value, const char *const *names) {
    char object[PHRASE_SIZE];
    char found[PHRASE_SIZE];
    char list[MS_LIST_SIZE];
    if (!json_is_object(value) && members->parent && members->call->body_is_form)
        return ms_problem(members->call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s is %s, but must be an object that takes %s. A form names each after "
                          "a dot: %s%s.%s=VALUE.",
                          name_object(members, object), describe(value, found),
                          ms_members_list(names, list), members->parent,
                          members->index < 0 ? "" : ".0", names[0]);
    if (!json_is_object(value))
        return ms_problem(members->call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s is %s, but must be an object that takes %s.",
                          name_object(members, object), describe(value, found),
                          ms_members_list(names, list));

    for (void *item = json_object_iter(value); item; item = json_object_iter_next(value, item)) {
        const char *name = json_object_iter_key(item);
        if (!ms_members_is_listed(name, names) &&
            !(members->ignores && members->ignores(value, name)))
            return ms_problem(members->call->response, MS_PROBLEM_INVALID_REQUEST,
                              "%s has the unknown member %s. It takes %s.",
                              name_object(members, object), quote(name, found),
                              ms_members_list(names, list));
    }
    members->object = value;
    return true;
}

json_t *ms_members_get(const ms_members *members, const char *name) {
    json_t *value = json_object_get(members->object, name);
    return json_is_null(value) ? NULL : value;
}

bool ms_members_refuse(const ms_members *members, const char *name, const char *expected_format,
                       ...) {
    char expected[2 * MS_LIST_SIZE];
    va_list arguments;
    va_start(arguments, expected_format);
    (void)vsnprintf(expected, sizeof expected, expected_format, arguments);
    va_end(arguments);

    char path[MS_PATH_SIZE];
    char found[PHRASE_SIZE];
    return ms_problem(members->call->response, MS_PROBLEM_INVALID_REQUEST,
                      "%s is %s, but must be %s.", ms_members_path(members, name, path),
                      describe(json_object_get(members->object, name), found), expected);
}

bool ms_members_is_spelling_of(const char *text, const char *choice) {
    text += strspn(text, spaces);
    const size_t length = strlen(choice);
    return strncasecmp(text, choice, length) == 0 &&
           text[length + strspn(&text[length], spaces)] == '\0';
}

/* The member's text if it came in a form, where it may be a number or a boolean. Else NULL. */
static const char *form_text(const ms_members *members, const json_t *member) {
    return members->call->body_is_form ? json_string_value(member) : NULL;
}

static const char *quotes_advice(const ms_members *members, const json_t *member) {
    return json_is_string(member) && !members->call->body_is_form ? ", without quotes" : "";
}

/* -1 for anything but digits. They may end in ".0", but not in ".000", which may mean thousands. */
static double number_in(const char *text) {
    if (!text)
        return -1;
    text += strspn(text, spaces);
    const char *end = text + strspn(text, "0123456789");
    const bool whole =
        end > text && (ms_members_is_spelling_of(end, "") || ms_members_is_spelling_of(end, ".0"));
    return whole ? strtod(text, NULL) : -1;
}

/* False unless the member is a whole number from `min` to `max`. */
static bool parse_integer(const ms_members *members, const json_t *member, int64_t min, int64_t max,
                          int64_t *value) {
    /* A double holds every number in range exactly, and rounds none from outside into it. */
    const double number =
        json_is_number(member) ? json_number_value(member) : number_in(form_text(members, member));
    if (number < (double)min || number > (double)max || number != (double)(int64_t)number)
        return false;
    *value = (int64_t)number;
    return true;
}

bool ms_members_integer(const ms_members *members, const char *name, int64_t min, int64_t max,
                        int64_t *value) {
    const json_t *member = ms_members_get(members, name);
    if (!member && *value != MS_REQUIRED)
        return true;
    return parse_integer(members, member, min, max, value) ||
           ms_members_refuse(members, name, "a whole number from %" PRId64 " to %" PRId64 "%s", min,
                             max, quotes_advice(members, member));
}

bool ms_members_boolean(const ms_members *members, const char *name, bool *value) {
    const json_t *member = ms_members_get(members, name);
    const char *text = form_text(members, member);
    if (json_is_true(member) ||
        (text && (ms_members_is_spelling_of(text, "true") || ms_members_is_spelling_of(text, "1"))))
        *value = true;
    else if (json_is_false(member) || (text && (ms_members_is_spelling_of(text, "false") ||
                                                ms_members_is_spelling_of(text, "0"))))
        *value = false;
    else if (member)
        return ms_members_refuse(members, name, "true or false%s", quotes_advice(members, member));
    return true;
}

bool ms_members_choice(const ms_members *members, const char *name, const char *const *choices,
                       int *index) {
    const json_t *member = ms_members_get(members, name);
    if (!member && *index != MS_REQUIRED)
        return true;
    for (int i = 0; choices[i] && json_is_string(member); i++) {
        if (ms_members_is_spelling_of(json_string_value(member), choices[i])) {
            *index = i;
            return true;
        }
    }
    char list[MS_LIST_SIZE];
    return ms_members_refuse(members, name, "one of %s", ms_members_list(choices, list));
}

bool ms_members_cell(const ms_members *members, ms_grid grid, uint32_t *cell) {
    int64_t x = MS_REQUIRED;
    int64_t y = MS_REQUIRED;
    if (!ms_members_integer(members, "x", 0, grid.width - 1, &x) ||
        !ms_members_integer(members, "y", 0, grid.height - 1, &y))
        return false;
    *cell = ms_grid_index(grid, (ms_point){(uint32_t)x, (uint32_t)y});
    return true;
}

uint32_t ms_members_cell_or_none(const ms_members *members, ms_grid grid) {
    int64_t x;
    int64_t y;
    if (!parse_integer(members, ms_members_get(members, "x"), 0, grid.width - 1, &x) ||
        !parse_integer(members, ms_members_get(members, "y"), 0, grid.height - 1, &y))
        return MS_NO_CELL;
    return ms_grid_index(grid, (ms_point){(uint32_t)x, (uint32_t)y});
}
