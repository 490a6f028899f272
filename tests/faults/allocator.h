/* Makes the project's calls of malloc, calloc and realloc fail, and counts what they hold. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Lets `spared` allocations through and fails the next; if `lasting`, every later one too. */
void allocator_fail_after(size_t spared, bool lasting);

/* Ends the failures. False where too few allocations were made for any to fail. */
bool allocator_recover(void);

size_t allocator_live_blocks(void);

#endif
