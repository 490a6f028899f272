/* The line that --access-log writes for each request. */
#ifndef API_ACCESS_LOG_H
#define API_ACCESS_LOG_H

#include "minesweeper/api.h"

void ms_access_log(const ms_request *request, unsigned status, int64_t duration_us);

#endif
