/* What each kind of work costs a client under the rate limit. The table is in prices.c, and
 * docs/configuration.md shows it to hosts. */
#ifndef API_PRICES_H
#define API_PRICES_H

#include <stdint.h>

/* Costs are counted in hundredths of the unit that --rate-limit is given in. */
enum {
    MS_UNIT = 100
};

typedef enum {
    MS_WORK_REQUESTS, /* Charged only for a request that has no other cost. */
    MS_WORK_MOVES,
    MS_WORK_BOARD_CELLS, /* Of a board that is created or analysed. */
    MS_WORK_SENT_CELLS,
    MS_WORK_WORKER_US,
    MS_WORK_KEPT_BYTE_HOURS,
} ms_work;

uint64_t ms_price(ms_work work, uint64_t amount);

/* The cost of sending recorded moves, with the cells that they opened. */
uint64_t ms_price_of_listing(uint64_t moves, uint64_t cells);

/* The cost of a move that keeps a game of `bytes` in memory, after `idle_ms` without one. */
uint64_t ms_price_of_keeping(uint64_t bytes, int64_t idle_ms);

#endif
