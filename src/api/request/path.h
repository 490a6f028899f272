/* Matches a request's path against a route's pattern, and keeps what its parameters matched:
 *
 *     pattern   /challenges/{id}/entries/{number}
 *     path      /challenges/7f3a/entries/12           id is "7f3a", and number is "12" */
#ifndef API_PATH_H
#define API_PATH_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MS_MAX_PARAMETERS = 4
};

/* How much of the path a parameter at the end of a pattern matches. */
typedef enum {
    MS_ONE_SEGMENT,
    MS_REST_OF_PATH,
} ms_reach;

/* A part of a longer string, so it does not end in a NUL. */
typedef struct {
    const char *text;
    size_t length;
} ms_span;

typedef struct {
    size_t count;
    struct {
        ms_span name;
        ms_span value;
    } items[MS_MAX_PARAMETERS];
} ms_parameters;

/* A {name} matches one segment, unless it ends the pattern and `last_parameter` gives it more. It
 * never matches nothing. A final slash on the path is ignored. */
bool ms_path_match(const char *pattern, ms_reach last_parameter, const char *path,
                   ms_parameters *parameters);

/* What {name} matched. It is empty where the pattern has no such parameter. */
ms_span ms_parameters_get(const ms_parameters *parameters, const char *name);

#endif
