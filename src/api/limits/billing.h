/* Puts a call under its client's rate limit: lets it in, and charges for it afterwards. A call
 * costs the CPU that it used, or the price that its handler names if that is more. */
#ifndef API_BILLING_H
#define API_BILLING_H

#include "api/call.h"

/* Makes the API's limiters. False for lack of memory. */
bool ms_billing_set_up(ms_api *api, ms_store_stats store);

/* Goes on if the client may do work of this scale, and otherwise answers that it is over its limit.
 * The call is then charged at that scale. A client with no limit always goes on. */
bool ms_billing_admit(ms_call *call, ms_scale scale);

/* The same, at the scale of work on such a board. */
bool ms_billing_admit_board(ms_call *call, ms_grid grid);

/* Charges for a run of a handler. If that answered the call, it also starts the reply's meter. */
void ms_billing_charge(ms_call *call, int64_t cpu_us);

/* Goes on if the client's slow balance for this growth is positive. It is paid for afterwards. */
bool ms_billing_admit_growth(ms_call *call, ms_growth growth);
void ms_billing_charge_growth(ms_call *call, ms_growth growth, size_t bytes);

#endif
