/* The random number generator, and unbiased draws from it. */
#include "minesweeper/rng.h"

static uint64_t rotate_left(uint64_t bits, int by) {
    return bits << by | bits >> (64 - by);
}

ms_rng ms_rng_from_seed(uint64_t seed) {
    ms_rng rng;
    for (int i = 0; i < 4; i++) {
        seed += 0x9e3779b97f4a7c15;
        uint64_t mixed = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        rng.state[i] = mixed ^ mixed >> 31;
    }
    return rng;
}

uint64_t ms_rng_next(ms_rng *rng) {
    uint64_t *state = rng->state;
    const uint64_t output = rotate_left(state[1] * 5, 7) * 9;
    const uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 45);
    return output;
}

uint32_t ms_rng_below(ms_rng *rng, uint32_t bound) {
    /* Scaling 32 bits to the bound gives some results one more chance than others. Refusing the
     * products whose low half is below 2^32 mod bound takes exactly that chance away (Lemire). */
    for (;;) {
        const uint64_t product = (ms_rng_next(rng) >> 32) * bound;
        const uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (0U - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}
