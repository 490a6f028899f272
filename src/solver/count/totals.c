/* Works out which numbers of mines each part can hold, by adding and subtracting sets of totals. */
#include "solver/count/totals.h"

#include <string.h>

enum {
    MAX_RANGES = 128,
};

/* A set of totals, as ranges in rising order. Nearly always there is just one. */
typedef struct {
    uint32_t count;
    bool widened; /* It had too many ranges, so it holds more than it should. */
    ms_range ranges[MAX_RANGES];
} total_set;

typedef struct {
    const ms_range *ranges;
    uint32_t count;
} set_view;

static set_view view(const total_set *set) {
    return (set_view){set->ranges, set->count};
}

static ms_range hull(ms_range a, ms_range b) {
    return (ms_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* Adds a range, and fills in any gap of up to `bridge` totals next to it. */
static void include(total_set *set, ms_range range, int32_t bridge) {
    uint32_t end = set->count;
    while (end > 0 && set->ranges[end - 1].low > range.high + 1 + bridge)
        end--;
    uint32_t first = end;
    while (first > 0 && set->ranges[first - 1].high + 1 + bridge >= range.low)
        range = hull(range, set->ranges[--first]);

    if (first == end && set->count == MAX_RANGES) {
        set->ranges[0] = hull(range, hull(set->ranges[0], set->ranges[MAX_RANGES - 1]));
        set->count = 1;
        set->widened = true;
        return;
    }
    if (end < set->count)
        memmove(&set->ranges[first + 1], &set->ranges[end], (set->count - end) * sizeof range);
    set->ranges[first] = range;
    set->count = set->count + 1 - (end - first);
}

static void add(set_view a, set_view b, total_set *sum) {
    sum->count = 0;
    for (const ms_range *x = a.ranges; x < a.ranges + a.count; x++)
        for (const ms_range *y = b.ranges; y < b.ranges + b.count; y++)
            include(sum, (ms_range){x->low + y->low, x->high + y->high}, 0);
}

static void subtract(set_view a, set_view b, int32_t bridge, total_set *difference) {
    difference->count = 0;
    for (const ms_range *x = a.ranges; x < a.ranges + a.count; x++)
        for (const ms_range *y = b.ranges; y < b.ranges + b.count; y++)
            include(difference, (ms_range){x->low - y->high, x->high - y->low}, bridge);
}

static bool meets(const total_set *set, int32_t low, int32_t high) {
    for (uint32_t i = 0; i < set->count && low <= high; i++)
        if (set->ranges[i].low <= high && set->ranges[i].high >= low)
            return true;
    return false;
}

static void read_tally(const ms_tally *tally, total_set *set) {
    set->count = 0;
    for (uint32_t i = 0; i < tally->length; i++) {
        const int32_t total = (int32_t)(tally->fewest + i);
        if (tally->values[i] > 0)
            include(set, (ms_range){total, total}, 0);
    }
}

/* Returns whether any count is left. */
static bool keep_only(ms_tally *tally, const total_set *allowed) {
    bool any = false;
    for (uint32_t i = 0; i < tally->length; i++) {
        const int32_t total = (int32_t)(tally->fewest + i);
        if (!meets(allowed, total, total))
            tally->values[i] = 0;
        any |= tally->values[i] > 0;
    }
    return any;
}

/* Item i of the result is what the rest and the parts before part i can hold together. */
static set_view *running_sums(ms_tally *const *tallies, uint32_t count, const ms_range *rest,
                              ms_arena *arena, total_set *own, total_set *sum) {
    set_view *sums = ms_arena_take(arena, count + 1, sizeof *sums);
    if (!sums)
        return NULL;
    sums[0] = (set_view){rest, 1};
    for (uint32_t i = 0; i + 1 < count; i++) {
        read_tally(tallies[i], own);
        add(sums[i], view(own), sum);
        ms_range *copy = ms_arena_take(arena, sum->count, sizeof *copy);
        if (!copy)
            return NULL;
        memcpy(copy, sum->ranges, sum->count * sizeof *copy);
        sums[i + 1] = (set_view){copy, sum->count};
    }
    return sums;
}

ms_restriction ms_totals_restrict(ms_tally *const *tallies, uint32_t count, ms_range rest,
                                  int32_t mines, ms_arena *arena) {
    total_set own;
    total_set spare;
    total_set left; /* The mines that can be left once the later parts have taken theirs. */
    own.widened = spare.widened = left.widened = false;
    left.count = 1;
    left.ranges[0] = (ms_range){mines, mines};

    const ms_arena start = *arena;
    const set_view *before = running_sums(tallies, count, &rest, arena, &own, &spare);
    if (!before) {
        ms_arena_rewind(arena, start);
        return (ms_restriction){.possible = true, .above_low = true, .below_high = true};
    }

    /* `left` is only ever asked whether it meets a range as wide as `rest`, or one total narrower.
     * A gap too narrow to hold such a range changes no answer, so it is filled in, which keeps the
     * set small. */
    const int32_t bridge = rest.high > rest.low ? rest.high - rest.low - 1 : 0;
    bool possible = true;
    for (uint32_t i = count; possible && i-- > 0;) {
        read_tally(tallies[i], &own);
        subtract(view(&left), before[i], 0, &spare);
        possible = keep_only(tallies[i], &spare);
        subtract(view(&left), view(&own), bridge, &spare);
        left.count = spare.count;
        memcpy(left.ranges, spare.ranges, spare.count * sizeof *spare.ranges);
    }
    ms_arena_rewind(arena, start);
    return (ms_restriction){
        .possible = possible && meets(&left, rest.low, rest.high),
        .complete = !own.widened && !spare.widened,
        .above_low = meets(&left, rest.low + 1, rest.high),
        .below_high = meets(&left, rest.low, rest.high - 1),
    };
}
