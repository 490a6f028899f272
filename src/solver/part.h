/* A part is a piece of the frontier that shares no number with the rest, so that only the total of
 * mines ties it to the other parts. A group is the cells of a part that touch the same numbers:
 * all that matters about a group is how many mines it holds.
 *
 * A walk hands out a part's groups one by one. A number is open from its first group to its last.
 * The order keeps few numbers open at a time, since the cost of a sweep is exponential in that. */
#ifndef SOLVER_PART_H
#define SOLVER_PART_H

#include "field.h"

enum {
    MS_MAX_OPEN = 32,
};

/* Lives in the field's queue, until the next part is found. */
typedef struct {
    const uint32_t *spots; /* Its numbers and its cells, nearest to the start first. */
    uint32_t spot_count;
    uint32_t cell_count;
} ms_part;

/* The part that `start` belongs to. Its spots stay marked, and the caller clears the marks. */
ms_part ms_part_find(const ms_field *field, uint32_t start);

/* A number, as one of its groups sees it. */
typedef struct {
    uint8_t slot;  /* Below MS_MAX_OPEN. No other number has it while this one is open. */
    uint8_t opens; /* Its need if this is its first group, or else 0. */
    uint8_t room;  /* Its cells in later groups. */
} ms_touch;

typedef struct {
    uint32_t anchor;    /* One of its numbers. */
    uint8_t directions; /* From there to its cells. */
    uint8_t size;
    uint8_t touch_count;
    ms_touch touches[MS_MAX_NEIGHBOURS];
} ms_group;

typedef struct {
    const ms_field *field;
    uint32_t open; /* A bit a slot. */
    uint32_t opened_so_far;
    struct {
        uint32_t spot;
        uint32_t serial;
        uint8_t waiting; /* Directions to its cells in later groups. */
    } slots[MS_MAX_OPEN];
} ms_walk;

/* A part can be walked once after it is found. */
void ms_walk_start(ms_walk *walk, const ms_field *field, const ms_part *part);

static inline bool ms_walk_ended(const ms_walk *walk) {
    return walk->open == 0;
}

/* False where more than MS_MAX_OPEN numbers would be open. */
bool ms_walk_next(ms_walk *walk, ms_group *group);

#endif
