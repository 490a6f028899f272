/* Counts the layouts of a part in one pass over its groups, and finds their risks in a pass back.
 * sweep.h explains states and layers. An edge leads from a state in one layer to a state in the
 * next, and stands for one number of mines in the group between them. */
#include "solver/count/sweep.h"

#include <math.h>
#include <string.h>

#include "solver/count/risk.h"

enum {
    NO_STATE = UINT16_MAX,
    MAX_STATES = NO_STATE,
    MAX_PART_CELLS = UINT16_MAX - 1,
    UNSCALED_CELLS = 800, /* 2^800 is below MS_MAX_COUNT. */
    SLOTS_IN_WORD = 16,
    STEPS_A_GROUP = 60,
    STEPS_AN_EDGE = 10,
};

static const double choose[MS_MAX_NEIGHBOURS + 1][MS_MAX_NEIGHBOURS + 1] = {
    {1},
    {1, 1},
    {1, 2, 1},
    {1, 3, 3, 1},
    {1, 4, 6, 4, 1},
    {1, 5, 10, 10, 5, 1},
    {1, 6, 15, 20, 15, 6, 1},
    {1, 7, 21, 35, 35, 21, 7, 1},
    {1, 8, 28, 56, 70, 56, 28, 8, 1},
};

/* What each active number still needs, in four bits a slot. */
typedef struct {
    uint64_t words[MS_MAX_ACTIVE / SLOTS_IN_WORD];
} needs;

typedef struct {
    needs key;
    uint16_t fewest, most; /* Mines used on the way here. */
} state;

/* Where a state's counts lie in its layer: `length` of them, the first for `fewest` mines. */
typedef struct {
    uint32_t start;
    uint16_t fewest, length;
} span;

typedef struct ms_layer {
    const struct ms_layer *previous;
    uint32_t anchor;
    uint8_t directions, size;
    uint32_t state_count, count_total;
    const uint16_t *edges; /* Where each previous state leads with 0 to `size` mines. */
    const span *spans;
    const double *counts;
    double divisor; /* What the counts were scaled down by, or 0. */
} layer;

static const layer first_layer = {
    .state_count = 1,
    .count_total = 1,
    .spans = &(const span){.length = 1},
    .counts = &(const double){1},
};

void ms_sweeper_close(ms_sweeper *sweeper) {
    ms_slab_close(&sweeper->slabs[0], sweeper->layers.budget);
    ms_slab_close(&sweeper->slabs[1], sweeper->layers.budget);
    ms_slab_close(&sweeper->table, sweeper->layers.budget);
    ms_arena_close(&sweeper->layers);
}

static void add_need(needs *key, unsigned slot, uint64_t need) {
    key->words[slot / SLOTS_IN_WORD] += need << slot % SLOTS_IN_WORD * 4;
}

static int need_of(const needs *key, unsigned slot) {
    return (int)(key->words[slot / SLOTS_IN_WORD] >> slot % SLOTS_IN_WORD * 4 & 15);
}

/* The states of the layer that is being made, with a hash table over them. */
typedef struct {
    state *states;
    uint32_t count;
    uint16_t *table;
    unsigned table_bits;
} state_set;

static bool init_states(state_set *set, ms_sweeper *sweeper, ms_slab *slab, size_t edge_count) {
    ms_budget *budget = sweeper->layers.budget;
    const size_t capacity = edge_count < MAX_STATES ? edge_count : MAX_STATES;
    set->count = 0;
    set->table_bits = 5;
    while ((size_t)1 << set->table_bits < 2 * capacity)
        set->table_bits++;
    const size_t table_size = sizeof *set->table << set->table_bits;
    set->states = ms_slab_reserve(slab, budget, capacity * sizeof *set->states);
    set->table = ms_slab_reserve(&sweeper->table, budget, table_size);
    if (!set->states || !set->table)
        return false;
    memset(set->table, 0xff, table_size);
    return true;
}

/* Adds a state or merges it with its equal. Returns its index, or NO_STATE if the set is full. */
static uint16_t merge_state(state_set *set, state next) {
    const uint64_t mix = 0x9e3779b97f4a7c15;
    const uint64_t folded = next.key.words[0] + next.key.words[1] * mix;
    const size_t mask = ((size_t)1 << set->table_bits) - 1;
    size_t place = (size_t)((folded ^ folded >> 29) * mix >> (64 - set->table_bits));
    for (; set->table[place] != NO_STATE; place = (place + 1) & mask) {
        state *known = &set->states[set->table[place]];
        if (memcmp(&known->key, &next.key, sizeof next.key) == 0) {
            known->fewest = next.fewest < known->fewest ? next.fewest : known->fewest;
            known->most = next.most > known->most ? next.most : known->most;
            return set->table[place];
        }
    }
    if (set->count == MAX_STATES)
        return NO_STATE;
    set->states[set->count] = next;
    set->table[place] = (uint16_t)set->count++;
    return set->table[place];
}

/* Tries each number of mines in `group` from each state. False where that makes too many states. */
static bool find_edges(const ms_group *group, const state_set *from, state_set *to,
                       uint16_t *edges) {
    needs first_needs = {{0}};
    needs one_mine = {{0}};
    for (unsigned i = 0; i < group->touch_count; i++) {
        add_need(&first_needs, group->touches[i].slot, group->touches[i].first_need);
        add_need(&one_mine, group->touches[i].slot, 1);
    }

    for (uint32_t index = 0; index < from->count; index++, edges += group->size + 1) {
        const state *here = &from->states[index];
        const needs key = {
            {here->key.words[0] + first_needs.words[0], here->key.words[1] + first_needs.words[1]}};

        /* No number may get more than it needs, or be left needing more than it has room for. */
        int fewest = 0;
        int most = group->size;
        for (unsigned i = 0; i < group->touch_count; i++) {
            const int need = need_of(&key, group->touches[i].slot);
            const int short_by = need - group->touches[i].later_cells;
            most = need < most ? need : most;
            fewest = short_by > fewest ? short_by : fewest;
        }
        for (int mines = fewest; mines <= most; mines++) {
            const state next = {
                .key = {{key.words[0] - (uint64_t)mines * one_mine.words[0],
                         key.words[1] - (uint64_t)mines * one_mine.words[1]}},
                .fewest = (uint16_t)(here->fewest + mines),
                .most = (uint16_t)(here->most + mines),
            };
            edges[mines] = merge_state(to, next);
            if (edges[mines] == NO_STATE)
                return false;
        }
    }
    return true;
}

/* Where the counts of state `from` land in the next layer, along an edge that adds `mines`. */
static size_t landing(span from, unsigned mines, span to) {
    return (size_t)to.start + from.fewest + mines - to.fewest;
}

static void carry_counts(const layer *made, double *counts) {
    const layer *previous = made->previous;
    const uint16_t *edge = made->edges;
    memset(counts, 0, made->count_total * sizeof *counts);
    for (uint32_t index = 0; index < previous->state_count; index++) {
        const span from = previous->spans[index];
        const double *source = &previous->counts[from.start];
        for (unsigned mines = 0; mines <= made->size; mines++, edge++) {
            if (*edge == NO_STATE)
                continue;
            const double ways = choose[made->size][mines];
            double *target = &counts[landing(from, mines, made->spans[*edge])];
            for (unsigned i = 0; i < from.length; i++)
                target[i] += ways * source[i];
        }
    }
}

/* Divides the counts by the smallest. False where they lie too far apart for a double. */
static bool scale_down(layer *made, double *counts) {
    double smallest = INFINITY;
    for (uint32_t i = 0; i < made->count_total; i++)
        if (counts[i] > 0 && counts[i] < smallest)
            smallest = counts[i];
    made->divisor = smallest;
    for (uint32_t i = 0; i < made->count_total; i++) {
        counts[i] /= smallest;
        if (counts[i] > MS_MAX_COUNT)
            return false;
    }
    return true;
}

/* Works out the counts of a layer's states, once its edges are known. False where the budget
 * ends. */
static bool fill_layer(ms_arena *layers, layer *made, const state_set *set, bool scaled) {
    span *spans = ms_arena_take(layers, set->count, sizeof *spans);
    if (!spans)
        return false;
    uint32_t total = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const state *here = &set->states[i];
        spans[i] = (span){total, here->fewest, (uint16_t)(here->most - here->fewest + 1)};
        total += spans[i].length;
    }
    if (!ms_budget_spend(layers->budget, (uint64_t)total * (made->size + 1U)))
        return false;
    double *counts = ms_arena_take(layers, total, sizeof *counts);
    if (!counts)
        return false;

    made->state_count = set->count;
    made->count_total = total;
    made->spans = spans;
    made->counts = counts;
    carry_counts(made, counts);
    return !scaled || scale_down(made, counts);
}

ms_counting ms_sweep_count(ms_sweeper *sweeper, const ms_field *field, const ms_part *part,
                           ms_sweep *sweep) {
    if (part->cell_count > MAX_PART_CELLS)
        return MS_TOO_HARD;

    ms_arena *layers = &sweeper->layers;
    state nothing_active = {0};
    state_set from = {.states = &nothing_active, .count = 1};
    const layer *last = &first_layer;
    double log_scale = 0;
    uint32_t cells = 0;
    ms_walk walk;
    ms_walk_start(&walk, field, part);

    for (unsigned side = 0; !ms_walk_ended(&walk); side ^= 1) {
        ms_group group;
        if (!ms_walk_next(&walk, &group))
            return MS_TOO_HARD;
        const size_t edge_count = (size_t)from.count * (group.size + 1U);
        if (!ms_budget_spend(layers->budget, STEPS_A_GROUP + STEPS_AN_EDGE * edge_count))
            return MS_TOO_HARD;

        state_set to;
        layer *made = ms_arena_take(layers, 1, sizeof *made);
        uint16_t *edges = ms_arena_take(layers, edge_count, sizeof *edges);
        if (!made || !edges || !init_states(&to, sweeper, &sweeper->slabs[side], edge_count))
            return MS_TOO_HARD;
        memset(edges, 0xff, edge_count * sizeof *edges);
        if (!find_edges(&group, &from, &to, edges))
            return MS_TOO_HARD;
        if (to.count == 0)
            return MS_NO_LAYOUT;

        *made = (layer){.previous = last,
                        .anchor = group.anchor,
                        .directions = group.directions,
                        .size = group.size,
                        .edges = edges};
        cells += group.size;
        if (!fill_layer(layers, made, &to, cells > UNSCALED_CELLS))
            return MS_TOO_HARD;
        if (made->divisor > 0)
            log_scale += log(made->divisor);
        last = made;
        from = to;
    }

    /* No number is active after the last group, so just one state is left. */
    *sweep = (ms_sweep){last, last->spans->fewest, last->spans->length, last->counts, log_scale};
    return MS_COUNTED;
}

/* Goes back one layer. For each count of `here`, `after` holds the summed weight of all the ways to
 * finish those layouts. This writes the same for the previous layer to `before`, and returns the
 * risk of the group between the two layers. */
static float carry_weights(const layer *here, const double *after, double *before) {
    const layer *previous = here->previous;
    const uint16_t *edge = here->edges;
    double mined = 0;
    double clear = 0;

    memset(before, 0, previous->count_total * sizeof *before);
    for (uint32_t index = 0; index < previous->state_count; index++) {
        const span from = previous->spans[index];
        const double *counts = &previous->counts[from.start];
        double *target = &before[from.start];
        for (unsigned mines = 0; mines <= here->size; mines++, edge++) {
            if (*edge == NO_STATE)
                continue;
            const double ways = choose[here->size][mines];
            const double *source = &after[landing(from, mines, here->spans[*edge])];
            double through = 0;
            for (unsigned i = 0; i < from.length; i++) {
                target[i] += ways * source[i];
                through += counts[i] * source[i];
            }
            mined += through * ways * mines;
            clear += through * ways * (here->size - mines);
        }
    }
    if (mined == 0 || clear == 0)
        return mined == 0 ? 0.0F : 1.0F;
    return ms_risk_unproven(mined / (mined + clear));
}

/* Divides the weights by what scale_down divided the counts by. A weight that belongs to some
 * layout is kept above 0, since 0 would be taken for a proof. */
static void scale_weights(const layer *here, double *before) {
    const layer *previous = here->previous;
    for (uint32_t i = 0; i < previous->count_total; i++) {
        const bool on_a_layout = before[i] > 0 && previous->counts[i] > 0;
        before[i] = on_a_layout ? fmax(before[i] / here->divisor, MS_MIN_WEIGHT) : 0;
    }
}

bool ms_sweep_risks(ms_sweeper *sweeper, const ms_field *field, const ms_sweep *sweep,
                    const double *weights, float *risks) {
    const double *after = weights;
    unsigned side = 0;
    for (const layer *here = sweep->last; here->previous; here = here->previous, side ^= 1) {
        double *before = ms_slab_reserve(&sweeper->slabs[side], sweeper->layers.budget,
                                         here->previous->count_total * sizeof *before);
        if (!before)
            return false;
        const float risk = carry_weights(here, after, before);
        for (unsigned rest = here->directions; rest; rest &= rest - 1)
            risks[ms_field_toward(field, here->anchor, rest)] = risk;
        if (here->divisor > 0)
            scale_weights(here, before);
        after = before;
    }
    return true;
}
