/* Keeps the process's memory close to what it is using. The budget counts live games only, so the
 * memory that they leave behind has to be used again or go back to the system. */
#ifndef MINESWEEPER_HEAP_H
#define MINESWEEPER_HEAP_H

#include <stddef.h>
#include <stdint.h>

/* Call before any thread starts. */
void ms_heap_tune(void);

/* Gives free pages back if the process has grown well apart from `live_bytes`. Call it now and then
 * with one `least_excess`, which starts at 0. */
void ms_heap_trim(size_t live_bytes, int64_t *least_excess);

#endif
