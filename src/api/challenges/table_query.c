/* Reads the format and the page of a table. */
#include "api/challenges/table_query.h"

#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/accept.h"
#include "api/request/format.h"
#include "api/request/query.h"

static bool accepts_csv_best(ms_pairs headers) {
    const double csv = ms_accept_rate(headers, "text/csv").quality;
    return csv > ms_accept_rate(headers, "application/json").quality &&
           csv > ms_accept_rate(headers, "text/plain").quality;
}

static bool read_format(ms_call *call, ms_table_format *format) {
    const char *name = ms_query_get(call, "format");
    if (name ? strcasecmp(name, "csv") == 0 : accepts_csv_best(call->request->headers)) {
        *format = MS_TABLE_CSV;
        return true;
    }
    if (name && strcasecmp(name, "json") != 0 && strcasecmp(name, "text") != 0)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "format is \"%.40s\", but must be one of json, text, csv.", name);
    ms_format other;
    if (!ms_format_read(call, &other))
        return false;
    *format = other == MS_FORMAT_JSON ? MS_TABLE_JSON : MS_TABLE_TEXT;
    return true;
}

bool ms_table_query_read(ms_call *call, uint32_t default_limit, uint32_t max_limit,
                         ms_table_query *query) {
    *query = (ms_table_query){.limit = default_limit};
    if (!read_format(call, &query->format) ||
        !ms_query_number(call, "offset", 0, UINT32_MAX, &query->offset) ||
        !ms_query_number(call, "limit", 1, max_limit, &query->limit))
        return false;
    if (query->format == MS_TABLE_CSV)
        *query = (ms_table_query){.format = MS_TABLE_CSV, .limit = UINT32_MAX};
    return true;
}
