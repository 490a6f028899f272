/* Scratch memory: a first block on the stack, then blocks from the heap up to a cap. */
#include "api/request/scratch.h"

#include <stdlib.h>

enum {
    BLOCK_SIZE = 64 << 10,
    /* The largest batch parses into about 7 MiB. Unchecked, 2 MiB of "[{},{}," would take 150. */
    CAP = 12 << 20,
};

struct ms_scratch_block {
    struct ms_scratch_block *older;
    alignas(max_align_t) char bytes[];
};

void ms_scratch_init(ms_scratch *scratch) {
    scratch->next = scratch->first_block;
    scratch->left = sizeof scratch->first_block;
    scratch->blocks = NULL;
    scratch->heap_bytes = 0;
    scratch->hit_cap = false;
}

void ms_scratch_clear(ms_scratch *scratch) {
    while (scratch->blocks) {
        struct ms_scratch_block *block = scratch->blocks;
        scratch->blocks = block->older;
        free(block);
    }
    ms_scratch_init(scratch);
}

static bool add_block(ms_scratch *scratch, size_t size) {
    if (size > CAP - scratch->heap_bytes) {
        scratch->hit_cap = true;
        return false;
    }
    struct ms_scratch_block *block = malloc(sizeof *block + size);
    if (!block)
        return false;
    block->older = scratch->blocks;
    scratch->blocks = block;
    scratch->heap_bytes += size;
    scratch->next = block->bytes;
    scratch->left = size;
    return true;
}

void *ms_scratch_take(ms_scratch *scratch, size_t size) {
    size += -size % alignof(max_align_t);
    if (size > scratch->left && !add_block(scratch, size > BLOCK_SIZE ? size : BLOCK_SIZE))
        return NULL;
    void *taken = scratch->next;
    scratch->next += size;
    scratch->left -= size;
    return taken;
}
