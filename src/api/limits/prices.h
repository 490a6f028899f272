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
    MS_WORK_CPU_US,
    MS_WORK_REQUESTS, /* Those that have no other price. */
    MS_WORK_MOVES,
    MS_WORK_SEARCHED_CHANGES, /* The moves and opened cells after the `since` of a batch. */
    MS_WORK_BOARD_CELLS,      /* Of a board that is created. */
    MS_WORK_SENT_CELLS,       /* Of a board that is read. */
    MS_WORK_CHALLENGES,       /* That are created. */
    MS_WORK_ROWS, /* Of standings, results or boards, and the cells of a list of names. */
    MS_WORK_KEPT_BYTE_HOURS,
    MS_WORK_BYTES,  /* Of a body that is received, or a reply that is sent. */
    MS_WORK_PIECES, /* Of a reply. Each event of a live stream is at least one. */
} ms_work;

uint64_t ms_price(ms_work work, uint64_t amount);

/* The cost of a move that keeps a game of `bytes` in memory, after `idle_ms` without one. */
uint64_t ms_price_of_keeping(uint64_t bytes, int64_t idle_ms);

#endif
