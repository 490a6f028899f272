/* Turns a request's body, of JSON or a form, into an object, or into a problem that says why it is
 * not one. */
#include "api/request/body.h"

#include <iconv.h>

#include "api/limits/billing.h"
#include "api/reply/problem.h"
#include "api/request/parser.h"
#include "api/request/query.h"

/* A larger body takes too long to parse on a network thread. */
enum {
    MAX_BODY_IN_PLACE = 16 << 10
};

typedef struct {
    const char *bytes;
    size_t size;
} text;

static bool starts_with(text body, const char *prefix) {
    return body.size >= strlen(prefix) && memcmp(body.bytes, prefix, strlen(prefix)) == 0;
}

/* Windows PowerShell saves files as UTF-16. The body starts with its byte-order mark. */
static bool convert_utf16(ms_call *call, text *body) {
    size_t left = body->size / 2 * 2;
    size_t free_bytes = body->size / 2 * 3;
    char *converted = ms_scratch_take(&call->scratch, free_bytes);
    if (!converted)
        return ms_problem_no_memory(call->response);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return ms_problem(call->response, MS_PROBLEM_INVALID_JSON,
                          "The body is UTF-16, which this server cannot convert. Send UTF-8 text.");

    char *in = (char *)body->bytes;
    char *out = converted;
    (void)iconv(converter, &in, &left, &out, &free_bytes);
    (void)iconv_close(converter);
    if (left > 0)
        return ms_problem(call->response, MS_PROBLEM_INVALID_JSON,
                          "The body is not JSON: byte %td is not valid UTF-16.",
                          in - body->bytes + 1);
    *body = (text){converted, (size_t)(out - converted)};
    return true;
}

static text skip_blanks(text body) {
    while (body.size > 0 && (*body.bytes == ' ' || *body.bytes == '\t' || *body.bytes == '\r' ||
                             *body.bytes == '\n'))
        body = (text){body.bytes + 1, body.size - 1};
    return body;
}

/* Jansson skips a NUL byte after a number, so they are looked for here. */
static bool refuse_nul(ms_call *call, text body) {
    const char *nul = memchr(body.bytes, '\0', body.size);
    if (!nul)
        return true;
    int line = 1;
    int column = 1;
    for (const char *c = body.bytes; c < nul; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    return ms_problem(call->response, MS_PROBLEM_INVALID_JSON,
                      "The body is not JSON: line %d, column %d: a NUL byte. Send UTF-8 text.",
                      line, column);
}

static bool refuse_json(ms_call *call, const json_error_t *error, const char *const *names) {
    char list[MS_LIST_SIZE];
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "A member is repeated at line %d, column %d: %s. The body takes %s, each "
                          "at most once.",
                          error->line, error->column, error->text, ms_members_list(names, list));
    case json_error_numeric_overflow:
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "A number is out of every member's range at line %d, column %d: %s.",
                          error->line, error->column, error->text);
    default:
        return ms_problem(call->response, MS_PROBLEM_INVALID_JSON,
                          "The body is not JSON: line %d, column %d: %s. Nor is it a form, which "
                          "starts with name=, as curl's -d x=3 -d y=4 does.",
                          error->line, error->column, error->text);
    }
}

static bool refuse_for_memory(ms_call *call) {
    if (!call->scratch.hit_cap)
        return ms_problem_no_memory(call->response);
    return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "The body holds more values than any request takes. A batch has at most "
                      "10000 moves, a grid at most 1000 rows, and layouts at most 2500 boards.");
}

static bool parse_json(ms_call *call, text body, const char *const *names, json_t **value) {
    json_error_t error;
    if (!refuse_nul(call, body))
        return false;
    if (!ms_parser_parse(&call->scratch, body.bytes, body.size, value, &error))
        return refuse_for_memory(call);
    return *value || refuse_json(call, &error, names);
}

static bool parse_form(ms_call *call, text body, json_t **value) {
    char fault[MS_FORM_FAULT_SIZE];
    if (memchr(body.bytes, '\0', body.size))
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "The form has a NUL byte. Send UTF-8 text.");
    if (!ms_parser_parse_form(&call->scratch, body.bytes, body.size, value, fault))
        return refuse_for_memory(call);
    return *value || ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST, "%s", fault);
}

/* Other parameters are ignored, but ignoring ?if_version= or ?difficulty= would mislead. */
static bool refuse_members_in_query(ms_call *call, const char *const *names) {
    for (size_t i = 0; call->request->query.count > 0 && names[i]; i++) {
        if (ms_query_get(call, names[i]))
            return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                              "%s is in the URL's query, but belongs in the body.", names[i]);
    }
    return true;
}

bool ms_body_take(ms_call *call, ms_span *taken) {
    text body = {call->request->body, call->request->body_size};
    if (body.size > MAX_BODY_IN_PLACE &&
        !(ms_billing_admit(call, MS_LARGE_WORK) && ms_call_require_lane(call, MS_LANE_BULK)))
        return false;

    if (starts_with(body, "\xef\xbb\xbf")) {
        body = (text){body.bytes + 3, body.size - 3};
    } else if (starts_with(body, "\xff\xfe") || starts_with(body, "\xfe\xff")) {
        if (!convert_utf16(call, &body))
            return false;
    }
    *taken = (ms_span){body.bytes, body.size};
    return true;
}

bool ms_body_read(ms_call *call, const char *const *names, ms_members *members) {
    return ms_body_read_ignoring(call, names, NULL, members);
}

bool ms_body_read_ignoring(ms_call *call, const char *const *names, ms_ignores *ignores,
                           ms_members *members) {
    *members = (ms_members){.call = call, .index = -1, .ignores = ignores};
    if (call->tool_arguments)
        return ms_members_open(members, call->tool_arguments, names);
    if (!refuse_members_in_query(call, names))
        return false;
    ms_span taken;
    if (!ms_body_take(call, &taken))
        return false;
    const text body = {taken.text, taken.length};

    const text content = skip_blanks(body);
    if (content.size == 0)
        return true;
    call->body_is_form = ms_form_is_one(content.bytes, content.size);
    json_t *value = NULL;
    if (!(call->body_is_form ? parse_form(call, content, &value)
                             : parse_json(call, body, names, &value)))
        return false;
    return json_is_null(value) || ms_members_open(members, value, names);
}
