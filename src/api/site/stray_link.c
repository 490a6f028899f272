/* Sends a browser from a mistyped link to the page, which opens the game or the challenge, or says
 * that the link is wrong:
 *
 *     /ID                ./?ID
 *     /%23ID             ./?%23ID
 *     /index.html#ID     ./                 The browser carries the fragment over.
 *     //#ID              ./../
 *     //ID               ./../?ID
 *     /game/ID           ./../?ID           The same for /watch/ID.
 *     /challenge/ID      ./../#challenge/ID
 *     /%23challenge/ID   ./../#challenge/ID
 *
 * The address is relative, so it holds behind any proxy's path prefix. It keeps the query. */
#include "api/site/stray_link.h"

#include <ctype.h>
#include <stdlib.h>

#include "api/reply/problem.h"
#include "api/request/origin.h"

enum {
    LONGEST_NAME = 240, /* Longer than any id. */
    LOCATION_SIZE = 2048,
};

typedef struct {
    const char *pattern;
    const char *page; /* Where the page is. */
    bool is_challenge;
} link_form;

static const link_form links[] = {
    {"/{name}", "", false},
    {"//", "../", false},
    {"//{name}", "../", false},
    {"/game/{name}", "../", false},
    {"/watch/{name}", "../", false},
    {"/challenge/{name}", "../", true},
    {"/%23challenge/{name}", "../", true},
};

/* A path and a query still have their escapes, so a percent sign stays as it is. */
static void put_escaped(ms_buffer *out, const char *before, const char *text, size_t length) {
    ms_put(out, before);
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        ms_put_format(out, isalnum(byte) || strchr("-_.%", byte) ? "%c" : "%%%02X", byte);
    }
}

static void put_location(ms_buffer *out, const link_form *link, ms_span name, ms_pairs query) {
    ms_put(out, name.text[name.length] == '/' ? "../" : "./");
    ms_put(out, link->page);

    const size_t length = name.length < LONGEST_NAME ? name.length : LONGEST_NAME;
    const bool is_page =
        length == strlen("index.html") && memcmp(name.text, "index.html", length) == 0;
    const bool is_game = length > 0 && !is_page && !link->is_challenge;
    if (is_game)
        put_escaped(out, "?", name.text, length);
    for (size_t i = 0; i < query.count; i++) {
        const ms_pair pair = query.items[i];
        put_escaped(out, is_game || i > 0 ? "&" : "?", pair.name, strlen(pair.name));
        put_escaped(out, *pair.value ? "=" : "", pair.value, strlen(pair.value));
    }
    if (link->is_challenge)
        put_escaped(out, "#challenge/", name.text, length);
    ms_put_char(out, '\0');
}

static void redirect(ms_call *call, const link_form *link, ms_span name) {
    ms_response *response = call->response;
    char *location = malloc(LOCATION_SIZE);
    if (!location) {
        ms_problem_no_memory(response);
        return;
    }
    ms_response_produce(response, (ms_producer){.close = free, .state = location});

    ms_buffer out = ms_buffer_over(location, LOCATION_SIZE);
    put_location(&out, link, name, call->request->query);
    if (out.overflowed) {
        ms_problem(response, MS_PROBLEM_INVALID_REQUEST,
                   "The query is too long to pass on to the page, in an address of %d bytes.",
                   LOCATION_SIZE);
        return;
    }
    ms_response_start(response, 303, NULL);
    ms_response_add_header(response, "Location", location);
}

bool ms_lead_browser_to_page(ms_call *call) {
    if (strcmp(call->request->method, "GET") != 0 || !ms_origin_is_navigation(call))
        return false;
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        ms_parameters parameters;
        if (ms_path_match(links[i].pattern, MS_ONE_SEGMENT, call->request->path, &parameters)) {
            redirect(call, &links[i], ms_parameters_get(&parameters, "name"));
            return true;
        }
    }
    return false;
}
