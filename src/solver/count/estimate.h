/* What can still be said of a part that is too hard to count, in time linear in its size. */
#ifndef SOLVER_COUNT_ESTIMATE_H
#define SOLVER_COUNT_ESTIMATE_H

#include "solver/count/part.h"
#include "solver/count/totals.h"

/* Writes an estimate, never a proof, for each cell's risk. Returns their sum. */
double ms_estimate_risks(const ms_field *field, const ms_part *part, float *risks);

/* Every layout of the part has a number of mines in this range. */
ms_range ms_estimate_bounds(const ms_field *field, const ms_part *part);

#endif
