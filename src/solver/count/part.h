/* A part is a piece of the frontier that shares no number with the rest, so that only the total of
 * mines ties it to the other parts. A group is the cells of a part that touch the same numbers:
 * all that matters about a group is how many mines it holds.
 *
 * A walk hands out a part's groups one by one. A number is active from its first group to its last.
 * The order keeps few numbers active at a time, since a sweep's cost is exponential in that. */
#ifndef SOLVER_COUNT_PART_H
#define SOLVER_COUNT_PART_H

#include "solver/deduce/field.h"

enum {
    MS_MAX_ACTIVE = 32,
};

/* A part's spots are kept in the field's queue, so finding the next part overwrites them. */
typedef struct {
    const uint32_t *spots; /* Its numbers and its cells, nearest to the start first. */
    uint32_t spot_count;
    uint32_t cell_count;
} ms_part;

/* The part that `start` belongs to. Its spots stay tagged until the caller clears the tags. */
ms_part ms_part_find(const ms_field *field, uint32_t start);

/* One of the numbers that a group touches. */
typedef struct {
    uint8_t slot;        /* Below MS_MAX_ACTIVE. No other number has it while this one is active. */
    uint8_t first_need;  /* The mines that it needs if this is its first group, or else 0. */
    uint8_t later_cells; /* How many of its cells are in later groups. */
} ms_touch;

typedef struct {
    uint32_t anchor;    /* One of its numbers. */
    uint8_t directions; /* From the anchor to the group's cells. */
    uint8_t size;
    uint8_t touch_count;
    ms_touch touches[MS_MAX_NEIGHBOURS];
} ms_group;

typedef struct {
    const ms_field *field;
    uint32_t active; /* One bit for each slot that is in use. */
    uint32_t activated;
    struct {
        uint32_t spot;
        uint32_t serial;
        uint8_t waiting; /* Directions to its cells in later groups. */
    } slots[MS_MAX_ACTIVE];
} ms_walk;

/* A part can be walked once after it is found. */
void ms_walk_start(ms_walk *walk, const ms_field *field, const ms_part *part);

static inline bool ms_walk_ended(const ms_walk *walk) {
    return walk->active == 0;
}

/* Writes the next group. False where more than MS_MAX_ACTIVE numbers would be active. */
bool ms_walk_next(ms_walk *walk, ms_group *group);

#endif
