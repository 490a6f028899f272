/* Walks the ranges of Accept headers. A header is a list of ranges, each with its parameters:
 *
 *     text/plain; charset="utf-8"; q=0.5, application/json */
#include "api/request/accept.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/request/path.h"

/* Decides between ranges that name a type equally closely. Every reply is UTF-8 and has no other
 * parameter, but a client that asks for one is better served by the type than by none. */
typedef enum {
    OTHER_PARAMETERS,
    NO_PARAMETERS,
    OUR_PARAMETERS,
} parameter_fit;

typedef struct {
    ms_acceptance acceptance;
    parameter_fit fit;
} range;

static bool equals(ms_span span, const char *text) {
    return span.length == strlen(text) && strncasecmp(span.text, text, span.length) == 0;
}

/* Moves `*next` to the first of `stops` outside quotes, and returns what it passed, trimmed. */
static ms_span take_until(const char **next, const char *stops) {
    const char *start = *next + strspn(*next, " \t");
    const char *end = start;
    for (bool quoted = false; *end && (quoted || !strchr(stops, *end)); end++) {
        if (*end == '"')
            quoted = !quoted;
        else if (quoted && *end == '\\' && end[1])
            end++;
    }
    *next = end;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return (ms_span){start, (size_t)(end - start)};
}

static ms_match match_of(ms_span name, const char *type) {
    const size_t up_to_subtype = strcspn(type, "/") + 1;
    if (equals(name, type))
        return MS_MATCH_EXACT;
    if (name.length == up_to_subtype + 1 && name.text[up_to_subtype] == '*' &&
        strncasecmp(name.text, type, up_to_subtype) == 0)
        return MS_MATCH_ANY_SUBTYPE;
    return equals(name, "*/*") ? MS_MATCH_ANY_TYPE : MS_MATCH_NONE;
}

static double quality_of(ms_span value) {
    const double quality = strtod(value.text, NULL);
    return quality > 1 ? 1 : quality > 0 ? quality : 0;
}

/* Leaves `*next` at the comma or the NUL that ends the range. */
static range take_range(const char **next, const char *type) {
    range found = {{1, match_of(take_until(next, ",;"), type)}, NO_PARAMETERS};
    while (**next == ';') {
        ++*next;
        const ms_span name = take_until(next, ",;=");
        *next += **next == '=';
        const ms_span value = take_until(next, ",;");
        const bool ours =
            equals(name, "charset") && (equals(value, "utf-8") || equals(value, "\"utf-8\""));
        if (equals(name, "q"))
            found.acceptance.quality = quality_of(value);
        else if (name.length > 0 && found.fit != OTHER_PARAMETERS)
            found.fit = ours ? OUR_PARAMETERS : OTHER_PARAMETERS;
    }
    return found;
}

static bool is_closer(range candidate, range best) {
    if (candidate.acceptance.match != best.acceptance.match)
        return candidate.acceptance.match > best.acceptance.match;
    return candidate.acceptance.match != MS_MATCH_NONE && candidate.fit > best.fit;
}

ms_acceptance ms_accept_rate(ms_pairs headers, const char *type) {
    range best = {{0, MS_MATCH_NONE}, NO_PARAMETERS};
    for (size_t i = 0; i < headers.count; i++) {
        if (strcasecmp(headers.items[i].name, "Accept") != 0)
            continue;
        for (const char *next = headers.items[i].value; *next; next += *next == ',') {
            const range candidate = take_range(&next, type);
            if (is_closer(candidate, best))
                best = candidate;
        }
    }
    return best.acceptance;
}
