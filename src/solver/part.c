#include "part.h"

/* The marks on a part's spots. */
enum {
    FOUND = 1,
    FIRST_SLOT = 2, /* An opened number has this plus its slot. */
};

ms_part ms_part_find(const ms_field *field, uint32_t start) {
    uint32_t *spots = field->queue;
    uint8_t *marks = field->marks;
    uint32_t count = 0;
    uint32_t cells = 0;

    spots[count++] = start;
    marks[start] = FOUND;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = spots[i];
        cells += field->kinds[spot] == MS_SPOT_UNKNOWN;
        for (unsigned rest = field->links[spot]; rest; rest &= rest - 1) {
            const uint32_t next = ms_field_toward(field, spot, rest);
            spots[count] = next;
            count += !marks[next];
            marks[next] = FOUND;
        }
    }
    return (ms_part){spots, count, cells};
}

static void open_number(ms_walk *walk, uint32_t number) {
    const unsigned slot = (unsigned)__builtin_ctz(~walk->open);
    walk->open |= 1U << slot;
    walk->slots[slot].spot = number;
    walk->slots[slot].serial = walk->opened_so_far++;
    walk->slots[slot].waiting = walk->field->links[number];
    walk->field->marks[number] = (uint8_t)(FIRST_SLOT + slot);
}

void ms_walk_start(ms_walk *walk, const ms_field *field, const ms_part *part) {
    walk->field = field;
    walk->open = 0;
    walk->opened_so_far = 0;

    /* The number that was found last lies at one end of the part. */
    uint32_t last = part->spot_count - 1;
    while (field->kinds[part->spots[last]] != MS_SPOT_NUMBER)
        last--;
    open_number(walk, part->spots[last]);
}

/* The open number that is nearest to closing, and the oldest of those. */
static unsigned slot_to_close(const ms_walk *walk) {
    unsigned best = 0;
    uint64_t best_rank = UINT64_MAX;
    for (uint32_t rest = walk->open; rest; rest &= rest - 1) {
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

/* Where the lowest of some directions lies in their picture. */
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
    const unsigned slot = slot_to_close(walk);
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

    /* Now the anchor is at (3, 3), so that each of the numbers has its whole 3x3 in the picture. */
    const uint64_t cells = ms_directions_picture(members) << (2 * 8 + 2);
    uint32_t closed = 0;
    for (uint64_t rest = numbers; rest; rest &= rest - 1) {
        const uint32_t corner = (uint32_t)__builtin_ctzll(rest);
        const uint32_t number = anchor + (corner / 8 - 2) * field->stride + corner % 8 - 2;
        if (field->marks[number] == FOUND) {
            if (walk->open == UINT32_MAX)
                return false;
            open_number(walk, number);
        }
        const unsigned touched = field->marks[number] - (unsigned)FIRST_SLOT;
        const unsigned before = walk->slots[touched].waiting;
        const unsigned after = before & ~ms_picture_directions(cells >> corner);
        walk->slots[touched].waiting = (uint8_t)after;
        closed |= (uint32_t)(after == 0) << touched;
        group->touches[group->touch_count++] = (ms_touch){
            .slot = (uint8_t)touched,
            .opens = (uint8_t)(before == field->links[number] ? field->needs[number] : 0),
            .room = (uint8_t)ms_directions_count(after),
        };
    }
    walk->open &= ~closed;
    return true;
}
