/* The two endpoints of the Model Context Protocol, which routes.c lists. */
#ifndef API_MCP_HANDLERS_H
#define API_MCP_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_mcp;
ms_handler ms_handle_entry_mcp;

#endif
