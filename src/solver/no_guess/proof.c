#include "proof.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Numbers two cells apart can share a neighbour. A margin that wide saves every bounds check.
     */
    REACH = 2,
};

enum {
    MINE = 1 << 0,
    UNDECIDED = 1 << 1,
    OPEN = 1 << 2,
    STARTS_STEP = 1 << 3,
    IN_SINGLES = 1 << 4,
    IN_PAIRS = 1 << 5,
    IN_FRONTIER = 1 << 6,
};

/* The masks have a bit for each neighbour in reading order, so a cell is neighbour 7 - i of its
 * own neighbour i. */
typedef struct {
    uint8_t undecided;
    uint8_t mines;
    uint16_t flags;
} cell;

/* A list with no cell in it twice. Members have `flag` set. */
typedef struct {
    uint32_t *handles;
    uint32_t count;
    uint16_t flag;
} cell_set;

struct ms_proof {
    ms_grid grid;
    uint32_t stride;
    uint32_t offsets[MS_MAX_NEIGHBOURS]; /* To each neighbour, modulo 2^32. */
    cell *cells;                         /* By handle: the board and its margin, in rows. */

    /* [ the first reveal | decided cells, step by step | undecided cells ]
     *                    ^ given                       ^ decided */
    uint32_t *order;
    uint32_t *places; /* By handle: the index in `order`. */
    uint32_t given;
    uint32_t decided;
    uint32_t undecided_mines;

    cell_set singles;  /* Numbers that changed since they were last tried alone. */
    cell_set pairs;    /* Those that gave nothing alone, to try with the numbers near them. */
    cell_set frontier; /* Those that gave nothing then. Some may since have been used up. */
    uint64_t work;
};

static size_t handle_count(ms_grid grid) {
    return (size_t)(grid.width + 2 * REACH) * (grid.height + 2 * REACH);
}

static uint32_t handle_at(const ms_proof *proof, ms_point at) {
    return (at.y + REACH) * proof->stride + at.x + REACH;
}

ms_proof *ms_proof_new(ms_grid grid) {
    ms_proof *proof = malloc(sizeof *proof);
    if (!proof)
        return NULL;

    const uint32_t stride = grid.width + 2 * REACH;
    const size_t list_size = ms_grid_cells(grid) * sizeof(uint32_t);
    *proof = (ms_proof){
        .grid = grid,
        .stride = stride,
        .offsets = {-stride - 1, -stride, -stride + 1, -1U, 1, stride - 1, stride, stride + 1},
        .cells = malloc(handle_count(grid) * sizeof(cell)),
        .order = malloc(list_size),
        .places = malloc(handle_count(grid) * sizeof(uint32_t)),
        .singles = {.handles = malloc(list_size), .flag = IN_SINGLES},
        .pairs = {.handles = malloc(list_size), .flag = IN_PAIRS},
        .frontier = {.handles = malloc(list_size), .flag = IN_FRONTIER},
    };
    if (proof->cells && proof->order && proof->places && proof->singles.handles &&
        proof->pairs.handles && proof->frontier.handles)
        return proof;
    ms_proof_free(proof);
    return NULL;
}

void ms_proof_free(ms_proof *proof) {
    free(proof->cells);
    free(proof->order);
    free(proof->places);
    free(proof->singles.handles);
    free(proof->pairs.handles);
    free(proof->frontier.handles);
    free(proof);
}

static bool is_useful_number(cell candidate) {
    return (candidate.flags & OPEN) && candidate.undecided;
}

/* Adds the cell only if it is a number with something left to tell. */
static inline void offer(ms_proof *proof, cell_set *set, uint32_t handle) {
    cell *offered = &proof->cells[handle];
    if ((offered->flags & (OPEN | set->flag)) != OPEN || !offered->undecided)
        return;
    offered->flags |= set->flag;
    set->handles[set->count++] = handle;
}

static uint32_t take(ms_proof *proof, cell_set *set, uint32_t index) {
    const uint32_t handle = set->handles[index];
    set->handles[index] = set->handles[--set->count];
    proof->cells[handle].flags &= (uint16_t)~set->flag;
    proof->work++;
    return handle;
}

/* Tells the neighbours that a cell became or ceased to be undecided, or a mine. */
static inline void toggle_around(ms_proof *proof, uint32_t handle, bool undecided, bool mine) {
    for (unsigned i = 0; i < MS_MAX_NEIGHBOURS; i++) {
        const uint32_t neighbour = handle + proof->offsets[i];
        proof->cells[neighbour].undecided ^= (uint8_t)(undecided << (7 - i));
        proof->cells[neighbour].mines ^= (uint8_t)(mine << (7 - i));
        offer(proof, &proof->singles, neighbour);
    }
    proof->work++;
}

static void decide(ms_proof *proof, uint32_t handle) {
    const uint32_t displaced = proof->order[proof->decided];
    proof->order[proof->places[handle]] = displaced;
    proof->places[displaced] = proof->places[handle];
    proof->order[proof->decided] = handle;
    proof->places[handle] = proof->decided++;

    proof->cells[handle].flags ^= UNDECIDED;
    toggle_around(proof, handle, true, false);
    if (ms_proof_is_mine(proof, handle)) {
        proof->undecided_mines--;
        return;
    }
    proof->cells[handle].flags |= OPEN;
    offer(proof, &proof->singles, handle);
}

static void decide_neighbours(ms_proof *proof, uint32_t handle, unsigned mask) {
    for (; mask; mask &= mask - 1)
        decide(proof, handle + proof->offsets[__builtin_ctz(mask)]);
}

void ms_proof_start(ms_proof *proof, const uint8_t *layout, uint32_t first) {
    const ms_grid grid = proof->grid;
    memset(proof->cells, 0, handle_count(grid) * sizeof(cell));
    proof->singles.count = proof->pairs.count = proof->frontier.count = 0;
    proof->decided = proof->undecided_mines = 0;

    for (ms_point at = {0, 0}; at.y < grid.height; at.y++) {
        for (at.x = 0; at.x < grid.width; at.x++) {
            const uint32_t index = ms_grid_index(grid, at);
            const uint32_t handle = handle_at(proof, at);
            proof->order[index] = handle;
            proof->places[handle] = index;
            proof->cells[handle].flags = layout[index] ? UNDECIDED | MINE : UNDECIDED;
            proof->undecided_mines += layout[index];
            toggle_around(proof, handle, true, layout[index]);
        }
    }

    const uint32_t handle = handle_at(proof, ms_grid_point(grid, first));
    decide(proof, handle);
    decide_neighbours(proof, handle, proof->cells[handle].undecided);
    proof->given = proof->decided;
}

/* The rules below read the mines, but ask only what the numbers show: a number with no mine among
 * its undecided neighbours is one whose mines are all found, and so on. */

static bool step_alone(ms_proof *proof, uint32_t handle) {
    const cell number = proof->cells[handle];
    const uint8_t mines = number.mines & number.undecided;
    if (mines != 0 && mines != number.undecided)
        return false;
    decide_neighbours(proof, handle, number.undecided);
    return true;
}

/* The neighbours of a cell that are not neighbours of the cell `dx` right and `dy` down from it. */
static inline unsigned unshared(int dx, int dy) {
    static const uint8_t columns[] = {0xd6, 0x94, 0x00, 0x29, 0x6b};
    static const uint8_t rows[] = {0xf8, 0xe0, 0x00, 0x07, 0x1f};
    return columns[dx + REACH] | rows[dy + REACH];
}

static inline bool step_with(ms_proof *proof, uint32_t handle, int dx, int dy) {
    const uint32_t partner = handle + (uint32_t)(dy * (int)proof->stride + dx);
    const cell a = proof->cells[handle];
    const cell b = proof->cells[partner];
    if (!is_useful_number(b))
        return false;

    const unsigned own_a = a.undecided & unshared(dx, dy);
    const unsigned own_b = b.undecided & unshared(-dx, -dy);
    const bool a_is_richer = !(own_a & ~a.mines) && !(own_b & b.mines);
    const bool b_is_richer = !(own_b & ~b.mines) && !(own_a & a.mines);
    if (!(own_a | own_b) || !(a_is_richer || b_is_richer))
        return false;
    decide_neighbours(proof, handle, own_a);
    decide_neighbours(proof, partner, own_b);
    return true;
}

static bool step_in_pair(ms_proof *proof, uint32_t handle) {
    if (!is_useful_number(proof->cells[handle]))
        return false;
    proof->work += 2;
    for (int dy = -REACH; dy <= REACH; dy++)
        for (int dx = -REACH; dx <= REACH; dx++)
            if (step_with(proof, handle, dx, dy))
                return true;
    return false;
}

void ms_proof_advance(ms_proof *proof) {
    while (proof->singles.count > 0 || proof->pairs.count > 0) {
        const uint32_t start = proof->decided;
        if (proof->singles.count > 0) {
            const uint32_t handle = take(proof, &proof->singles, proof->singles.count - 1);
            if ((proof->cells[handle].flags & OPEN) && !step_alone(proof, handle))
                offer(proof, &proof->pairs, handle);
        } else {
            const uint32_t handle = take(proof, &proof->pairs, proof->pairs.count - 1);
            offer(proof, step_in_pair(proof, handle) ? &proof->singles : &proof->frontier, handle);
        }
        if (proof->decided > start)
            proof->cells[proof->order[start]].flags |= STARTS_STEP;
    }
}

void ms_proof_retreat(ms_proof *proof, uint32_t cells) {
    /* Half a step is not safe from changes, so only whole ones are taken back. */
    bool whole = true;
    for (uint32_t taken = 0; proof->decided > proof->given && (taken < cells || !whole); taken++) {
        const uint32_t handle = proof->order[--proof->decided];
        uint16_t *flags = &proof->cells[handle].flags;
        whole = *flags & STARTS_STEP;
        *flags = (*flags & (uint16_t) ~(OPEN | STARTS_STEP)) | UNDECIDED;
        proof->undecided_mines += ms_proof_is_mine(proof, handle);
        toggle_around(proof, handle, true, false);
    }
}

void ms_proof_swap(ms_proof *proof, uint32_t one, uint32_t other) {
    proof->cells[one].flags ^= MINE;
    toggle_around(proof, one, false, true);
    proof->cells[other].flags ^= MINE;
    toggle_around(proof, other, false, true);
}

ms_tally ms_proof_undecided(const ms_proof *proof) {
    return (ms_tally){ms_grid_cells(proof->grid) - proof->decided, proof->undecided_mines};
}

bool ms_proof_is_mine(const ms_proof *proof, uint32_t handle) {
    return proof->cells[handle].flags & MINE;
}

bool ms_proof_draw_frontier(ms_proof *proof, ms_rng *rng, uint32_t *handle) {
    while (proof->frontier.count > 0) {
        const uint32_t number =
            take(proof, &proof->frontier, ms_rng_below(rng, proof->frontier.count));
        if (!is_useful_number(proof->cells[number]))
            continue;
        offer(proof, &proof->frontier, number);

        uint32_t direction = 0;
        do
            direction = ms_rng_below(rng, MS_MAX_NEIGHBOURS);
        while (!(proof->cells[number].undecided >> direction & 1));
        *handle = number + proof->offsets[direction];
        return true;
    }
    return false;
}

uint32_t ms_proof_draw_undecided(ms_proof *proof, ms_rng *rng, bool mine) {
    for (;;) {
        const uint32_t drawn = ms_rng_below(rng, ms_proof_undecided(proof).cells);
        const uint32_t handle = proof->order[proof->decided + drawn];
        proof->work++;
        if (ms_proof_is_mine(proof, handle) == mine)
            return handle;
    }
}

uint64_t ms_proof_work(const ms_proof *proof) {
    return proof->work;
}

void ms_proof_write_layout(const ms_proof *proof, uint8_t *layout) {
    for (ms_point at = {0, 0}; at.y < proof->grid.height; at.y++)
        for (at.x = 0; at.x < proof->grid.width; at.x++)
            layout[ms_grid_index(proof->grid, at)] = ms_proof_is_mine(proof, handle_at(proof, at));
}
