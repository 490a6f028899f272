/* A position as the solver works on it, and the cheap deductions.
 *
 * The board gets a border one cell wide, so that a neighbour is always at a fixed offset. An index
 * into that larger grid is called a spot. Each number is linked to the unknown cells around it and
 * each unknown cell to the numbers around it, with one bit for each direction:
 *
 *     0 1 2
 *     3 . 4      The way back from direction d is 7 - d.
 *     5 6 7
 *
 * Unknown cells with a link are the frontier. Those without are the interior. */
#ifndef SOLVER_DEDUCE_FIELD_H
#define SOLVER_DEDUCE_FIELD_H

#include <string.h>

#include "minesweeper/solver.h"
#include "solver/budget.h"

typedef enum {
    MS_SPOT_BORDER,
    MS_SPOT_NUMBER,
    MS_SPOT_UNKNOWN,
    MS_SPOT_SAFE, /* Hidden, and deduced to be safe. */
    MS_SPOT_MINE,
    MS_SPOT_UNSEEN, /* As MS_SYMBOL_UNSEEN. */
} ms_spot_kind;

enum {
    MS_NO_SPOT = 0, /* Spot 0 lies on the border, so it is never a cell. */
};

typedef struct {
    ms_grid grid;
    uint32_t stride; /* Spots in a row. */
    uint32_t spots;
    int32_t offsets[MS_MAX_NEIGHBOURS];

    uint8_t *kinds; /* An ms_spot_kind a spot. */
    uint8_t *links;
    int8_t *needs; /* For a number: the mines among the cells that it is linked to. */

    int32_t unknown;    /* How many cells are unknown. */
    int32_t mines_left; /* How many of those are mines. */

    /* Scratch space with one item for each spot, shared by a field and its copies. Code that visits
     * spots tags them, and sets every tag back to 0 when it is done. */
    uint32_t *queue;
    uint8_t *tags;
} ms_field;

/* The field lives in `arena`. Both return false where that has no room. */
bool ms_field_init(ms_field *field, const ms_position *position, ms_arena *arena);
bool ms_field_init_copy(ms_field *copy, const ms_field *field, ms_arena *arena);

/* Makes a copy equal to its original again. */
void ms_field_restore(ms_field *copy, const ms_field *field);

/* Settles every cell that follows from one number or from two. False on a contradiction. */
bool ms_field_deduce(ms_field *field);

/* Links the number at `spot` with its unknown neighbours, among which it has `need` mines. */
void ms_field_link_number(ms_field *field, uint32_t spot, int need);

/* Supposes that the unknown or safe cell `spot` is revealed and has `need` mines among its unknown
 * neighbours, and settles what follows from single numbers. False on a contradiction. */
bool ms_field_suppose_number(ms_field *field, uint32_t spot, int need);

/* Supposes that the hidden cell `spot` is MS_SPOT_MINE or MS_SPOT_SAFE, and settles what follows
 * from single numbers. False on a contradiction, as when the cell is already settled the other
 * way. */
bool ms_field_suppose(ms_field *field, uint32_t spot, ms_spot_kind kind);

/* The directions from `spot` in which a cell of this kind lies. */
unsigned ms_field_around(const ms_field *field, uint32_t spot, ms_spot_kind kind);

/* The first spot from `spot` on that has a link, or `field->spots`. */
static inline uint32_t ms_field_next_linked(const ms_field *field, uint32_t spot) {
    static const uint8_t no_links[8];
    while (spot + sizeof no_links <= field->spots &&
           memcmp(&field->links[spot], no_links, sizeof no_links) == 0)
        spot += sizeof no_links;
    while (spot < field->spots && !field->links[spot])
        spot++;
    return spot;
}

static inline uint32_t ms_field_spot(const ms_field *field, ms_point at) {
    return (at.y + 1) * field->stride + at.x + 1;
}

static inline uint32_t ms_field_spot_of_cell(const ms_field *field, uint32_t cell) {
    return ms_field_spot(field, ms_grid_point(field->grid, cell));
}

static inline uint32_t ms_field_cell(const ms_field *field, uint32_t spot) {
    return (spot / field->stride - 1) * field->grid.width + spot % field->stride - 1;
}

/* Returns the neighbour that the lowest bit of `directions` points to. To visit them all:
 *
 *     for (unsigned rest = directions; rest; rest &= rest - 1)
 *         visit(ms_field_toward(field, spot, rest));
 */
static inline uint32_t ms_field_toward(const ms_field *field, uint32_t spot, unsigned directions) {
    return spot + (uint32_t)field->offsets[__builtin_ctz(directions)];
}

static inline int ms_directions_count(unsigned directions) {
    const uint64_t bits_in_nibble = 0x4332322132212110;
    return (int)((bits_in_nibble >> (directions & 15) * 4 & 15) +
                 (bits_in_nibble >> (directions >> 4) * 4 & 15));
}

/* A picture is a patch of 8x8 spots in 64 bits, with a byte for each row. This draws `directions`
 * in the 3x3 at its top left. Shifting a picture moves what it shows, so the neighbours of two
 * nearby spots can be lined up and compared with bitwise operators. */
static inline uint64_t ms_directions_picture(unsigned directions) {
    return (directions & 7) | (directions & 8) << 5 | (directions & 16) << 6 |
           (directions >> 5) << 16;
}

/* The reverse: reads the 3x3 at the top left of a picture as directions. */
static inline unsigned ms_picture_directions(uint64_t picture) {
    const unsigned rows = (unsigned)picture;
    return (rows & 7) | (rows >> 5 & 8) | (rows >> 6 & 16) | (rows >> 16 & 7) << 5;
}

/* The numbers that are linked to the cells in `directions`, as a picture with `spot` at (3, 3). */
static inline uint64_t ms_field_numbers_near(const ms_field *field, uint32_t spot,
                                             unsigned directions) {
    uint64_t numbers = 0;
    uint64_t pixels = ms_directions_picture(directions) << (8 + 1);
    for (unsigned rest = directions; rest; rest &= rest - 1, pixels &= pixels - 1)
        numbers |= ms_directions_picture(field->links[ms_field_toward(field, spot, rest)])
                   << __builtin_ctzll(pixels);
    return numbers;
}

/* The spot that `pixel` stands for, in a picture with `centre` at (3, 3). */
static inline uint32_t ms_field_spot_in_picture(const ms_field *field, uint32_t centre,
                                                uint32_t pixel) {
    return centre + (pixel / 8 - 3) * field->stride + pixel % 8 - 3;
}

#endif
