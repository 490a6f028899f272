/* Every route of the API, and the search for the one that a request asks for. The table is searched
 * from the top, so moves, which are the most frequent requests, come first. */
#include "api/routes.h"

#include "api/reply/problem.h"
#include "api/site/stray_link.h"

const ms_route ms_routes[] = {
    {"POST", "/games/{id}/reveal", MS_RIGHT_PLAY, ms_handle_reveal, true, MS_ONE_SEGMENT},
    {"POST", "/games/{id}/flag", MS_RIGHT_PLAY, ms_handle_flag, true, MS_ONE_SEGMENT},
    {"POST", "/games/{id}/chord", MS_RIGHT_PLAY, ms_handle_chord, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}/moves", MS_GAME_RIGHTS, ms_handle_history, true, MS_ONE_SEGMENT},
    {"POST", "/games/{id}/moves", MS_RIGHT_PLAY, ms_handle_batch, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}/events", MS_GAME_RIGHTS, ms_handle_events, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}/hint", MS_GAME_RIGHTS, ms_handle_hint, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}/review", MS_GAME_RIGHTS, ms_handle_review, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}", MS_GAME_RIGHTS, ms_handle_read_game, true, MS_ONE_SEGMENT},
    {"DELETE", "/games/{id}", MS_RIGHT_PLAY, ms_handle_delete_game, true, MS_ONE_SEGMENT},
    {"GET", "/games/{id}/rematch", MS_GAME_RIGHTS, ms_handle_read_rematch, true, MS_ONE_SEGMENT},
    {"POST", "/games/{id}/rematch", MS_RIGHT_PLAY, ms_handle_create_rematch, true, MS_ONE_SEGMENT},
    {"POST", "/games", MS_NO_RIGHT, ms_handle_create_game, true, MS_ONE_SEGMENT},
    {"POST", "/analysis", MS_NO_RIGHT, ms_handle_analysis, true, MS_ONE_SEGMENT},
    {"POST", "/challenges/{id}/next", MS_RIGHT_ENTRY, ms_handle_next_board, true, MS_ONE_SEGMENT},
    {"GET", "/challenges/{id}", MS_CHALLENGE_RIGHTS, ms_handle_read_challenge, true,
     MS_ONE_SEGMENT},
    {"GET", "/challenges/{id}/results", MS_CHALLENGE_RIGHTS, ms_handle_results, true,
     MS_ONE_SEGMENT},
    {"GET", "/challenges/{id}/rematch", MS_CHALLENGE_RIGHTS, ms_handle_read_challenge_rematch, true,
     MS_ONE_SEGMENT},
    {"POST", "/challenges/{id}/rematch", MS_RIGHT_ENTRY | MS_RIGHT_OWNER,
     ms_handle_create_challenge_rematch, true, MS_ONE_SEGMENT},
    {"POST", "/challenges/{id}/entries", MS_CHALLENGE_RIGHTS, ms_handle_enter, true,
     MS_ONE_SEGMENT},
    {"DELETE", "/challenges/{id}/entries/{entry_number}", MS_RIGHT_OWNER, ms_handle_remove_entry,
     true, MS_ONE_SEGMENT},
    {"POST", "/challenges/{id}/close", MS_RIGHT_OWNER, ms_handle_close_challenge, true,
     MS_ONE_SEGMENT},
    {"DELETE", "/challenges/{id}", MS_RIGHT_OWNER, ms_handle_delete_challenge, true,
     MS_ONE_SEGMENT},
    {"POST", "/challenges", MS_NO_RIGHT, ms_handle_create_challenge, true, MS_ONE_SEGMENT},
    {"GET", "/", MS_NO_RIGHT, ms_handle_page, false, MS_ONE_SEGMENT},
    {"GET", "/static/{file}", MS_NO_RIGHT, ms_handle_page_file, false, MS_REST_OF_PATH},
    {"GET", "/docs", MS_NO_RIGHT, ms_handle_docs, false, MS_ONE_SEGMENT},
    {"GET", "/openapi.yaml", MS_NO_RIGHT, ms_handle_spec_yaml, false, MS_ONE_SEGMENT},
    {"GET", "/openapi.json", MS_NO_RIGHT, ms_handle_spec_json, false, MS_ONE_SEGMENT},
    {"GET", "/healthz", MS_NO_RIGHT, ms_handle_health, false, MS_ONE_SEGMENT},
    {"GET", "/metrics", MS_NO_RIGHT, ms_handle_metrics, false, MS_ONE_SEGMENT},
};
const size_t ms_route_count = sizeof ms_routes / sizeof *ms_routes;

static bool matches(const ms_route *route, ms_call *call) {
    return ms_path_match(route->pattern, route->last_parameter, call->request->path,
                         &call->parameters);
}

const ms_route *ms_routes_find(ms_call *call) {
    const char *method = strcmp(call->request->method, "HEAD") == 0 ? "GET" : call->request->method;
    for (size_t i = 0; i < ms_route_count; i++) {
        if (strcmp(ms_routes[i].method, method) == 0 && matches(&ms_routes[i], call))
            return &ms_routes[i];
    }
    return NULL;
}

void ms_routes_answer_other(ms_call *call) {
    const ms_request *request = call->request;
    char allowed[64] = "";
    ms_buffer list = ms_buffer_over(allowed, sizeof allowed - 1);
    for (size_t i = 0; i < ms_route_count; i++) {
        if (matches(&ms_routes[i], call)) {
            ms_put(&list, ms_routes[i].method);
            ms_put(&list, strcmp(ms_routes[i].method, "GET") == 0 ? ", HEAD, " : ", ");
        }
    }
    if (list.next == allowed) {
        if (ms_lead_browser_to_page(call))
            return;
        ms_problem(call, MS_PROBLEM_NOT_FOUND,
                   "There is no route \"%.100s\". GET /openapi.yaml lists the routes, /docs "
                   "shows them in a browser, and /?format=text is a guide for a terminal.",
                   request->path);
        return;
    }
    ms_put(&list, "OPTIONS");

    if (strcmp(request->method, "OPTIONS") == 0)
        ms_response_start(call->response, 204, NULL);
    else
        ms_problem(call, MS_PROBLEM_METHOD_NOT_ALLOWED, "This route takes %s, but not \"%.20s\".",
                   allowed, request->method);
    ms_response_format_header(call->response, "Allow", "%s", allowed);
}
