/* Matches paths against the patterns of routes. */
#include "api/request/path.h"

#include <string.h>
#include <strings.h>

/* A server must also take a target in the form meant for proxies, http://host/path. */
static const char *without_host(const char *target) {
    static const char scheme[] = "http://";
    if (*target == '/' || strncasecmp(target, scheme, sizeof scheme - 1) != 0)
        return target;
    const char *path = strchr(&target[sizeof scheme - 1], '/');
    return path ? path : "/";
}

static size_t length_without_final_slash(const char *text) {
    const size_t length = strlen(text);
    return length - (length > 0 && text[length - 1] == '/');
}

bool ms_path_match(const char *pattern, ms_reach last_parameter, const char *path,
                   ms_parameters *parameters) {
    const char *const whole = without_host(path);
    const char *rest = whole;
    parameters->count = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *rest++)
                return false;
            continue;
        }
        const ms_span name = {pattern + 1, strcspn(pattern + 1, "}")};
        pattern = &name.text[name.length + 1];
        const bool takes_rest = last_parameter == MS_REST_OF_PATH && !*pattern;
        const ms_span value = {rest,
                               takes_rest ? length_without_final_slash(rest) : strcspn(rest, "/")};
        if (value.length == 0 || parameters->count == MS_MAX_PARAMETERS)
            return false;
        parameters->items[parameters->count].name = name;
        parameters->items[parameters->count++].value = value;
        rest += value.length;
    }
    /* "//" is not "/" with a final slash: the page's links are relative, and would break there. */
    return *rest == '\0' || (strcmp(rest, "/") == 0 && strcmp(whole, "//") != 0);
}

ms_span ms_parameters_get(const ms_parameters *parameters, const char *name) {
    for (size_t i = 0; i < parameters->count; i++) {
        const ms_span *found = &parameters->items[i].name;
        if (found->length == strlen(name) && memcmp(found->text, name, found->length) == 0)
            return parameters->items[i].value;
    }
    return (ms_span){"", 0};
}
