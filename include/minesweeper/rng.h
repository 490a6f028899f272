/* The random numbers that lay mines: xoshiro256** by Blackman and Vigna. Any change to its output
 * would change the board that a seed gives: see docs/rules.md. */
#ifndef MINESWEEPER_RNG_H
#define MINESWEEPER_RNG_H

#include <stdint.h>

/* Any 256 bits but all zeros are a valid state. */
typedef struct {
    uint64_t state[4];
} ms_rng;

/* The state is the first four outputs of SplitMix64 started at `seed`. */
ms_rng ms_rng_from_seed(uint64_t seed);

uint64_t ms_rng_next(ms_rng *rng);

/* 0 to `bound` - 1, each equally likely. `bound` is at least 1. */
uint32_t ms_rng_below(ms_rng *rng, uint32_t bound);

#endif
