/* Reads a title or a name, and words the problem for one that is wrong. */
#include "api/challenges/labels.h"

#include "api/reply/problem.h"

ms_label ms_label_of(const json_t *string) {
    return (ms_label){json_string_value(string), json_string_length(string)};
}

const char *ms_label_fault_text(ms_label_fault fault) {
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
                      ms_label_fault_text(fault), most);
}

bool ms_title_read(const ms_members *body, ms_label *title) {
    const json_t *member = ms_members_get(body, "title");
    if (member && !json_is_string(member))
        return ms_members_refuse(body, "title", "a string");
    *title = member ? ms_label_of(member) : (ms_label){"", 0};
    const ms_label_fault fault = ms_label_clean(title, MS_MAX_TITLE_CHARACTERS);
    return fault == MS_LABEL_OK || fault == MS_LABEL_EMPTY ||
           refuse_label(body->call, "title", fault, MS_MAX_TITLE_CHARACTERS);
}

bool ms_name_read(const ms_members *body, ms_label *name) {
    const json_t *member = ms_members_get(body, "name");
    if (!json_is_string(member))
        return ms_members_refuse(body, "name", "a string of 1 to %d characters",
                                 MS_MAX_NAME_CHARACTERS);
    *name = ms_label_of(member);
    const ms_label_fault fault = ms_label_clean(name, MS_MAX_NAME_CHARACTERS);
    return fault == MS_LABEL_OK || refuse_label(body->call, "name", fault, MS_MAX_NAME_CHARACTERS);
}
