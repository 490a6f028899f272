/* The lines of the log that requests cause. */
#ifndef API_LOG_H
#define API_LOG_H

#include "minesweeper/api.h"

/* The line that --access-log writes for each request. */
void ms_log_request(const ms_request *request, unsigned status, int64_t duration_us);

/* These tell the host of refusals that only a client would otherwise see. Clients cause them, so
 * each kind is throttled: one line for a subject in 10 seconds, and 32 subjects. Hosts match the
 * first with packaging/fail2ban.conf, so its words must not change. */
void ms_log_rate_limited(const ms_client *client);
void ms_log_growth_limited(const ms_client *client);
void ms_log_challenges_full(void);
void ms_log_preflight_refused(const char *origin);

#endif
