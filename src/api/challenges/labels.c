/* Reads titles and names, and words the problem for one that is wrong. A problem quotes a name only
 * once it has been found sound, so that none passes a control character on to a terminal. */
#include "api/challenges/labels.h"

#include <stdio.h>

#include "api/reply/problem.h"

enum {
    MAX_DETAIL = 400
};

static ms_label label_of(const json_t *string) {
    return (ms_label){json_string_value(string), json_string_length(string)};
}

static const char *describe(ms_label_fault fault) {
    switch (fault) {
    case MS_LABEL_EMPTY:
        return "is blank";
    case MS_LABEL_INVISIBLE:
        return "shows nothing";
    case MS_LABEL_TOO_LONG:
        return "is too long";
    case MS_LABEL_HAS_CONTROL:
        return "has a tab, a line break or another control character";
    case MS_LABEL_NOT_UTF8:
    case MS_LABEL_OK:
        break;
    }
    return "is not UTF-8";
}

static bool refuse_label(ms_call *call, const char *member, ms_label_fault fault, int most) {
    return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "%s %s, but must be 1 to %d characters of text on one line.", member,
                      describe(fault), most);
}

bool ms_title_read(const ms_members *body, ms_label *title) {
    const json_t *member = ms_members_get(body, "title");
    if (member && !json_is_string(member))
        return ms_members_refuse(body, "title", "a string");
    *title = member ? label_of(member) : (ms_label){"", 0};
    const ms_label_fault fault = ms_label_clean(title, MS_MAX_TITLE_CHARACTERS);
    return fault == MS_LABEL_OK || fault == MS_LABEL_EMPTY ||
           refuse_label(body->call, "title", fault, MS_MAX_TITLE_CHARACTERS);
}

bool ms_name_read(const ms_members *body, ms_label *name) {
    const json_t *member = ms_members_get(body, "name");
    if (!json_is_string(member))
        return ms_members_refuse(body, "name", "a string of 1 to %d characters",
                                 MS_MAX_NAME_CHARACTERS);
    *name = label_of(member);
    const ms_label_fault fault = ms_label_clean(name, MS_MAX_NAME_CHARACTERS);
    return fault == MS_LABEL_OK || refuse_label(body->call, "name", fault, MS_MAX_NAME_CHARACTERS);
}

static bool refuse_line(ms_call *call, uint32_t line, const char *cause) {
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail,
                   "The name on line %u of names %s, but must be 1 to %d characters of text.", line,
                   cause, MS_MAX_NAME_CHARACTERS);
    return ms_problem_with(call->response, MS_PROBLEM_INVALID_REQUEST, detail,
                           json_pack("{si}", "line", (int)line));
}

static bool add_name(ms_call *call, ms_name_list *names, ms_label name, uint32_t line) {
    const ms_label_fault fault = ms_label_clean(&name, MS_MAX_NAME_CHARACTERS);
    if (fault == MS_LABEL_EMPTY)
        return true;
    if (fault != MS_LABEL_OK)
        return refuse_line(call, line, describe(fault));
    if (names->count == MS_MAX_FIRST_NAMES)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "names has more than %d names. Add those from line %u on afterwards, "
                          "one at a time.",
                          MS_MAX_FIRST_NAMES, line);
    names->items[names->count] = name;
    names->lines[names->count++] = line;
    return true;
}

static bool add_lines(ms_call *call, ms_name_list *names, const char *text) {
    for (uint32_t line = 1; *text; line++) {
        const size_t length = strcspn(text, "\r\n");
        if (!add_name(call, names, (ms_label){text, length}, line))
            return false;
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}

bool ms_names_read(const ms_members *body, ms_name_list *names) {
    const json_t *member = ms_members_get(body, "names");
    names->count = 0;
    if (json_is_string(member))
        return add_lines(body->call, names, json_string_value(member));
    if (member && !json_is_array(member))
        return ms_members_refuse(body, "names", "an array of names, or a name on each line");
    for (uint32_t i = 0; i < json_array_size(member); i++) {
        const json_t *item = json_array_get(member, i);
        if (!json_is_string(item))
            return refuse_line(body->call, i + 1, "is no string");
        if (!add_name(body->call, names, label_of(item), i + 1))
            return false;
    }
    return true;
}

bool ms_names_refuse_repeat(ms_call *call, const ms_name_list *names, uint32_t index) {
    const ms_label name = names->items[index];
    uint32_t first = 0;
    while (ms_label_compare(names->items[first], name) != 0)
        first++;
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail,
                   "The name \"%.*s\" on line %u of names is on line %u too. Make them differ by "
                   "more than capitals.",
                   (int)name.length, name.text, names->lines[index], names->lines[first]);
    return ms_problem_with(call->response, MS_PROBLEM_NAME_TAKEN, detail,
                           json_pack("{si}", "line", (int)names->lines[index]));
}
