/* What pages on other sites may do. A body is read as JSON whatever its type, so without this any
 * site could make its visitors' browsers create games here with a plain form. */
#ifndef API_ORIGIN_H
#define API_ORIGIN_H

#include "api/call.h"

/* Whether a browser asks in order to show the reply, as when someone follows a link. */
bool ms_origin_is_navigation(const ms_call *call);

/* Refuses a browser's POST or DELETE from another site that the host has not allowed. */
bool ms_origin_check(ms_call *call);

/* Also refuses a page that seems to be the server's own, unless it surely is. A site that points
 * its name at this server's address passes the check above, and MCP requires that it is stopped. */
bool ms_origin_check_rebinding(ms_call *call);

/* Adds the CORS headers to an answered call, or logs a preflight that gets none. */
void ms_origin_add_headers(const ms_call *call);

#endif
