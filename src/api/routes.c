#include "api/routes.h"

#include <stdio.h>
#include <strings.h>

#include "api/problem.h"

const ms_route ms_routes[] = {
    {"POST", "/games/{id}/reveal", ms_handle_reveal, true},
    {"POST", "/games/{id}/flag", ms_handle_flag, true},
    {"POST", "/games/{id}/chord", ms_handle_chord, true},
    {"GET", "/games/{id}/moves", ms_handle_history, true},
    {"POST", "/games/{id}/moves", ms_handle_batch, true},
    {"GET", "/games/{id}/events", ms_handle_events, true},
    {"GET", "/games/{id}/hint", ms_handle_hint, true},
    {"GET", "/games/{id}", ms_handle_read_game, true},
    {"DELETE", "/games/{id}", ms_handle_delete_game, true},
    {"POST", "/games", ms_handle_create_game, true},
    {"POST", "/analysis", ms_handle_analysis, true},
    {"GET", "/", ms_handle_page, false},
    {"GET", "/static/{file}", ms_handle_page_file, false},
    {"GET", "/openapi.yaml", ms_handle_spec, false},
    {"GET", "/healthz", ms_handle_health, false},
    {"GET", "/metrics", ms_handle_metrics, false},
};
const size_t ms_route_count = sizeof ms_routes / sizeof *ms_routes;

/* A server must also take a target in the form meant for proxies, http://host/path. */
static const char *path_of(const ms_request *request) {
    static const char scheme[] = "http://";
    if (strncasecmp(request->path, scheme, sizeof scheme - 1) != 0)
        return request->path;
    const char *path = strchr(&request->path[sizeof scheme - 1], '/');
    return path ? path : "/";
}

static bool matches(const char *pattern, ms_call *call) {
    const char *const whole = path_of(call->request);
    const char *path = whole;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        call->parameter = path;
        call->parameter_length = strcspn(path, "/");
        /* A file may be in a folder, so it takes the rest of the path, less a final slash. */
        if (strcmp(pattern, "{file}") == 0 && call->parameter_length > 0)
            call->parameter_length = strlen(path) - (path[strlen(path) - 1] == '/');
        if (call->parameter_length == 0)
            return false;
        path += call->parameter_length;
        pattern = strchr(pattern, '}') + 1;
    }
    /* The page's URLs are relative, so it works at "/" alone. */
    return *path == '\0' || (strcmp(path, "/") == 0 && strcmp(whole, "//") != 0);
}

const ms_route *ms_routes_find(ms_call *call) {
    const char *method = strcmp(call->request->method, "HEAD") == 0 ? "GET" : call->request->method;
    for (size_t i = 0; i < ms_route_count; i++) {
        if (strcmp(ms_routes[i].method, method) == 0 && matches(ms_routes[i].pattern, call))
            return &ms_routes[i];
    }
    return NULL;
}

void ms_routes_answer_other(ms_call *call) {
    const ms_request *request = call->request;
    ms_response *response = call->response;
    char allowed[sizeof response->header_text];
    char *end = allowed;
    for (size_t i = 0; i < ms_route_count; i++) {
        if (matches(ms_routes[i].pattern, call)) {
            end = stpcpy(end, ms_routes[i].method);
            end = stpcpy(end, strcmp(ms_routes[i].method, "GET") == 0 ? ", HEAD, " : ", ");
        }
    }
    if (end == allowed) {
        ms_problem(call, MS_PROBLEM_NOT_FOUND,
                   "There is no route \"%.100s\". GET /openapi.yaml lists the routes.",
                   request->path);
        return;
    }
    stpcpy(end, "OPTIONS");

    if (strcmp(request->method, "OPTIONS") == 0)
        ms_response_start(response, 204, NULL, NULL);
    else
        ms_problem(call, MS_PROBLEM_METHOD_NOT_ALLOWED, "This route takes %s, but not \"%.20s\".",
                   allowed, request->method);
    memcpy(response->header_text, allowed, sizeof allowed);
    ms_response_add_header(response, "Allow", response->header_text);
}
