/* Reads whether the client wants JSON or text for a terminal. */
#ifndef API_FORMAT_H
#define API_FORMAT_H

#include "api/call.h"

typedef enum {
    MS_FORMAT_JSON,
    MS_FORMAT_TEXT,
} ms_format;

/* Goes by ?format=, and without that by the Accept header. */
bool ms_format_read(ms_call *call, ms_format *format);

#endif
