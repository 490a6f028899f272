/* The result of a tool is made of two replies of its route, one as JSON and one as text:
 *
 *     "structuredContent": {JSON..., "text": TEXT}, "content": [{"type": "text", "text": TEXT}]
 *
 * The text is there twice because some clients show a model only `content`, and others only
 * `structuredContent`. Both replies are collected in memory first, the JSON before the text. */
#ifndef API_MCP_TOOL_RESULT_H
#define API_MCP_TOOL_RESULT_H

#include <stdio.h>

#include "api/mcp/message.h"

typedef struct {
    FILE *stream;
    char *bytes; /* The JSON, and then the text with its escapes. */
    size_t size;
    size_t json_size;
    bool is_error;
    char first_line[160]; /* Of the text. For a game, it has the id and the status. */
} ms_tool_result;

/* False for lack of memory. The result must not move, and is in the end answered or discarded. */
bool ms_tool_result_open(ms_tool_result *result);
void ms_tool_result_discard(ms_tool_result *result);

/* These take the body of a response. The first starts the result afresh. It returns false where
 * the result could not hold the body. */
bool ms_tool_result_take_json(ms_tool_result *result, ms_response *response);
void ms_tool_result_take_text(ms_tool_result *result, ms_response *response);
void ms_tool_result_add_text(ms_tool_result *result, const char *text);

/* This cannot fail, since a move may have been made. Of a result that is too long or has no memory,
 * it sends the first line. That counts as an error only where the tool does nothing but read. */
void ms_tool_result_answer(ms_tool_result *result, const ms_message *message, bool read_only);

#endif
