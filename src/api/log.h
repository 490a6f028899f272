/* Log lines that tell the host of refusals which only a client would otherwise see. Clients cause
 * them, so each kind is throttled: one line for a subject in 10 seconds, and 32 subjects. */
#ifndef API_LOG_H
#define API_LOG_H

#include "minesweeper/api.h"

/* Hosts match this line with packaging/fail2ban.conf, so its words must not change. */
void ms_notice_rate_limited(const ms_client *client);

void ms_notice_preflight_refused(const char *origin);

#endif
