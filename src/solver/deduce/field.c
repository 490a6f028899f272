/* Builds a field from a position, and settles the cells that follow from one number or from two. */
#include "solver/deduce/field.h"

#include <string.h>

enum {
    PLANES = 3, /* The arrays `kinds`, `links` and `needs` share one block. */
};

static bool take_planes(ms_field *field, ms_arena *arena) {
    field->kinds = ms_arena_take(arena, field->spots, PLANES);
    if (!field->kinds)
        return false;
    field->links = field->kinds + field->spots;
    field->needs = (int8_t *)field->links + field->spots;
    return true;
}

/* Returns how many of the cells are unknown. */
static int32_t read_row(const char *restrict symbols, size_t width, uint8_t *restrict kinds,
                        int8_t *restrict needs) {
    int32_t unknown = 0;
    for (size_t x = 0; x < width; x++) {
        const uint8_t digit = (uint8_t)(symbols[x] - '0');
        const bool hidden = digit > MS_MAX_NEIGHBOURS;
        const bool unseen = symbols[x] == MS_SYMBOL_UNSEEN;
        kinds[x] = unseen ? MS_SPOT_UNSEEN : hidden ? MS_SPOT_UNKNOWN : MS_SPOT_NUMBER;
        needs[x] = (int8_t)(hidden ? 0 : digit);
        unknown += hidden & !unseen;
    }
    return unknown;
}

/* Links each number to an unknown neighbour in one direction, and each unknown cell to a number
 * there. The loop has no branch, so that the compiler can do many spots at once. */
static void link_direction(const uint8_t *restrict kinds, const uint8_t *restrict neighbours,
                           size_t count, uint8_t bit, uint8_t *restrict links) {
    for (size_t i = 0; i < count; i++)
        links[i] |=
            (uint8_t)(kinds[i] + neighbours[i]) == MS_SPOT_NUMBER + MS_SPOT_UNKNOWN ? bit : 0;
}

bool ms_field_init(ms_field *field, const ms_position *position, ms_arena *arena) {
    const ms_grid grid = position->grid;
    const int32_t down = (int32_t)grid.width + 2;
    *field = (ms_field){
        .grid = grid,
        .stride = grid.width + 2,
        .spots = (grid.width + 2) * (grid.height + 2),
        .offsets = {-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1},
        .mines_left = (int32_t)position->mines,
    };
    field->queue = ms_arena_take(arena, field->spots, sizeof *field->queue);
    field->tags = ms_arena_take(arena, field->spots, sizeof *field->tags);
    if (!field->queue || !field->tags || !take_planes(field, arena))
        return false;
    memset(field->tags, 0, field->spots);
    memset(field->kinds, 0, (size_t)field->spots * PLANES);

    for (uint32_t y = 0; y < grid.height; y++) {
        const uint32_t row = ms_field_spot(field, (ms_point){0, y});
        field->unknown += read_row(&position->symbols[(size_t)y * grid.width], grid.width,
                                   &field->kinds[row], &field->needs[row]);
    }
    const uint32_t first = field->stride + 1;
    for (unsigned direction = 0; direction < MS_MAX_NEIGHBOURS; direction++)
        link_direction(&field->kinds[first], &field->kinds[first] + field->offsets[direction],
                       field->spots - 2 * first, (uint8_t)(1U << direction), &field->links[first]);
    return true;
}

bool ms_field_init_copy(ms_field *copy, const ms_field *field, ms_arena *arena) {
    *copy = *field;
    if (!take_planes(copy, arena))
        return false;
    ms_field_restore(copy, field);
    return true;
}

void ms_field_restore(ms_field *copy, const ms_field *field) {
    memcpy(copy->kinds, field->kinds, (size_t)field->spots * PLANES);
    copy->unknown = field->unknown;
    copy->mines_left = field->mines_left;
}

unsigned ms_field_around(const ms_field *field, uint32_t spot, ms_spot_kind kind) {
    const uint8_t *centre = &field->kinds[spot];
    unsigned directions = 0;
    for (unsigned direction = 0; direction < MS_MAX_NEIGHBOURS; direction++)
        directions |= (unsigned)(centre[field->offsets[direction]] == kind) << direction;
    return directions;
}

/* The numbers that must be looked at again. They form a stack in the field's `queue`, and each is
 * tagged while it is there, so that none is added twice. */
typedef struct {
    ms_field *field;
    uint32_t count;
    bool contradiction;
} agenda;

static void add_to_agenda(agenda *due, uint32_t number) {
    due->field->queue[due->count] = number;
    due->count += !due->field->tags[number];
    due->field->tags[number] = 1;
}

static uint8_t way_back(unsigned directions) {
    return (uint8_t)(0x80U >> __builtin_ctz(directions));
}

static void settle(agenda *due, uint32_t spot, ms_spot_kind kind) {
    ms_field *field = due->field;
    const bool mine = kind == MS_SPOT_MINE;
    for (unsigned rest = field->links[spot]; rest; rest &= rest - 1) {
        const uint32_t number = ms_field_toward(field, spot, rest);
        field->links[number] ^= way_back(rest);
        field->needs[number] = (int8_t)(field->needs[number] - mine);
        add_to_agenda(due, number);
    }
    field->kinds[spot] = (uint8_t)kind;
    field->links[spot] = 0;
    field->unknown--;
    field->mines_left -= mine;
}

static void settle_around(agenda *due, uint32_t number, unsigned directions, ms_spot_kind kind) {
    for (unsigned rest = directions; rest; rest &= rest - 1)
        settle(due, ms_field_toward(due->field, number, rest), kind);
}

/* One of two numbers, and the directions to the cells that the other does not touch. */
typedef struct {
    uint32_t spot;
    unsigned own;
} pair_side;

/* The cells that two numbers share hold at most the mines that `low` needs, so the rest of what
 * `high` needs lies in its own cells. If that fills them, they are all mines, and the own cells of
 * `low` are all safe. Returns whether that settled anything. */
static bool settle_pair(agenda *due, pair_side high, pair_side low) {
    const int surplus = due->field->needs[high.spot] - due->field->needs[low.spot];
    due->contradiction |= surplus > ms_directions_count(high.own);
    if (surplus != ms_directions_count(high.own) || (!high.own && !low.own))
        return false;
    settle_around(due, high.spot, high.own, MS_SPOT_MINE);
    settle_around(due, low.spot, low.own, MS_SPOT_SAFE);
    add_to_agenda(due, high.spot);
    add_to_agenda(due, low.spot);
    return true;
}

/* Compares `number` with each one that shares a cell with it, until that settles something. */
static void try_pairs(agenda *due, uint32_t number) {
    const ms_field *field = due->field;

    /* The pictures here (see ms_directions_picture) have `number` at (3, 3). */
    const uint64_t cells = ms_directions_picture(field->links[number]) << (2 * 8 + 2);
    for (uint64_t others = ms_field_numbers_near(field, number, field->links[number]); others;
         others &= others - 1) {
        const uint32_t pixel = (uint32_t)__builtin_ctzll(others);
        const uint32_t other = ms_field_spot_in_picture(field, number, pixel);
        const uint32_t corner = pixel - (8 + 1);
        const uint64_t other_cells = ms_directions_picture(field->links[other]) << corner;
        const pair_side a = {number, ms_picture_directions((cells & ~other_cells) >> (2 * 8 + 2))};
        const pair_side b = {other, ms_picture_directions((other_cells & ~cells) >> corner)};
        if (settle_pair(due, a, b) || settle_pair(due, b, a))
            return;
    }
}

/* Settles what follows from each number on the agenda, and returns false on a contradiction. It
 * empties the agenda even then, so that every tag is 0 afterwards. */
static bool work_through(agenda *due, bool with_pairs) {
    ms_field *field = due->field;
    while (due->count > 0) {
        const uint32_t number = field->queue[--due->count];
        const unsigned cells = field->links[number];
        const int need = (int)field->needs[number];
        const int hidden = ms_directions_count(cells);
        if (need < 0 || need > hidden)
            due->contradiction = true;
        else if (need == 0 || need == hidden)
            settle_around(due, number, cells, need ? MS_SPOT_MINE : MS_SPOT_SAFE);
        field->tags[number] = 0;
        if (with_pairs && !due->contradiction && field->links[number])
            try_pairs(due, number);
    }
    return !due->contradiction && field->mines_left >= 0 && field->mines_left <= field->unknown;
}

static bool review_all(ms_field *field, bool with_pairs) {
    const uint8_t *kinds = field->kinds;
    const uint8_t *links = field->links;
    const int8_t *needs = field->needs;
    uint32_t *queue = field->queue;
    const uint32_t spots = field->spots;
    uint32_t count = 0;
    for (uint32_t spot = 0; spot < spots; spot++) {
        queue[count] = spot;
        count += (kinds[spot] == MS_SPOT_NUMBER) & ((links[spot] | needs[spot]) != 0);
    }
    for (uint32_t i = 0; i < count; i++)
        field->tags[queue[i]] = 1;
    return work_through(&(agenda){.field = field, .count = count}, with_pairs);
}

bool ms_field_deduce(ms_field *field) {
    /* Single numbers settle most cells, and cost far less than pairs. */
    return review_all(field, false) && review_all(field, true);
}

void ms_field_link_number(ms_field *field, uint32_t spot, int need) {
    field->needs[spot] = (int8_t)need;
    field->links[spot] = (uint8_t)ms_field_around(field, spot, MS_SPOT_UNKNOWN);
    for (unsigned rest = field->links[spot]; rest; rest &= rest - 1)
        field->links[ms_field_toward(field, spot, rest)] |= way_back(rest);
}

bool ms_field_suppose_number(ms_field *field, uint32_t spot, int need) {
    agenda due = {.field = field};
    if (field->kinds[spot] == MS_SPOT_UNKNOWN)
        settle(&due, spot, MS_SPOT_SAFE);
    field->kinds[spot] = MS_SPOT_NUMBER;
    ms_field_link_number(field, spot, need);
    add_to_agenda(&due, spot);
    return work_through(&due, false);
}

bool ms_field_suppose(ms_field *field, uint32_t spot, ms_spot_kind kind) {
    if (field->kinds[spot] != MS_SPOT_UNKNOWN)
        return field->kinds[spot] == kind;
    agenda due = {.field = field};
    settle(&due, spot, kind);
    return work_through(&due, false);
}
