/* Reads whether the client wants JSON or text for a terminal. */
#ifndef API_FORMAT_H
#define API_FORMAT_H

#include "api/call.h"
#include "api/reply/board_text.h"

typedef enum {
    MS_FORMAT_JSON,
    MS_FORMAT_TEXT,
} ms_format;

/* Goes by ?format=, and without that by the Accept header. */
bool ms_format_read(ms_call *call, ms_format *format);

/* Goes by ?format=text alone, and takes any other value for JSON. */
bool ms_format_read_query(ms_call *call, ms_format *format);

/* Whether GET / is to give the guide. A client that accepts JSON as gladly is no terminal. */
bool ms_format_prefers_text_to_page(const ms_call *call);

/* How ?compact= and ?frontier= ask for a board to be drawn as text. */
ms_text_view ms_format_text_view(const ms_call *call, ms_grid grid);

#endif
