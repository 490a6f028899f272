/* Searches for the cell that wins the most layouts. It skips any cell that cannot beat the best so
 * far, and remembers the result for each set of layouts that it meets. */
#include "solver/guess/search.h"

#include <string.h>

#include "minesweeper/grid.h"
#include "minesweeper/rng.h"

enum {
    MINE = UINT8_MAX,
    OUTCOMES = MS_MAX_NEIGHBOURS + 2, /* A mine, and then each number. */
    LANE = 16,                        /* Cells that are surveyed side by side. */
    MEMO_SLOTS_A_LAYOUT = 8,
    STEPS_A_SET = 100,
};

/* What is known of a set of layouts. If two sets ever had the same hash, the only harm would be a
 * worse guess. */
typedef struct {
    uint64_t hash;
    int32_t wins;
    bool exact; /* Or else `wins` is an upper bound. */
} memo;

typedef struct {
    ms_budget *budget;
    unsigned row_size;
    uint8_t *shown;   /* One row for each layout: what each cell shows, or MINE. */
    uint64_t *hashes; /* One for each layout. A set's hash is the sum of its layouts'. */
    uint16_t *spare;
    memo *memos;
    size_t memo_mask;
} search;

/* Any order of the ids is the same set, so a split just sorts them in place. */
typedef struct {
    uint16_t *ids;
    int32_t count;
} layout_set;

typedef struct {
    uint16_t safe_in[MS_SEARCH_MAX_CELLS]; /* In how many layouts the cell is safe. */
    bool tells[MS_SEARCH_MAX_CELLS];       /* It can show more than one number. */
} survey;

static void take_survey(const search *all, layout_set set, survey *cells) {
    for (unsigned first = 0; first < all->row_size; first += LANE) {
        uint16_t safe_in[LANE] = {0};
        uint8_t lowest[LANE];
        uint8_t past_highest[LANE] = {0}; /* MINE + 1 wraps to 0, so it is neither extreme. */
        memset(lowest, MINE, sizeof lowest);
        for (int32_t i = 0; i < set.count; i++) {
            const uint8_t *shown = &all->shown[(size_t)set.ids[i] * all->row_size + first];
#pragma GCC unroll 1
            for (unsigned cell = 0; cell < LANE; cell++) {
                const uint8_t past = (uint8_t)(shown[cell] + 1);
                safe_in[cell] = (uint16_t)(safe_in[cell] + (past != 0));
                lowest[cell] = shown[cell] < lowest[cell] ? shown[cell] : lowest[cell];
                past_highest[cell] = past > past_highest[cell] ? past : past_highest[cell];
            }
        }
        for (unsigned cell = 0; cell < LANE; cell++) {
            cells->safe_in[first + cell] = safe_in[cell];
            cells->tells[first + cell] = lowest[cell] + 1 < past_highest[cell];
        }
    }
    ms_budget_spend(all->budget, STEPS_A_SET + (uint64_t)set.count * all->row_size / 8);
}

/* Sorts the set by what `cell` shows, mines first, and writes the size of each piece. */
static void split(const search *all, layout_set set, unsigned cell, int32_t sizes[OUTCOMES]) {
    const uint8_t *shown = &all->shown[cell];
    memset(sizes, 0, OUTCOMES * sizeof *sizes);
    for (int32_t i = 0; i < set.count; i++)
        sizes[(uint8_t)(shown[(size_t)set.ids[i] * all->row_size] + 1)]++;
    int32_t places[OUTCOMES] = {0};
    for (unsigned outcome = 1; outcome < OUTCOMES; outcome++)
        places[outcome] = places[outcome - 1] + sizes[outcome - 1];
    for (int32_t i = 0; i < set.count; i++)
        all->spare[places[(uint8_t)(shown[(size_t)set.ids[i] * all->row_size] + 1)]++] = set.ids[i];
    memcpy(set.ids, all->spare, (size_t)set.count * sizeof *set.ids);
    ms_budget_spend(all->budget, (uint64_t)set.count * 3);
}

/* These two count the layouts won, if that is more than `to_beat`. Otherwise they stop as soon as
 * they know it, and give an upper bound that is at most `to_beat`. Each level of the recursion
 * reveals one cell, which bounds its depth. */
static int32_t wins(const search *all, layout_set set, int32_t to_beat);

static int32_t wins_after(const search *all, layout_set set, unsigned cell, int32_t to_beat) {
    int32_t sizes[OUTCOMES];
    split(all, set, cell, sizes);
    int32_t bound = set.count - sizes[0];
    uint16_t *ids = set.ids + sizes[0];
    for (unsigned outcome = 1; outcome < OUTCOMES && bound > to_beat; ids += sizes[outcome++]) {
        const int32_t elsewhere = bound - sizes[outcome];
        if (sizes[outcome] > 1)
            bound = elsewhere + wins(all, (layout_set){ids, sizes[outcome]}, to_beat - elsewhere);
    }
    return bound;
}

/* Takes the safest cell out of those that can tell something. A cell that cannot is never worth
 * its risk: the same play without it wins the same layouts. Returns -1 where none is left. */
static int take_safest(const search *all, survey *cells) {
    unsigned best = 0;
    for (unsigned cell = 0; cell < all->row_size; cell++) {
        const unsigned rank = (unsigned)(cells->safe_in[cell] * cells->tells[cell]) << 8 | cell;
        best = rank > best ? rank : best;
    }
    cells->tells[best & UINT8_MAX] = false;
    return best > UINT8_MAX ? (int)(best & UINT8_MAX) : -1;
}

static int32_t wins(const search *all, layout_set set, int32_t to_beat) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < set.count; i++)
        hash += all->hashes[set.ids[i]];
    memo *known = &all->memos[hash & all->memo_mask];
    if (known->hash == hash && (known->exact || known->wins <= to_beat))
        return known->wins;

    survey cells;
    take_survey(all, set, &cells);
    int32_t best = 1;
    for (int cell; (cell = take_safest(all, &cells)) >= 0 && all->budget->steps_left > 0;) {
        const int32_t safe_in = cells.safe_in[cell];
        const int32_t bar = best > to_beat ? best : to_beat;
        const int32_t won = safe_in > bar ? wins_after(all, set, (unsigned)cell, bar) : safe_in;
        best = won > best ? won : best;
        /* No later cell is safer, and none can do better than a cell with no risk. */
        if (safe_in <= bar || safe_in == set.count)
            break;
    }
    *known = (memo){hash, best, best > to_beat};
    return best;
}

static bool init_search(search *all, layout_set *set, const ms_search_task *task, ms_arena *arena) {
    const size_t count = task->layout_count;
    size_t memo_count = 1;
    while (memo_count < count * MEMO_SLOTS_A_LAYOUT)
        memo_count *= 2;
    *all = (search){
        .budget = arena->budget,
        .row_size = (task->cell_count + LANE - 1) / LANE * LANE,
        .memo_mask = memo_count - 1,
    };
    all->shown = ms_arena_take(arena, count, all->row_size);
    all->hashes = ms_arena_take(arena, count, sizeof *all->hashes);
    all->spare = ms_arena_take(arena, count, sizeof *all->spare);
    all->memos = ms_arena_take(arena, memo_count, sizeof *all->memos);
    *set = (layout_set){ms_arena_take(arena, count, sizeof *set->ids), (int32_t)count};
    if (!all->shown || !all->hashes || !all->spare || !all->memos || !set->ids)
        return false;

    memset(all->memos, 0, memo_count * sizeof *all->memos);
    memset(all->shown, MINE, count * all->row_size);
    ms_rng rng = ms_rng_from_seed(0);
    for (size_t id = 0; id < count; id++) {
        const uint64_t layout = task->layouts[id];
        for (unsigned cell = 0; cell < task->cell_count; cell++)
            if (!(layout >> cell & 1))
                all->shown[id * all->row_size + cell] =
                    (uint8_t)__builtin_popcountll(layout & task->neighbours[cell]);
        all->hashes[id] = ms_rng_next(&rng);
        set->ids[id] = (uint16_t)id;
    }
    return true;
}

int ms_search_best_cell(const ms_search_task *task, ms_arena *arena, int32_t *best_wins) {
    search all;
    layout_set set;
    if (!init_search(&all, &set, task, arena))
        return MS_SEARCH_GAVE_UP;

    /* Here a cell that tells nothing is tried too, since it may be the only unmarked one. */
    survey cells;
    take_survey(&all, set, &cells);
    survey silent = cells;
    for (unsigned cell = 0; cell < all.row_size; cell++)
        silent.tells[cell] = !cells.tells[cell];

    int best = MS_SEARCH_GAVE_UP;
    *best_wins = 0;
    bool best_marked = true;
    for (;;) {
        int cell = take_safest(&all, &cells);
        if (cell < 0 && best_marked)
            cell = take_safest(&all, &silent);
        if (cell < 0)
            return best;
        const bool marked = task->marked >> cell & 1;
        const int32_t to_beat = *best_wins - (best_marked && !marked);
        if (cells.safe_in[cell] <= to_beat)
            continue;
        const int32_t won = wins_after(&all, set, (unsigned)cell, to_beat);
        if (all.budget->steps_left <= 0)
            return MS_SEARCH_GAVE_UP;
        if (won > to_beat) {
            best = cell;
            *best_wins = won;
            best_marked = marked;
        }
    }
}
