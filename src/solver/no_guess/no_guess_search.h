/* The search for a no-guess layout with its limits as arguments, so that tests can reach them. */
#ifndef SOLVER_NO_GUESS_SEARCH_H
#define SOLVER_NO_GUESS_SEARCH_H

#include "minesweeper/no_guess.h"

/* ms_no_guess_lay with no cap on the mines, which must leave room for an opening. It gives up once
 * ms_proof_work passes `max_work`. */
ms_result ms_no_guess_search(const ms_settings *settings, uint32_t first, ms_rng *rng,
                             uint64_t max_work, uint8_t *layout);

#endif
