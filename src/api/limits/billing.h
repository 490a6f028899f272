/* Puts a call under its client's rate limit: lets it in, and charges for it afterwards. A call
 * costs the CPU that it used, or the price that its handler names if that is more. */
#ifndef API_BILLING_H
#define API_BILLING_H

#include "api/call.h"
#include "minesweeper/challenge_store.h"

/* How a call makes challenges grow. */
typedef enum {
    MS_GROWTH_NEW,     /* By a challenge or an entry. */
    MS_GROWTH_DEALING, /* By a board of an entry that exists. */
} ms_growth;

/* Goes on if the client may do work of this scale, and otherwise answers that it is over its limit.
 * The call is then charged at that scale. A client with no limit always goes on. */
bool ms_billing_admit(ms_call *call, ms_scale scale);

/* The same, at the scale of work on such a board. */
bool ms_billing_admit_board(ms_call *call, ms_grid grid);

/* Charges for a run of a handler. If that answered the call, it also starts the reply's meter. */
void ms_billing_charge(ms_call *call, int64_t cpu_us);

/* Goes on if the client has some left of its allowance for challenges: see allowance.h. What is new
 * is refused first, so that what was begun can be finished. */
bool ms_billing_admit_growth(ms_call *call, ms_growth growth);
void ms_billing_charge_growth(ms_call *call, ms_stored_challenge *stored, size_t bytes);

/* Gives the client that has deleted a challenge its bill back, whoever paid it. The store has lost
 * at least as much, so what all clients keep there is still within what they have been charged. */
void ms_billing_refund_growth(ms_call *call, ms_bill bill);

#endif
