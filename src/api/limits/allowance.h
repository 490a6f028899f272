/* What each client has added to challenges that are still kept. A challenge stays for weeks, so a
 * balance that refills in a minute cannot stop one client from filling the store with them.
 *
 * Bytes count against the client that caused them until their challenge is due to be dropped, or
 * that client deletes it. So an account is a count of bytes for each week to come:
 *
 *     week       now   +1   +2   +3   +4   +5   ...   +31
 *     bytes        0  900    0    0    0  52k           0       these go as their week ends
 *
 * Accounts are a hash table of fixed size, and two clients that fall in one slot count as one. So
 * no number of other clients can make it forget one. Times are milliseconds since the Unix epoch.
 */
#ifndef API_ALLOWANCE_H
#define API_ALLOWANCE_H

#include <stdint.h>

typedef struct ms_allowances ms_allowances;

/* NULL for lack of memory. */
ms_allowances *ms_allowances_new(void);
void ms_allowances_free(ms_allowances *allowances);

void ms_allowance_charge(ms_allowances *allowances, uint64_t client, uint64_t bytes,
                         int64_t kept_until, int64_t now);

/* Takes up to `bytes` off the account, from the week of `kept_until` and then from later ones,
 * since a challenge that was closed early was charged to a later week. */
void ms_allowance_refund(ms_allowances *allowances, uint64_t client, uint64_t bytes,
                         int64_t kept_until, int64_t now);

/* Seconds until the client has fewer than `limit` bytes, or 0 where it has now. */
int64_t ms_allowance_wait_s(ms_allowances *allowances, uint64_t client, uint64_t limit,
                            int64_t now);

#endif
