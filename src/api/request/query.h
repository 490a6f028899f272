/* Reads a request's query parameters and headers. Their names match in any letter case. A wrong
 * value answers the call with a problem, and an absent one leaves the caller's default as it is. */
#ifndef API_QUERY_H
#define API_QUERY_H

#include "api/call.h"

/* The first value with this name, or NULL. */
const char *ms_query_get(const ms_call *call, const char *name);
const char *ms_header_get(const ms_call *call, const char *name);

bool ms_query_number(ms_call *call, const char *name, uint32_t min, uint32_t max, uint32_t *value);
bool ms_header_number(ms_call *call, const char *name, uint32_t min, uint32_t max, uint32_t *value);
bool ms_path_number(ms_call *call, const char *name, uint32_t min, uint32_t max, uint32_t *value);
bool ms_query_wide_number(ms_call *call, const char *name, uint64_t min, uint64_t max,
                          uint64_t *value);
bool ms_query_boolean(ms_call *call, const char *name, bool *value);

/* The index of the value in `choices`, which ends in NULL. */
bool ms_query_choice(ms_call *call, const char *name, const char *const *choices, int *index);

/* Reads a cell of the grid that is written as X,Y. */
bool ms_query_cell(ms_call *call, const char *name, ms_grid grid, uint32_t *cell);

/* Refuses nothing. */
bool ms_query_is_true(const ms_call *call, const char *name);

#endif
