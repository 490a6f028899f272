/* Lists the layouts of the whole board, or of a region, and hands them to the search.
 *
 * A region is a set of unknown cells that touch no unknown cell outside it, and share no number
 * with one. If all of its layouts have the same number of mines, it is a game of its own that has
 * to be won too. */
#include <math.h>
#include <string.h>

#include "solver/guess/search.h"
#include "solver/guess/tactics.h"

enum {
    MAX_CELLS = MS_SEARCH_MAX_CELLS,
    MAX_LAYOUTS = 4000,
    MAX_REGION_LAYOUTS = 1000,
    MAX_LAYOUTS_TO_TELL = 200, /* Where the cell is chosen, and only the chance to win is wanted. */
    STEPS_A_CHOICE = 20,
    STEPS_A_CELL_PAIR = 4,
    ANY_TOTAL = -1,
};

typedef struct {
    uint64_t cells;
    int need;
} rule;

typedef struct {
    const ms_dilemma *dilemma;
    uint32_t spots[MAX_CELLS];
    unsigned count;
    rule rules[MAX_CELLS][MS_MAX_NEIGHBOURS]; /* For each cell, one for each number next to it. */
    unsigned rule_counts[MAX_CELLS];
    int total; /* Of mines, or ANY_TOTAL. */
    uint64_t *layouts;
    uint32_t layout_count, max_layouts;
    double win_probability; /* Set once a listing of every unknown cell has been solved. */
} listing;

/* The cells of the listing that lie around `spot`. */
static uint64_t cells_around(const listing *list, uint32_t spot) {
    const ms_field *field = list->dilemma->field;
    uint64_t cells = 0;
    for (unsigned rest = ms_field_around(field, spot, MS_SPOT_UNKNOWN); rest; rest &= rest - 1)
        for (unsigned i = 0; i < list->count; i++)
            cells |= (uint64_t)(list->spots[i] == ms_field_toward(field, spot, rest)) << i;
    return cells;
}

static void write_rules(listing *list) {
    const ms_field *field = list->dilemma->field;
    for (unsigned i = 0; i < list->count; i++) {
        list->rule_counts[i] = 0;
        for (unsigned rest = field->links[list->spots[i]]; rest; rest &= rest - 1) {
            const uint32_t number = ms_field_toward(field, list->spots[i], rest);
            list->rules[i][list->rule_counts[i]++] =
                (rule){cells_around(list, number), field->needs[number]};
        }
    }
}

/* Whether the numbers of `cell` can still be met, with the cells up to it decided. */
static bool within_rules(const listing *list, unsigned cell, uint64_t layout) {
    const uint64_t undecided = UINT64_MAX << cell << 1;
    for (const rule *r = list->rules[cell]; r < list->rules[cell] + list->rule_counts[cell]; r++)
        if (__builtin_popcountll(layout & r->cells) > r->need ||
            __builtin_popcountll((layout | undecided) & r->cells) < r->need)
            return false;
    return true;
}

/* Lists every way to finish `layout`, whose cells before `cell` are decided. Returns false where
 * the layouts are too many or differ in their number of mines, or where the budget runs out. */
static bool list_from(listing *list, unsigned cell, uint64_t layout, int mines) {
    if (list->total != ANY_TOTAL &&
        (mines > list->total || mines + (int)(list->count - cell) < list->total))
        return true;
    if (cell == list->count) {
        if (list->layout_count == list->max_layouts ||
            (list->layout_count > 0 && __builtin_popcountll(list->layouts[0]) != mines))
            return false;
        list->layouts[list->layout_count++] = layout;
        return true;
    }
    if (!ms_budget_spend(&list->dilemma->work->budget, STEPS_A_CHOICE))
        return false;
    const uint64_t mined = layout | (uint64_t)1 << cell;
    return (!within_rules(list, cell, layout) || list_from(list, cell + 1, layout, mines)) &&
           (!within_rules(list, cell, mined) || list_from(list, cell + 1, mined, mines + 1));
}

static uint32_t solve(listing *list) {
    ms_arena *arena = &list->dilemma->work->arena;
    if (!ms_budget_spend(arena->budget, (uint64_t)STEPS_A_CELL_PAIR * list->count * list->count))
        return MS_NO_SPOT;
    const ms_arena start = *arena;
    write_rules(list);
    list->layout_count = 0;
    list->layouts = ms_arena_take(arena, list->max_layouts, sizeof *list->layouts);

    int best = MS_SEARCH_GAVE_UP;
    if (list->layouts && list_from(list, 0, 0, 0)) {
        ms_search_task task = {list->count, .layouts = list->layouts,
                               .layout_count = list->layout_count};
        for (unsigned i = 0; i < list->count; i++) {
            task.neighbours[i] = cells_around(list, list->spots[i]);
            task.marked |= (uint64_t)ms_dilemma_marked(list->dilemma, list->spots[i]) << i;
        }
        int32_t wins;
        best = ms_search_best_cell(&task, arena, &wins);
        if (best != MS_SEARCH_GAVE_UP && (int32_t)list->count == list->dilemma->field->unknown)
            list->win_probability = (double)wins / list->layout_count;
    }
    ms_arena_rewind(arena, start);
    return best == MS_SEARCH_GAVE_UP ? MS_NO_SPOT : list->spots[best];
}

/* Tags the region of `start` and adds its cells to the listing, nearest first, so that a wrong
 * choice soon meets a number. Returns false where they do not fit. */
static bool add_region(listing *list, uint32_t start) {
    const ms_field *field = list->dilemma->field;
    uint32_t found = 0;
    bool fits = true;
    field->queue[found++] = start;
    field->tags[start] = 1;
    for (uint32_t i = 0; i < found; i++) {
        const uint32_t spot = field->queue[i];
        unsigned next = field->links[spot];
        if (field->kinds[spot] == MS_SPOT_UNKNOWN) {
            next |= ms_field_around(field, spot, MS_SPOT_UNKNOWN);
            fits = fits && list->count < MAX_CELLS;
            if (fits)
                list->spots[list->count++] = spot;
        }
        for (; next; next &= next - 1) {
            const uint32_t neighbour = ms_field_toward(field, spot, next);
            field->queue[found] = neighbour;
            found += !field->tags[neighbour];
            field->tags[neighbour] = 1;
        }
    }
    return fits;
}

static bool starts_region(const ms_field *field, uint32_t spot) {
    return field->kinds[spot] == MS_SPOT_UNKNOWN && !field->tags[spot];
}

static uint32_t solve_a_region(listing *list) {
    const ms_field *field = list->dilemma->field;
    uint32_t best = MS_NO_SPOT;
    list->total = ANY_TOTAL;
    list->max_layouts = MAX_REGION_LAYOUTS;
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        list->count = 0;
        if (!starts_region(field, spot) || !add_region(list, spot))
            continue;
        /* The regions can be played in any order. So if the player has marked this region's best
         * cell, look for another region. */
        const uint32_t choice = solve(list);
        if (choice != MS_NO_SPOT)
            best = choice;
        if (choice != MS_NO_SPOT && !ms_dilemma_marked(list->dilemma, choice))
            break;
    }
    memset(field->tags, 0, field->spots);
    return best;
}

static uint32_t solve_the_board(listing *list, uint32_t max_layouts) {
    const ms_field *field = list->dilemma->field;
    if (field->unknown > MAX_CELLS || list->dilemma->odds->log_layouts > log(max_layouts + 0.5))
        return MS_NO_SPOT;
    list->count = 0;
    list->total = field->mines_left;
    list->max_layouts = max_layouts;
    for (uint32_t spot = 0; spot < field->spots; spot++)
        if (starts_region(field, spot))
            add_region(list, spot);
    memset(field->tags, 0, field->spots);
    return solve(list);
}

uint32_t ms_guess_endgame(const ms_dilemma *dilemma, double *win_probability) {
    listing list;
    list.dilemma = dilemma;
    list.win_probability = 0;
    uint32_t best = solve_a_region(&list);
    if (best == MS_NO_SPOT || ms_dilemma_marked(dilemma, best)) {
        const uint32_t anywhere = solve_the_board(&list, MAX_LAYOUTS);
        best = anywhere != MS_NO_SPOT ? anywhere : best;
    } else if (list.win_probability == 0) {
        /* Playing a region first loses nothing, so the board's chance holds for its cell too. */
        solve_the_board(&list, MAX_LAYOUTS_TO_TELL);
    }
    *win_probability = list.win_probability;
    return best;
}
