/* Words cells, chances and commands, and breaks paragraphs into lines. */
#include "api/reply/prose.h"

#include <ctype.h>
#include <stdio.h>

#include "api/reply/location.h"
#include "api/request/query.h"

enum {
    LINE_WIDTH = 79
};

ms_phrase ms_phrase_cell(ms_grid grid, uint32_t cell) {
    const ms_point at = ms_grid_point(grid, cell);
    ms_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "(%d, %d)", (uint16_t)at.x, (uint16_t)at.y);
    return phrase;
}

ms_phrase ms_phrase_chance(double probability, bool exact) {
    const uint16_t tenths = (uint16_t)(probability * 1000 + 0.5);
    if (tenths == 0 && probability > 0)
        return (ms_phrase){"under 0.1%"};
    if (tenths == 1000 && probability < 1)
        return (ms_phrase){"over 99.9%"};
    ms_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%s%g%%", exact ? "" : "about ", tenths / 10.0);
    return phrase;
}

/* No line starts with a digit, so a cell is not split, and no line looks like a row of a board. */
void ms_end_paragraph(ms_buffer *out, char *start) {
    char *space = NULL;
    for (char *at = start; at < out->next; at++) {
        if (*at == ' ' && at + 1 < out->next && !isdigit((unsigned char)at[1]))
            space = at;
        if (at - start >= LINE_WIDTH && space) {
            *space = '\n';
            start = space + 1;
            space = NULL;
        }
    }
    ms_put(out, "\n");
}

void ms_put_game_command(ms_buffer *out, const ms_call *call, const char *route,
                         const char *query) {
    const ms_span id = ms_parameters_get(&call->parameters, "id");
    ms_put(out, "  curl '");
    ms_location_put_root(out, call);
    ms_put_format(out, "/games/%.*s%s?format=text%s%s%s'", (int)id.length, id.text, route,
                  ms_query_is_true(call, "compact") ? "&compact=true" : "",
                  ms_query_is_true(call, "frontier") ? "&frontier=true" : "", query);
}
