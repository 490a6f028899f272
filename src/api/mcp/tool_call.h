/* Runs a tool, by running the handler of its route in an *inner call*. That call has a request of
 * its own, made from the tool's arguments, but shares the response and the client with the call
 * that brought the message. So it meets the same rights, limits and prices as any other. If it
 * names a lane, the whole message is handled again there. */
#ifndef API_MCP_TOOL_CALL_H
#define API_MCP_TOOL_CALL_H

#include "api/mcp/message.h"
#include "api/mcp/tools.h"

/* Settles the message's call. For an entry, `game_in_play` is the id of its game, or NULL. */
void ms_tool_call(const ms_message *message, const ms_tool *tool, ms_audience audience,
                  const char *game_in_play);

#endif
