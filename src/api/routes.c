/* Every route of the API, and the search for the one that a request asks for. The table is searched
 * from the top, so moves, which are the most frequent requests, come first. */
#include "api/routes.h"

#include "api/analysis/handlers.h"
#include "api/challenges/handlers.h"
#include "api/games/handlers.h"
#include "api/grant.h"
#include "api/mcp/handlers.h"
#include "api/replays/handlers.h"
#include "api/reply/problem.h"
#include "api/site/handlers.h"
#include "api/site/stray_link.h"

const ms_route ms_routes[] = {
    {"POST", "/games/{id}/reveal", .rights = MS_RIGHT_PLAY, .handler = ms_handle_reveal},
    {"POST", "/games/{id}/flag", .rights = MS_RIGHT_PLAY, .handler = ms_handle_flag},
    {"POST", "/games/{id}/chord", .rights = MS_RIGHT_PLAY, .handler = ms_handle_chord},
    {"GET", "/games/{id}/moves", .rights = MS_GAME_RIGHTS, .handler = ms_handle_history},
    {"POST", "/games/{id}/moves", .rights = MS_RIGHT_PLAY, .handler = ms_handle_batch},
    {"POST", "/games/{id}/resign", .rights = MS_RIGHT_PLAY, .handler = ms_handle_resign},
    {"GET", "/games/{id}/events", .rights = MS_GAME_RIGHTS, .handler = ms_handle_events},
    {"GET", "/games/{id}/hint", .rights = MS_GAME_RIGHTS, .handler = ms_handle_hint},
    {"GET", "/games/{id}/review", .rights = MS_GAME_RIGHTS, .handler = ms_handle_review},
    {"GET", "/games/{id}/replay", .rights = MS_GAME_RIGHTS, .handler = ms_handle_save_replay},
    {"GET", "/games/{id}", .rights = MS_GAME_RIGHTS, .handler = ms_handle_read_game},
    {"DELETE", "/games/{id}", .rights = MS_RIGHT_PLAY, .handler = ms_handle_delete_game},
    {"GET", "/games/{id}/rematch", .rights = MS_GAME_RIGHTS, .handler = ms_handle_read_rematch},
    {"POST", "/games/{id}/rematch", .rights = MS_RIGHT_PLAY, .handler = ms_handle_create_rematch},
    {"POST", "/games", .handler = ms_handle_create_game},
    {"POST", "/replays", .handler = ms_handle_open_replay},
    {"POST", "/mcp", .handler = ms_handle_mcp},
    {"POST", "/challenges/{id}/mcp", .rights = MS_RIGHT_ENTRY, .handler = ms_handle_entry_mcp},
    {"POST", "/analysis", .handler = ms_handle_analysis},
    {"GET", "/puzzles", .handler = ms_handle_puzzles},
    {"POST", "/challenges/{id}/next", .rights = MS_RIGHT_ENTRY, .handler = ms_handle_next_board},
    {"GET", "/challenges/{id}", .rights = MS_CHALLENGE_RIGHTS, .handler = ms_handle_read_challenge},
    {"GET", "/challenges/{id}/results", .rights = MS_CHALLENGE_RIGHTS,
     .handler = ms_handle_results},
    {"GET", "/challenges/{id}/boards", .rights = MS_RIGHT_OWNER, .handler = ms_handle_boards},
    {"GET", "/challenges/{id}/rematch", .rights = MS_CHALLENGE_RIGHTS,
     .handler = ms_handle_read_challenge_rematch},
    {"POST", "/challenges/{id}/rematch", .rights = MS_RIGHT_ENTRY | MS_RIGHT_OWNER,
     .handler = ms_handle_create_challenge_rematch},
    {"POST", "/challenges/{id}/entries", .rights = MS_CHALLENGE_RIGHTS, .handler = ms_handle_enter},
    {"DELETE", "/challenges/{id}/entries/{entry_number}", .rights = MS_RIGHT_OWNER,
     .handler = ms_handle_remove_entry},
    {"POST", "/challenges/{id}/close", .rights = MS_RIGHT_OWNER,
     .handler = ms_handle_close_challenge},
    {"DELETE", "/challenges/{id}", .rights = MS_RIGHT_OWNER, .handler = ms_handle_delete_challenge},
    {"POST", "/challenges", .handler = ms_handle_create_challenge},
    {"POST", "/names", .handler = ms_handle_preview_names},
    {"GET", "/", .handler = ms_handle_page, .outside_rate_limit = true},
    {"GET", "/static/{file}", .handler = ms_handle_page_file, .outside_rate_limit = true,
     .last_parameter = MS_REST_OF_PATH},
    {"GET", "/docs", .handler = ms_handle_docs, .outside_rate_limit = true},
    {"GET", "/openapi.yaml", .handler = ms_handle_spec_yaml, .outside_rate_limit = true},
    {"GET", "/openapi.json", .handler = ms_handle_spec_json, .outside_rate_limit = true},
    {"GET", "/healthz", .handler = ms_handle_health, .outside_rate_limit = true},
    {"GET", "/metrics", .handler = ms_handle_metrics, .outside_rate_limit = true},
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

const ms_route *ms_routes_named(const char *method, const char *pattern) {
    const ms_route *route = ms_routes;
    while (strcmp(route->pattern, pattern) != 0 || strcmp(route->method, method) != 0)
        route++;
    return route;
}

void ms_routes_run(ms_call *call, const ms_route *route) {
    if (route->rights == MS_NO_RIGHT || ms_grant_check(call, route->rights))
        route->handler(call);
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
        ms_problem(call->response, MS_PROBLEM_NOT_FOUND,
                   "There is no route \"%.100s\". GET /openapi.yaml lists the routes, /docs "
                   "shows them in a browser, and /?format=text is a guide for a terminal.",
                   request->path);
        return;
    }
    ms_put(&list, "OPTIONS");

    if (strcmp(request->method, "OPTIONS") == 0)
        ms_response_start(call->response, 204, NULL);
    else
        ms_problem(call->response, MS_PROBLEM_METHOD_NOT_ALLOWED,
                   "This route takes %s, but not \"%.20s\".", allowed, request->method);
    ms_response_format_header(call->response, "Allow", "%s", allowed);
}
