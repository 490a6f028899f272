/* The risk of a click. The cells of a chord are far from independent: of two cells with a risk of
 * one half each, both may be safe half of the time, or never. So the chance that all are safe is
 * counted, as the share of the layouts in which they are. */
#ifndef SOLVER_GUESS_CLICK_RISK_H
#define SOLVER_GUESS_CLICK_RISK_H

#include "solver/guess/dilemma.h"

/* Writes what the risks of single cells say, which is an estimate where several are unproven.
 * Returns true where that is a proof, so that there is no more to find out. */
bool ms_click_risk_at_sight(const ms_analysis *analysis, const ms_click *click,
                            ms_click_risk *risk);

/* Improves on that, unless the budget runs out. The dilemma's odds must be exact. */
void ms_click_risk_by_trial(ms_dilemma *dilemma, const ms_click *click, ms_click_risk *risk);

#endif
