/* How good a position is, judged without looking any further. */
#ifndef SOLVER_GUESS_OUTLOOK_H
#define SOLVER_GUESS_OUTLOOK_H

#include "solver/count/odds.h"

/* Costs are shares of the chance to win. None is negative. */
typedef struct {
    double cost;
    double guess_cost; /* The part of `cost` that is due to the guesses that may soon be needed. */
    uint32_t next;     /* The cell to reveal next, or MS_NO_SPOT where none stands out. */
} ms_outlook;

/* How thickly the mines lie among the unknown cells: 0 as on a beginner board or less, 1 as on an
 * expert board or more. Where they lie thinly, one safe cell nearly always leads on, and what is in
 * doubt now gets settled later. So the costs that lie further off are scaled by this. */
double ms_outlook_crowding(const ms_field *field);

/* Every proven cell must be settled in `field`. To compare positions, give them one `crowding`. */
ms_outlook ms_outlook_of(const ms_field *field, const ms_odds *odds, double crowding);

#endif
