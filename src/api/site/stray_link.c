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
 * The address is relative, so it holds behind any proxy's path prefix. */
#include "api/site/stray_link.h"

#include <ctype.h>
#include <stdio.h>

#include "api/request/origin.h"

/* Longer than any id, and short enough for a header. */
enum {
    ESCAPED_SIZE = 240
};

static void escape(ms_span name, char escaped[ESCAPED_SIZE]) {
    size_t size = 0;
    for (size_t i = 0; i < name.length && size + sizeof "%00" <= ESCAPED_SIZE; i++) {
        const unsigned char byte = (unsigned char)name.text[i];
        const bool plain = isalnum(byte) || strchr("-_.%", byte); /* A path is not decoded. */
        size +=
            (size_t)snprintf(&escaped[size], ESCAPED_SIZE - size, plain ? "%c" : "%%%02X", byte);
    }
}

static const struct {
    const char *pattern;
    const char *page; /* Where the page is, and what comes before the id in its address. */
} links[] = {
    {"/{name}", "?"},
    {"//", "../"},
    {"//{name}", "../?"},
    {"/game/{name}", "../?"},
    {"/watch/{name}", "../?"},
    {"/challenge/{name}", "../#challenge/"},
    {"/%23challenge/{name}", "../#challenge/"},
};

static void redirect(ms_response *response, const char *page, ms_span name) {
    const char *folder = name.text[name.length] == '/' ? "../" : "./";
    char escaped[ESCAPED_SIZE] = "";
    escape(name, escaped);

    ms_response_start(response, 303, NULL);
    if (*page == '?' && strcmp(escaped, "index.html") == 0)
        ms_response_add_header(response, "Location", folder);
    else
        ms_response_format_header(response, "Location", "%s%s%s", folder, page, escaped);
}

bool ms_lead_browser_to_page(ms_call *call) {
    if (strcmp(call->request->method, "GET") != 0 || !ms_origin_is_navigation(call))
        return false;
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        ms_parameters parameters;
        if (ms_path_match(links[i].pattern, MS_ONE_SEGMENT, call->request->path, &parameters)) {
            redirect(call->response, links[i].page, ms_parameters_get(&parameters, "name"));
            return true;
        }
    }
    return false;
}
