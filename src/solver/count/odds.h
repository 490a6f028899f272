/* The risk of every unknown cell: counts each part, and joins them through the total of mines. */
#ifndef SOLVER_COUNT_ODDS_H
#define SOLVER_COUNT_ODDS_H

#include "solver/count/sweep.h"

enum {
    /* A part may always spend this much for each of its cells, outside the budget. So a hard part
     * cannot starve the easy ones. */
    MS_OWN_STEPS_A_CELL = 150,
};

/* What one analysis works with. */
typedef struct {
    ms_budget budget;
    ms_arena arena;
    ms_sweeper sweeper;
} ms_workspace;

/* A workspace holds pointers into itself, so it must not be copied or moved. */
void ms_workspace_init(ms_workspace *work, ms_budget budget);
void ms_workspace_close(ms_workspace *work);

typedef struct {
    bool exact;
    double log_layouts; /* The natural logarithm of the number of layouts, where exact. */
    uint32_t interior;  /* How many unknown cells touch no number. */
    float interior_risk;
    float *frontier_risks; /* One a spot, in memory that the caller gives. */
} ms_odds;

/* Fills in `odds`. Whatever follows from single numbers must already be settled in `field`. Returns
 * false where it is proven that no layout fits. */
bool ms_odds_find(ms_workspace *work, const ms_field *field, ms_odds *odds);

/* The risk of an unknown cell. */
static inline float ms_odds_risk(const ms_odds *odds, const ms_field *field, uint32_t spot) {
    return field->links[spot] ? odds->frontier_risks[spot] : odds->interior_risk;
}

#endif
