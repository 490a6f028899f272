/* Sends a browser from a mistyped link to the page, which opens the game or says that the link is
 * wrong:
 *
 *     /ID              ./?ID
 *     /%23ID           ./?%23ID
 *     /index.html#ID   ./          The browser carries the fragment over.
 *
 * The address is relative, so it holds behind any proxy's path prefix. */
#include "api/endpoints/stray_link.h"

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

bool ms_lead_browser_to_page(ms_call *call) {
    const char *path = call->request->path;
    ms_parameters parameters;
    if (strcmp(call->request->method, "GET") != 0 || !ms_origin_is_navigation(call) ||
        !ms_path_match("/{name}", MS_ONE_SEGMENT, path, &parameters))
        return false;

    const ms_span name = ms_parameters_get(&parameters, "name");
    const char *page = name.text[name.length] == '/' ? "../" : "./";
    char escaped[ESCAPED_SIZE] = "";
    escape(name, escaped);

    ms_response_start(call->response, 303, NULL);
    if (strcmp(escaped, "index.html") == 0)
        ms_response_add_header(call->response, "Location", page);
    else
        ms_response_format_header(call->response, "Location", "%s?%s", page, escaped);
    return true;
}
