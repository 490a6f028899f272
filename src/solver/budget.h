/* The steps and the heap that one analysis may use.
 *
 * An allocation gives NULL both past the limit and where malloc fails, so the code that counts has
 * one way to give up. Only the outermost call tells the two apart, by `out_of_memory`. */
#ifndef SOLVER_BUDGET_H
#define SOLVER_BUDGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t steps_left; /* A step is about as much work as one multiplication and addition. */
    size_t bytes_left;
    bool out_of_memory;
    uint64_t steps_spent; /* In all, however often `steps_left` was set afresh. */
} ms_budget;

/* Takes `steps` from the budget. Returns false if it had fewer than that left. */
static inline bool ms_budget_spend(ms_budget *budget, uint64_t steps) {
    budget->steps_left -= (int64_t)steps;
    budget->steps_spent += steps;
    return budget->steps_left >= 0;
}

/* Scratch space that is used over and over. All zeros is an empty slab. */
typedef struct {
    void *data;
    size_t size;
} ms_slab;

/* Returns room for `size` bytes, or NULL where there is none. What the slab held is lost. */
void *ms_slab_reserve(ms_slab *slab, ms_budget *budget, size_t size);
void ms_slab_close(ms_slab *slab, ms_budget *budget);

/* Allocations that are freed together, newest first. To free all that came after some moment, keep
 * a copy of the arena from that moment and rewind to it. */
typedef struct {
    ms_budget *budget;
    struct ms_block *block;
    size_t used; /* Of the newest block. */
    size_t held; /* In all blocks. */
} ms_arena;

/* Uninitialised room for `count` items, aligned for a double or a pointer, or NULL. */
void *ms_arena_take(ms_arena *arena, size_t count, size_t item_size);
void ms_arena_rewind(ms_arena *arena, ms_arena earlier);
void ms_arena_close(ms_arena *arena);

#endif
