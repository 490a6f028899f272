/* Finds the parts of the frontier, and walks through each part's groups. */
#include "solver/count/part.h"

/* The tags on a part's spots. */
enum {
    FOUND = 1,
    FIRST_SLOT = 2, /* A number that has become active has this plus its slot. */
};

ms_part ms_part_find(const ms_field *field, uint32_t start) {
    uint32_t *spots = field->queue;
    uint8_t *tags = field->tags;
    uint32_t count = 0;
    uint32_t cells = 0;

    spots[count++] = start;
    tags[start] = FOUND;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = spots[i];
        cells += field->kinds[spot] == MS_SPOT_UNKNOWN;
        for (unsigned rest = field->links[spot]; rest; rest &= rest - 1) {
            const uint32_t next = ms_field_toward(field, spot, rest);
            spots[count] = next;
            count += !tags[next];
            tags[next] = FOUND;
        }
    }
    return (ms_part){spots, count, cells};
}

static void activate(ms_walk *walk, uint32_t number) {
    const unsigned slot = (unsigned)__builtin_ctz(~walk->active);
    walk->active |= 1U << slot;
    walk->slots[slot].spot = number;
    walk->slots[slot].serial = walk->activated++;
    walk->slots[slot].waiting = walk->field->links[number];
    walk->field->tags[number] = (uint8_t)(FIRST_SLOT + slot);
}

void ms_walk_start(ms_walk *walk, const ms_field *field, const ms_part *part) {
    walk->field = field;
    walk->active = 0;
    walk->activated = 0;

    /* The number that was found last lies at one end of the part. */
    uint32_t last = part->spot_count - 1;
    while (field->kinds[part->spots[last]] != MS_SPOT_NUMBER)
        last--;
    activate(walk, part->spots[last]);
}

/* Returns the slot of the active number with the fewest cells still waiting. Of equals, it takes
 * the one that became active first. */
static unsigned slot_to_finish(const ms_walk *walk) {
    unsigned best = 0;
    uint64_t best_rank = UINT64_MAX;
    for (uint32_t rest = walk->active; rest; rest &= rest - 1) {
        const unsigned slot = (unsigned)__builtin_ctz(rest);
        const uint64_t rank = (uint64_t)ms_directions_count(walk->slots[slot].waiting) << 32 |
                              walk->slots[slot].serial;
        if (rank < best_rank) {
            best_rank = rank;
            best = slot;
        }
    }
    return best;
}

/* Returns the bit of a picture that stands for the lowest bit of `directions`. */
static int pixel_of(unsigned directions) {
    static const uint8_t pixels[MS_MAX_NEIGHBOURS] = {0, 1, 2, 8, 10, 16, 17, 18};
    return pixels[__builtin_ctz(directions)];
}

/* The numbers of one of the anchor's cells, as a picture that has the anchor at (2, 2). */
static uint64_t numbers_of(const ms_field *field, uint32_t anchor, unsigned directions) {
    return ms_directions_picture(field->links[ms_field_toward(field, anchor, directions)])
           << pixel_of(directions);
}

bool ms_walk_next(ms_walk *walk, ms_group *group) {
    const ms_field *field = walk->field;
    const unsigned slot = slot_to_finish(walk);
    const uint32_t anchor = walk->slots[slot].spot;
    const unsigned waiting = walk->slots[slot].waiting;

    const uint64_t numbers = numbers_of(field, anchor, waiting);
    unsigned members = waiting & -waiting;
    for (unsigned rest = waiting & (waiting - 1); rest; rest &= rest - 1)
        if (numbers_of(field, anchor, rest) == numbers)
            members |= rest & -rest;
    group->anchor = anchor;
    group->directions = (uint8_t)members;
    group->size = (uint8_t)ms_directions_count(members);
    group->touch_count = 0;

    /* This picture has the anchor at (3, 3), so that it holds the whole 3x3 of each number. */
    const uint64_t cells = ms_directions_picture(members) << (2 * 8 + 2);
    uint32_t finished = 0;
    for (uint64_t rest = numbers; rest; rest &= rest - 1) {
        const uint32_t corner = (uint32_t)__builtin_ctzll(rest);
        const uint32_t number = anchor + (corner / 8 - 2) * field->stride + corner % 8 - 2;
        if (field->tags[number] == FOUND) {
            if (walk->active == UINT32_MAX)
                return false;
            activate(walk, number);
        }
        const unsigned touched = field->tags[number] - (unsigned)FIRST_SLOT;
        const unsigned before = walk->slots[touched].waiting;
        const unsigned after = before & ~ms_picture_directions(cells >> corner);
        walk->slots[touched].waiting = (uint8_t)after;
        finished |= (uint32_t)(after == 0) << touched;
        group->touches[group->touch_count++] = (ms_touch){
            .slot = (uint8_t)touched,
            .first_need = (uint8_t)(before == field->links[number] ? field->needs[number] : 0),
            .later_cells = (uint8_t)ms_directions_count(after),
        };
    }
    walk->active &= ~finished;
    return true;
}
