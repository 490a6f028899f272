/* Memory that is handed out in order and given back all at once, up to a cap. */
#ifndef API_SCRATCH_H
#define API_SCRATCH_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *next;
    size_t left;
    struct ms_scratch_block *blocks;
    size_t heap_bytes;
    bool hit_cap;
    alignas(max_align_t) char first_block[2048]; /* A click needs no more. */
} ms_scratch;

void ms_scratch_init(ms_scratch *scratch);

/* Frees everything, and leaves the scratch memory ready for use. */
void ms_scratch_clear(ms_scratch *scratch);

/* NULL for lack of memory, or past the cap, which sets `hit_cap`. */
void *ms_scratch_take(ms_scratch *scratch, size_t size);

#endif
