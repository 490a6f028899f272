/* Keeps the size of the process close to the memory that it really uses. Whole pages that games
 * have left behind are returned to the system. Smaller gaps between games that are still there
 * cannot be, so those are measured, for the store to take off its budget. */
#ifndef MINESWEEPER_HEAP_H
#define MINESWEEPER_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What ms_heap_trim remembers between calls. It starts as all zeros. The excess is the size of the
 * process less the bytes that games hold. */
typedef struct {
    int64_t least_excess;    /* Since the heap was last trimmed. */
    int64_t measured_excess; /* When the gaps were last measured. */
    int calls_until_measure;
    size_t stranded_bytes;
    bool was_refused; /* A refusal to measure is logged once. */
} ms_heap;

/* Call before any thread starts. */
void ms_heap_tune(void);

/* Call it about once a second, with the bytes that games hold. It gives free pages back to the
 * system when enough have gathered. It returns the bytes that are stranded in gaps, less the first
 * 64 MiB, which the bound on the process's memory allows for. */
size_t ms_heap_trim(ms_heap *heap, size_t live_bytes);

#endif
