/* Refuses writes from other sites' pages, and adds the CORS headers for those that are allowed. */
#include "api/request/origin.h"

#include <strings.h>

#include "api/log.h"
#include "api/reply/problem.h"
#include "api/request/query.h"

/* Whether `pattern` is one such as http://localhost:*, and `origin` is that with any port or none.
 */
static bool fits_with_any_port(const char *pattern, const char *origin) {
    const char *any_port = strrchr(pattern, ':');
    if (!any_port || strcmp(any_port, ":*") != 0 ||
        strncasecmp(pattern, origin, (size_t)(any_port - pattern)) != 0)
        return false;
    const char *port = &origin[any_port - pattern];
    if (*port != ':')
        return *port == '\0';
    const size_t digits = strspn(port + 1, "0123456789");
    return digits >= 1 && digits <= 5 && port[1 + digits] == '\0';
}

/* The value of Access-Control-Allow-Origin that lets `origin` in, or NULL where it may not come.
 * It may be `origin` itself, which lasts until the reply's headers have been sent. */
static const char *find_allowed(const ms_api_config *config, const char *origin) {
    for (size_t i = 0; origin && i < config->cors_origins.count; i++) {
        const char *allowed = config->cors_origins.items[i];
        if (strcmp(allowed, "*") == 0 || strcasecmp(allowed, origin) == 0)
            return allowed;
        if (fits_with_any_port(allowed, origin))
            return origin;
    }
    return NULL;
}

static bool names_host(const char *origin, const char *host) {
    const char *authority = strstr(origin, "://");
    return host && authority && strcasecmp(authority + 3, host) == 0;
}

/* No page can set these headers. Browsers send Sec-Fetch-Site only to HTTPS and to localhost, and
 * other clients send neither it nor Origin. */
static bool is_cross_site(const ms_call *call, const char *origin) {
    const char *site = ms_header_get(call, "Sec-Fetch-Site");
    if (site)
        return strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0;
    return origin && !names_host(origin, ms_header_get(call, "Host")) &&
           !names_host(origin, ms_header_get(call, "X-Forwarded-Host"));
}

/* Accept does not tell, since some HTTP libraries ask for HTML. Browsers send the first of these
 * headers only to secure origins, and the second to any. */
bool ms_origin_is_navigation(const ms_call *call) {
    const char *mode = ms_header_get(call, "Sec-Fetch-Mode");
    if (mode)
        return strcmp(mode, "navigate") == 0;
    return ms_header_get(call, "Upgrade-Insecure-Requests") != NULL;
}

static bool refuse(ms_call *call, const char *origin) {
    return ms_problem(call->response, MS_PROBLEM_ORIGIN_NOT_ALLOWED,
                      "A page at \"%.100s\" may not change games here. The server's host can allow "
                      "it with --cors-origin.",
                      origin ? origin : "another site");
}

bool ms_origin_check(ms_call *call) {
    const char *method = call->request->method;
    if (strcmp(method, "POST") != 0 && strcmp(method, "DELETE") != 0)
        return true;
    const char *origin = ms_header_get(call, "Origin");
    return !is_cross_site(call, origin) || find_allowed(&call->api->config, origin) ||
           refuse(call, origin);
}

/* With HTTPS, the server's certificate has vouched for the name. */
bool ms_origin_check_rebinding(ms_call *call) {
    const char *origin = ms_header_get(call, "Origin");
    return !origin || strncasecmp(origin, "https://", strlen("https://")) == 0 ||
           fits_with_any_port("http://localhost:*", origin) ||
           fits_with_any_port("http://127.0.0.1:*", origin) ||
           fits_with_any_port("http://[::1]:*", origin) ||
           find_allowed(&call->api->config, origin) || refuse(call, origin);
}

void ms_origin_add_headers(const ms_call *call) {
    const ms_api_config *config = &call->api->config;
    ms_response *response = call->response;
    if (config->cors_origins.count > 0)
        ms_response_add_header(response, "Vary", "Origin");
    const char *origin = ms_header_get(call, "Origin");
    const char *allowed = find_allowed(config, origin);
    const bool options = strcmp(call->request->method, "OPTIONS") == 0;
    if (!allowed) {
        /* The browser then sends no request, and the page is told nothing of the cause. */
        if (options && origin && ms_header_get(call, "Access-Control-Request-Method"))
            ms_log_preflight_refused(origin);
        return;
    }

    ms_response_add_header(response, "Access-Control-Allow-Origin", allowed);
    if (!options) {
        ms_response_add_header(response, "Access-Control-Expose-Headers", "Location, Retry-After");
        return;
    }
    ms_response_add_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST, DELETE");
    ms_response_add_header(response, "Access-Control-Allow-Headers",
                           "Content-Type, Last-Event-ID, *");
    ms_response_add_header(response, "Access-Control-Max-Age", "86400");
}
