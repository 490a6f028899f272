/* Parses JSON or a form into Jansson's values, in a call's scratch memory. That puts a cap on what
 * a body can make the parser allocate, and frees all of its values at once. */
#ifndef API_PARSER_H
#define API_PARSER_H

#include <jansson.h>

#include "api/request/form.h"
#include "api/request/scratch.h"

/* Gives Jansson its allocator. Call it before any thread starts. */
void ms_parser_set_up(void);

/* False where the scratch memory gave out. Otherwise `*value` is the value, or NULL for bad JSON,
 * which `error` then describes. The value must never be released with json_decref. */
bool ms_parser_parse(ms_scratch *scratch, const char *bytes, size_t size, json_t **value,
                     json_error_t *error);

/* The same for a form with no NUL byte in it. `fault` describes a bad one. */
bool ms_parser_parse_form(ms_scratch *scratch, const char *bytes, size_t size, json_t **value,
                          char fault[MS_FORM_FAULT_SIZE]);

#endif
