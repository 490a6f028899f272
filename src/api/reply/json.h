/* Small replies are built as Jansson values and sent whole. Those that grow with a board or with a
 * challenge are not: a million cells would take 600 MiB as a tree. */
#ifndef API_JSON_H
#define API_JSON_H

#include <jansson.h>

#include "api/reply/response.h"

/* A problem's `type` is this, followed by its code. */
#define MS_PROBLEM_TYPE_PREFIX "urn:minesweeperd:problem:"

/* Answers with `value`, and releases it. Where that is NULL, as it is when Jansson has run out of
 * memory, or where it cannot be written, the answer is an internal_error that needs no memory. */
void ms_json_answer(ms_response *response, unsigned status, const char *content_type,
                    json_t *value);

/* A string with '?' for each byte of `text` that is not UTF-8, which Jansson would refuse. It
 * changes `text` to match. NULL for lack of memory. */
json_t *ms_json_mended_string(char *text);

#endif
