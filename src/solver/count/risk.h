/* A cell's risk is the probability that it holds a mine. Exactly 0 and exactly 1 are proofs. */
#ifndef SOLVER_COUNT_RISK_H
#define SOLVER_COUNT_RISK_H

#include <float.h>

/* Keeps a probability that is no proof from being rounded into one. */
static inline float ms_risk_unproven(double probability) {
    const double margin = FLT_EPSILON / 2;
    if (probability < margin)
        return (float)margin;
    return (float)(probability < 1 - margin ? probability : 1 - margin);
}

static inline bool ms_risk_is_proof(float risk) {
    return risk == 0 || risk == 1;
}

#endif
