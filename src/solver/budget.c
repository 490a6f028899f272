/* Allocates slabs and arenas, and charges each allocation to a budget. */
#include "solver/budget.h"

#include <stdlib.h>

enum {
    MIN_SLAB = 1024,
    BLOCK_SIZE = 32 * 1024,
};

struct ms_block {
    struct ms_block *previous;
    size_t size;
    double data[];
};

static void *allocate(ms_budget *budget, size_t size) {
    if (budget->out_of_memory || size > budget->bytes_left)
        return NULL;
    void *memory = malloc(size);
    if (memory)
        budget->bytes_left -= size;
    else
        budget->out_of_memory = true;
    return memory;
}

void *ms_slab_reserve(ms_slab *slab, ms_budget *budget, size_t size) {
    if (slab->data && size <= slab->size)
        return slab->data;
    ms_slab_close(slab, budget);
    size += size / 4 + MIN_SLAB;
    slab->data = allocate(budget, size);
    slab->size = slab->data ? size : 0;
    return slab->data;
}

void ms_slab_close(ms_slab *slab, ms_budget *budget) {
    free(slab->data);
    budget->bytes_left += slab->size;
    *slab = (ms_slab){0};
}

void *ms_arena_take(ms_arena *arena, size_t count, size_t item_size) {
    const size_t size = (count * item_size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (!arena->block || size > arena->block->size - arena->used) {
        /* A large item gets a block of just its size, so little of any block goes unused. */
        const size_t block_size = size > BLOCK_SIZE / 4 ? size : BLOCK_SIZE;
        struct ms_block *block = allocate(arena->budget, sizeof *block + block_size);
        if (!block)
            return NULL;
        block->previous = arena->block;
        block->size = block_size;
        arena->block = block;
        arena->used = 0;
        arena->held += block_size;
    }
    void *items = (char *)arena->block->data + arena->used;
    arena->used += size;
    return items;
}

void ms_arena_rewind(ms_arena *arena, ms_arena earlier) {
    while (arena->block != earlier.block) {
        struct ms_block *block = arena->block;
        arena->block = block->previous;
        arena->budget->bytes_left += sizeof *block + block->size;
        free(block);
    }
    *arena = earlier;
}

void ms_arena_close(ms_arena *arena) {
    ms_arena_rewind(arena, (ms_arena){.budget = arena->budget});
}
