/* What a person gets for a mistyped link, such as /ID for /#ID. */
#ifndef API_STRAY_LINK_H
#define API_STRAY_LINK_H

#include "api/call.h"

/* For a request that has no route. If a browser is navigating to a path beside the page, this
 * redirects it to the page and returns true. Any other request is left unanswered. */
bool ms_lead_browser_to_page(ms_call *call);

#endif
