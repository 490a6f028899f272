/* Finds the 50/50s that no later number can settle.
 *
 * Suppose that a cell is a mine, and that this forces some other cells. If some of those can swap
 * mine for safe with no cell outside them seeing a change, then each layout with a mine in that
 * cell has a twin without one, and only a guess can tell the two apart. The guess is best made at
 * once: it costs the same at any time, and what it shows may spare another. */
#include "solver/guess/tactics.h"

enum {
    MAX_SWAPPED = 8,
    STEPS_A_SWAP = 100,
};

typedef struct {
    const ms_field *field;
    const ms_field *supposed;
    ms_budget *budget;
    uint32_t spots[MAX_SWAPPED];
    unsigned count;
} swap;

static bool is_swapped(const swap *cells, uint32_t spot) {
    for (unsigned i = 0; i < cells->count; i++)
        if (cells->spots[i] == spot)
            return true;
    return false;
}

/* How swapping `spot` changes the number of mines: -1 for a forced mine, 1 for a forced safe cell,
 * or 0. */
static int change_at(const swap *cells, uint32_t spot) {
    if (cells->field->kinds[spot] != MS_SPOT_UNKNOWN)
        return 0;
    const uint8_t kind = cells->supposed->kinds[spot];
    return (kind == MS_SPOT_SAFE) - (kind == MS_SPOT_MINE);
}

static int change_around(const swap *cells, uint32_t spot) {
    const uint32_t stride = cells->field->stride;
    int change = 0;
    for (unsigned i = 0; i < cells->count; i++) {
        const uint32_t offset = cells->spots[i] - (spot - stride - 1); /* From its top left. */
        if (offset < 3 || offset - stride < 3 || offset - 2 * stride < 3)
            change += change_at(cells, cells->spots[i]);
    }
    return change;
}

/* Returns a witness, or MS_NO_SPOT. That is a cell outside the swap whose number the swap would
 * change, whether it shows that number already or may show it later. */
static uint32_t find_witness(const swap *cells) {
    for (unsigned i = 0; i < cells->count; i++) {
        for (unsigned rest = UINT8_MAX; rest; rest &= rest - 1) {
            const uint32_t spot = ms_field_toward(cells->field, cells->spots[i], rest);
            const uint8_t kind = cells->supposed->kinds[spot];
            if (kind != MS_SPOT_BORDER && kind != MS_SPOT_MINE && !is_swapped(cells, spot) &&
                change_around(cells, spot) != 0)
                return spot;
        }
    }
    return MS_NO_SPOT;
}

/* Adds `spot`, and then more cells until the swap has no witness. Undoes that if it fails. */
static bool complete_with(swap *cells, uint32_t spot) {
    if (cells->count == MAX_SWAPPED || !ms_budget_spend(cells->budget, STEPS_A_SWAP))
        return false;
    cells->spots[cells->count++] = spot;

    const uint32_t witness = find_witness(cells);
    if (witness == MS_NO_SPOT) {
        int change = 0; /* The swap must not change the total of mines either. */
        for (unsigned i = 0; i < cells->count; i++)
            change += change_at(cells, cells->spots[i]);
        if (change == 0)
            return true;
    } else {
        /* The witness joins the swap, or a cell next to it makes up for the change. */
        if (change_at(cells, witness) != 0 && complete_with(cells, witness))
            return true;
        const int change = change_around(cells, witness);
        for (unsigned rest = UINT8_MAX; rest; rest &= rest - 1) {
            const uint32_t next = ms_field_toward(cells->field, witness, rest);
            if (change_at(cells, next) * change < 0 && !is_swapped(cells, next) &&
                complete_with(cells, next))
                return true;
        }
    }
    cells->count--;
    return false;
}

bool ms_guess_is_unavoidable(ms_dilemma *dilemma, uint32_t spot) {
    /* With a twin for each of its mines, a cell is a mine at most half of the time. */
    if (ms_dilemma_risk(dilemma, spot) > 0.5 + MS_SAME_RISK || !ms_dilemma_start_trial(dilemma))
        return false;
    ms_field_suppose(&dilemma->trial, spot, MS_SPOT_MINE);
    swap cells = {dilemma->field, &dilemma->trial, .budget = &dilemma->work->budget};
    return complete_with(&cells, spot);
}

uint32_t ms_guess_unavoidable(ms_dilemma *dilemma) {
    const ms_field *field = dilemma->field;
    uint32_t best = MS_NO_SPOT;
    double best_rank = 2;
    for (uint32_t spot = 0; spot < field->spots; spot++) {
        if (field->kinds[spot] != MS_SPOT_UNKNOWN || !field->links[spot])
            continue;
        const double rank =
            ms_dilemma_risk(dilemma, spot) + MS_SAME_RISK * ms_dilemma_marked(dilemma, spot);
        if (rank < best_rank && ms_guess_is_unavoidable(dilemma, spot)) {
            best = spot;
            best_rank = rank;
        }
    }
    return best;
}
