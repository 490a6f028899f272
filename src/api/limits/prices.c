/* Every price of the rate limit, in one table. */
#include "api/limits/prices.h"

#include <stdbool.h>

#include "minesweeper/game_store.h"

enum {
    HOUR_MS = 60 * 60 * 1000
};

/* Each `amount` of work costs `cost`. What is left over is free, unless it is rounded up. */
static const struct {
    uint64_t cost;
    uint64_t amount;
    bool rounded_up;
} prices[] = {
    [MS_WORK_CPU_US] = {1, 100, false}, /* So 3000 units a minute are half a core. */
    [MS_WORK_REQUESTS] = {1, 1, false},
    [MS_WORK_MOVES] = {1, 1, false},
    [MS_WORK_SEARCHED_CHANGES] = {1, 500, false},
    [MS_WORK_BOARD_CELLS] = {MS_UNIT, 500, true},
    [MS_WORK_SENT_CELLS] = {1, 500, false},
    [MS_WORK_CHALLENGES] = {MS_UNIT, 1, false},
    [MS_WORK_ROWS] = {1, 50, false},
    /* Keeping a game for an hour costs about as much as creating it. */
    [MS_WORK_KEPT_BYTE_HOURS] = {1, 25, false},

    /* These two stand for the CPU of the kernel and of libmicrohttpd, which no handler sees. */
    [MS_WORK_BYTES] = {1, 16 << 10, false},
    [MS_WORK_PIECES] = {1, 5, false},
};

uint64_t ms_price(ms_work work, uint64_t amount) {
    const uint64_t step = prices[work].amount;
    return (amount + (prices[work].rounded_up ? step - 1 : 0)) / step * prices[work].cost;
}

/* Were this free, one move an hour would keep any amount of memory from the other clients. After an
 * hour the game could have been evicted, so no more than an hour is charged. */
uint64_t ms_price_of_keeping(uint64_t bytes, int64_t idle_ms) {
    const uint64_t kept_ms =
        idle_ms < MS_PLAYING_STAYS_MS ? (uint64_t)idle_ms : MS_PLAYING_STAYS_MS;
    return ms_price(MS_WORK_KEPT_BYTE_HOURS, bytes * kept_ms / HOUR_MS);
}
