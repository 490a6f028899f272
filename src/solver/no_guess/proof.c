/* Makes the steps of a proof (see proof.h). After each change it looks only at the numbers next to
 * it, and it tries each number alone before it tries it in pairs. */
#include "solver/no_guess/proof.h"

#include <stdlib.h>
#include <string.h>

#include "minesweeper/solver.h"

enum {
    /* Numbers this far apart can share a neighbour. The board has a margin this wide, so that no
     * access needs a bounds check. */
    REACH = 2,
    COUNTING_WORK_A_CELL = 4, /* What a step by counting usually takes, in the units of `work`. */
};

enum {
    MINE = 1 << 0,
    UNDECIDED = 1 << 1,
    OPEN = 1 << 2,
    IN_SINGLES = 1 << 3,
    IN_PAIRS = 1 << 4,
    IN_FRONTIER = 1 << 5,
};

/* Masks of neighbours. */
enum {
    ABOVE = 0x07,
    BELOW = 0xe0,
    LEFT = 0x29,
    RIGHT = 0x94,
    ALL = 0xff,
};

/* A cell of the board or of its margin. Its index among them all is its handle.
 * The masks have a bit for each neighbour in reading order, so a cell is neighbour 7 - i of its
 * own neighbour i. */
typedef struct {
    uint8_t undecided;
    uint8_t mines;
    uint16_t bits;
} square;

/* A list with no cell in it twice. Members have `bit` set. */
typedef struct {
    uint32_t *handles;
    uint32_t count;
    uint16_t bit;
} square_set;

struct ms_proof {
    ms_grid grid;
    uint8_t *layout;
    ms_steps steps;
    uint32_t stride;
    uint32_t offsets[MS_MAX_NEIGHBOURS]; /* To each neighbour, modulo 2^32. */
    square *squares;                     /* By handle: the board and its margin, in rows. */

    uint32_t *order;  /* Handles: the decided cells, oldest first, and then the undecided. */
    uint32_t *places; /* By handle: the index in `order`. */
    uint32_t decided;
    uint32_t undecided_mines;

    square_set singles;  /* Numbers that changed since they were last tried alone. */
    square_set pairs;    /* Numbers that proved nothing alone, and are yet to be tried in pairs. */
    square_set frontier; /* Numbers that no step could use. Some may be finished by now. */
    uint64_t work;
};

static size_t handle_count(ms_grid grid) {
    return (size_t)(grid.width + 2 * REACH) * (grid.height + 2 * REACH);
}

static uint32_t handle_at(const ms_proof *proof, ms_point at) {
    return (at.y + REACH) * proof->stride + at.x + REACH;
}

static uint32_t handle_of(const ms_proof *proof, uint32_t cell) {
    return handle_at(proof, ms_grid_point(proof->grid, cell));
}

static uint32_t cell_of(const ms_proof *proof, uint32_t handle) {
    const ms_point at = {handle % proof->stride - REACH, handle / proof->stride - REACH};
    return ms_grid_index(proof->grid, at);
}

static bool is_mine(const ms_proof *proof, uint32_t handle) {
    return proof->squares[handle].bits & MINE;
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
        .squares = malloc(handle_count(grid) * sizeof(square)),
        .order = malloc(list_size),
        .places = malloc(handle_count(grid) * sizeof(uint32_t)),
        .singles = {.handles = malloc(list_size), .bit = IN_SINGLES},
        .pairs = {.handles = malloc(list_size), .bit = IN_PAIRS},
        .frontier = {.handles = malloc(list_size), .bit = IN_FRONTIER},
    };
    if (proof->squares && proof->order && proof->places && proof->singles.handles &&
        proof->pairs.handles && proof->frontier.handles)
        return proof;
    ms_proof_free(proof);
    return NULL;
}

void ms_proof_free(ms_proof *proof) {
    free(proof->squares);
    free(proof->order);
    free(proof->places);
    free(proof->singles.handles);
    free(proof->pairs.handles);
    free(proof->frontier.handles);
    free(proof);
}

static bool is_useful_number(square candidate) {
    return (candidate.bits & OPEN) && candidate.undecided;
}

/* Adds the cell only if it is a number that has an undecided neighbour. */
static inline void offer(ms_proof *proof, square_set *set, uint32_t handle) {
    square *offered = &proof->squares[handle];
    if ((offered->bits & (OPEN | set->bit)) != OPEN || !offered->undecided)
        return;
    offered->bits |= set->bit;
    set->handles[set->count++] = handle;
}

static uint32_t take(ms_proof *proof, square_set *set, uint32_t index) {
    const uint32_t handle = set->handles[index];
    set->handles[index] = set->handles[--set->count];
    proof->squares[handle].bits &= (uint16_t)~set->bit;
    proof->work++;
    return handle;
}

/* Tells the neighbours that a cell became or ceased to be undecided, or a mine. */
static inline void toggle_around(ms_proof *proof, uint32_t handle, bool undecided, bool mine) {
    for (unsigned i = 0; i < MS_MAX_NEIGHBOURS; i++) {
        const uint32_t neighbour = handle + proof->offsets[i];
        proof->squares[neighbour].undecided ^= (uint8_t)(undecided << (7 - i));
        proof->squares[neighbour].mines ^= (uint8_t)(mine << (7 - i));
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

    proof->squares[handle].bits ^= UNDECIDED;
    toggle_around(proof, handle, true, false);
    if (is_mine(proof, handle)) {
        proof->undecided_mines--;
        return;
    }
    proof->squares[handle].bits |= OPEN;
    offer(proof, &proof->singles, handle);
}

static void decide_neighbours(ms_proof *proof, uint32_t handle, unsigned mask) {
    for (; mask; mask &= mask - 1)
        decide(proof, handle + proof->offsets[__builtin_ctz(mask)]);
}

/* Returns the mask of the neighbours that lie off the board along one axis: `before` for a cell at
 * the start of that axis, and `after` for one at its end. */
static unsigned beyond(uint32_t position, uint32_t side, unsigned before, unsigned after) {
    return (position == 0 ? before : 0) | (position + 1 == side ? after : 0);
}

void ms_proof_start(ms_proof *proof, uint8_t *layout, uint32_t first, ms_steps steps) {
    const ms_grid grid = proof->grid;
    const uint32_t first_handle = handle_of(proof, first);
    proof->layout = layout;
    proof->steps = steps;
    memset(proof->squares, 0, handle_count(grid) * sizeof(square));
    proof->singles.count = proof->pairs.count = proof->frontier.count = 0;
    proof->decided = proof->undecided_mines = 0;
    proof->work += ms_grid_cells(grid);

    for (ms_point at = {0, 0}; at.y < grid.height; at.y++) {
        for (at.x = 0; at.x < grid.width; at.x++) {
            const uint32_t index = ms_grid_index(grid, at);
            const uint32_t handle = handle_at(proof, at);
            proof->order[index] = handle;
            proof->places[handle] = index;
            proof->squares[handle].bits = layout[index] ? UNDECIDED | MINE : UNDECIDED;
            proof->undecided_mines += layout[index];
            proof->squares[handle].undecided = (uint8_t) ~(beyond(at.x, grid.width, LEFT, RIGHT) |
                                                           beyond(at.y, grid.height, ABOVE, BELOW));
            if (layout[index])
                toggle_around(proof, handle, false, true);
        }
    }

    decide(proof, first_handle);
}

/* The rules below look at the mines, which is quicker, but conclude only what a player could from
 * the numbers. For example, a number has no mine among its undecided neighbours exactly when a
 * player has found all of its mines. */

static bool step_alone(ms_proof *proof, uint32_t handle) {
    const square number = proof->squares[handle];
    const uint8_t mines = number.mines & number.undecided;
    if (proof->steps == MS_STEPS_CASCADE ? number.mines : mines != 0 && mines != number.undecided)
        return false;
    decide_neighbours(proof, handle, number.undecided);
    return true;
}

/* The neighbours of a cell that are not neighbours of the cell `dx` right and `dy` down from it. */
static inline unsigned unshared(int dx, int dy) {
    static const uint8_t columns[] = {ALL ^ LEFT, RIGHT, 0, LEFT, ALL ^ RIGHT};
    static const uint8_t rows[] = {ALL ^ ABOVE, BELOW, 0, ABOVE, ALL ^ BELOW};
    return columns[dx + REACH] | rows[dy + REACH];
}

static inline bool step_with(ms_proof *proof, uint32_t handle, int dx, int dy) {
    const uint32_t partner = handle + (uint32_t)(dy * (int)proof->stride + dx);
    const square a = proof->squares[handle];
    const square b = proof->squares[partner];
    if (!is_useful_number(b))
        return false;

    const unsigned own_a = a.undecided & unshared(dx, dy);
    const unsigned own_b = b.undecided & unshared(-dx, -dy);
    const bool a_is_richer = !(own_a & ~(unsigned)a.mines) && !(own_b & b.mines);
    const bool b_is_richer = !(own_b & ~(unsigned)b.mines) && !(own_a & a.mines);
    if (!(own_a | own_b) || !(a_is_richer || b_is_richer))
        return false;
    decide_neighbours(proof, handle, own_a);
    decide_neighbours(proof, partner, own_b);
    return true;
}

static bool step_in_pair(ms_proof *proof, uint32_t handle) {
    if (!is_useful_number(proof->squares[handle]))
        return false;
    proof->work += 2;
    for (int dy = -REACH; dy <= REACH; dy++)
        for (int dx = -REACH; dx <= REACH; dx++)
            if (step_with(proof, handle, dx, dy))
                return true;
    return false;
}

void ms_proof_advance(ms_proof *proof) {
    square_set *after_singles =
        proof->steps == MS_STEPS_TWO_NUMBERS ? &proof->pairs : &proof->frontier;
    while (proof->singles.count > 0 || proof->pairs.count > 0) {
        if (proof->singles.count > 0) {
            const uint32_t handle = take(proof, &proof->singles, proof->singles.count - 1);
            if (!step_alone(proof, handle))
                offer(proof, after_singles, handle);
        } else {
            const uint32_t handle = take(proof, &proof->pairs, proof->pairs.count - 1);
            offer(proof, step_in_pair(proof, handle) ? &proof->singles : &proof->frontier, handle);
        }
    }
}

/* Writes what a player sees who has made the steps so far. */
static void draw(const ms_proof *proof, char *symbols) {
    for (ms_point at = {0, 0}; at.y < proof->grid.height; at.y++) {
        for (at.x = 0; at.x < proof->grid.width; at.x++) {
            const square seen = proof->squares[handle_at(proof, at)];
            *symbols++ =
                (char)(seen.bits & OPEN ? '0' + __builtin_popcount(seen.mines) : MS_SYMBOL_HIDDEN);
        }
    }
}

ms_result ms_proof_count(ms_proof *proof, uint32_t mines) {
    const uint32_t cells = ms_grid_cells(proof->grid);
    char *symbols = malloc(cells);
    if (!symbols)
        return MS_NO_MEMORY;
    draw(proof, symbols);
    ms_analysis analysis;
    const ms_result result =
        ms_solver_analyse_plainly(&(ms_position){proof->grid, mines, symbols}, &analysis);
    free(symbols);
    if (result != MS_OK)
        return result;

    for (ms_point at = {0, 0}; at.y < proof->grid.height; at.y++) {
        for (at.x = 0; at.x < proof->grid.width; at.x++) {
            if (analysis.verdicts[ms_grid_index(proof->grid, at)] == MS_VERDICT_SAFE)
                decide(proof, handle_at(proof, at));
        }
    }
    proof->work += cells * COUNTING_WORK_A_CELL;
    ms_solver_close_analysis(&analysis);
    return MS_OK;
}

void ms_proof_take_back(ms_proof *proof, uint32_t mines) {
    for (uint32_t i = 0; i < mines; i++) {
        const uint32_t handle = proof->order[--proof->decided];
        proof->squares[handle].bits |= UNDECIDED;
        proof->undecided_mines++;
        toggle_around(proof, handle, true, false);
    }
}

static void flip(ms_proof *proof, uint32_t cell) {
    const uint32_t handle = handle_of(proof, cell);
    proof->layout[cell] ^= 1;
    proof->squares[handle].bits ^= MINE;
    toggle_around(proof, handle, false, true);
}

void ms_proof_swap(ms_proof *proof, uint32_t one, uint32_t other) {
    flip(proof, one);
    flip(proof, other);
}

ms_undecided ms_proof_undecided(const ms_proof *proof) {
    const uint32_t cells = ms_grid_cells(proof->grid) - proof->decided;
    return (ms_undecided){.safe = cells - proof->undecided_mines, .mines = proof->undecided_mines};
}

bool ms_proof_is_decided(const ms_proof *proof, uint32_t cell) {
    return !(proof->squares[handle_of(proof, cell)].bits & UNDECIDED);
}

bool ms_proof_draw_frontier(ms_proof *proof, ms_rng *rng, uint32_t *cell) {
    while (proof->frontier.count > 0) {
        const uint32_t number =
            take(proof, &proof->frontier, ms_rng_below(rng, proof->frontier.count));
        if (!is_useful_number(proof->squares[number]))
            continue;
        offer(proof, &proof->frontier, number);

        uint32_t direction = 0;
        do
            direction = ms_rng_below(rng, MS_MAX_NEIGHBOURS);
        while (!(proof->squares[number].undecided >> direction & 1));
        *cell = cell_of(proof, number + proof->offsets[direction]);
        return true;
    }
    return false;
}

uint32_t ms_proof_draw_undecided(ms_proof *proof, ms_rng *rng, bool mine) {
    for (;;) {
        const uint32_t drawn = ms_rng_below(rng, ms_grid_cells(proof->grid) - proof->decided);
        const uint32_t handle = proof->order[proof->decided + drawn];
        proof->work++;
        if (is_mine(proof, handle) == mine)
            return cell_of(proof, handle);
    }
}

uint64_t ms_proof_work(const ms_proof *proof) {
    return proof->work;
}
