/* Keeps the size of the process close to the memory that it really uses. The store's budget counts
 * only the games that it holds, so the memory of games that are gone must be used again or be
 * returned to the system. */
#ifndef MINESWEEPER_HEAP_H
#define MINESWEEPER_HEAP_H

#include <stddef.h>
#include <stdint.h>

/* Call before any thread starts. */
void ms_heap_tune(void);

/* Returns free pages to the system if the excess, which is the size of the process less
 * `live_bytes`, has grown by 32 MiB from its lowest since the last trim. Call it regularly.
 * `*least_excess` remembers that lowest value between calls, and starts at 0. */
void ms_heap_trim(size_t live_bytes, int64_t *least_excess);

#endif
