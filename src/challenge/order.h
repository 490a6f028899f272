/* Keeps a challenge's entrants in order of rank and in order of name. Each order is a sorted array
 * of entry numbers: a place is found by binary search, and a page of standings is a slice.
 *
 * An insertion shifts part of the array, which is 20 KB at most and takes less than a microsecond.
 * At that size a tree would be no faster, and no choice of names can slow a search. */
#ifndef CHALLENGE_ORDER_H
#define CHALLENGE_ORDER_H

#include "challenge/state.h"

/* The arrays have room for it. */
void ms_order_add(ms_challenge *challenge, uint32_t entry_number);
void ms_order_remove(ms_challenge *challenge, uint32_t entry_number);

/* Adds a finished game to the entrant's score, and moves the entrant up to its new place. */
void ms_order_add_score(ms_challenge *challenge, uint32_t entry_number,
                        const ms_kept_attempt *game);

/* One more than the number of entrants with a better score. */
uint32_t ms_order_rank(const ms_challenge *challenge, uint32_t entry_number);

#endif
