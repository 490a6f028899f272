/* The Content-Security-Policy of the files that are compiled into the program. */
#ifndef API_POLICY_H
#define API_POLICY_H

#include "minesweeper/api.h"

/* For every file but the page. /docs shows ids, so no site may put it in a frame. */
extern const char ms_policy_without_frames[];

/* The same, but `framers` may put the page in a frame. The caller frees it. NULL for lack of
 * memory. */
char *ms_policy_for_page(const ms_origins *framers);

#endif
