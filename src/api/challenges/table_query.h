/* Reads which rows of a challenge's standings or results a client wants, and in what format. */
#ifndef API_TABLE_QUERY_H
#define API_TABLE_QUERY_H

#include "api/call.h"

typedef enum {
    MS_TABLE_JSON,
    MS_TABLE_TEXT,
    MS_TABLE_CSV,
} ms_table_format;

typedef struct {
    ms_table_format format;
    uint32_t offset;
    uint32_t limit;
} ms_table_query;

/* Goes by ?format=, ?offset= and ?limit=, and by the Accept header. CSV holds every row, so its
 * offset is 0 and its limit UINT32_MAX. */
bool ms_table_query_read(ms_call *call, uint32_t default_limit, uint32_t max_limit,
                         ms_table_query *query);

#endif
