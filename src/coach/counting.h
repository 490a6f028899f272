/* Plans whose last step takes counting: three numbers or more, or the total of mines. */
#ifndef COACH_COUNTING_H
#define COACH_COUNTING_H

#include "coach/plan.h"

/* Drafts plans that end with many numbers, and if there is none, plans that end with the total.
 * The mines that patterns prove must be settled. Fails with MS_NO_MEMORY. */
ms_result ms_plans_try_counting(ms_scene *scene, ms_plans *plans);

/* Lists the numbers that can bear on a cell by `rule`, nearest first. False where they do not all
 * fit. */
bool ms_list_numbers(ms_scene *scene, uint32_t proven, ms_rule rule, ms_cell_set *numbers);

#endif
