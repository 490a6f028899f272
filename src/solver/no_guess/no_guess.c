/* Lays mines at random, proves as much of the board as logic can, and moves a mine wherever the
 * proof sticks. See docs/no-guess.md. */
#include "minesweeper/no_guess.h"

#include "proof.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPENING_CELLS = MS_MAX_NEIGHBOURS + 1,
    MAX_WORK = 60000000,
    PATIENCE = 16,
    FIRST_RETREAT = 8,
};

uint32_t ms_no_guess_max_mines(ms_grid grid) {
    const uint32_t cells = ms_grid_cells(grid);
    const uint32_t narrow_side = grid.width < grid.height ? grid.width : grid.height;
    if (narrow_side == 1)
        return cells > 3 ? 1 : 0;
    if (narrow_side == 2)
        return 0;
    return (cells - OPENING_CELLS) * (cells <= 2500 && narrow_side >= 8 ? 37 : 21) / 100;
}

/* Where the undecided cells are all mines or all safe, the total of mines tells which. */
static bool is_cleared(ms_tally undecided) {
    return undecided.mines == 0 || undecided.mines == undecided.cells;
}

static bool repair(ms_proof *proof, const ms_settings *settings, ms_rng *rng) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    uint32_t fewest_safe = cells;
    uint32_t idle = 0;
    uint32_t retreat = FIRST_RETREAT;

    while (ms_proof_work(proof) < MAX_WORK) {
        ms_proof_advance(proof);
        const ms_tally undecided = ms_proof_undecided(proof);
        if (is_cleared(undecided))
            return true;
        if (undecided.cells - undecided.mines < fewest_safe) {
            fewest_safe = undecided.cells - undecided.mines;
            idle = 0;
            retreat = FIRST_RETREAT;
        }

        uint32_t stuck = 0;
        const bool walled = !ms_proof_draw_frontier(proof, rng, &stuck);
        if (walled)
            stuck = ms_proof_draw_undecided(proof, rng, false);
        else {
            const bool want_mine =
                (uint64_t)undecided.mines * cells < (uint64_t)settings->mines * undecided.cells;
            for (int i = 0; i < 4 && ms_proof_is_mine(proof, stuck) != want_mine; i++)
                ms_proof_draw_frontier(proof, rng, &stuck);
        }
        if (walled || ++idle > PATIENCE) {
            ms_proof_retreat(proof, retreat);
            idle = 0;
            retreat += retreat / 2;
            if (retreat > cells) {
                retreat = FIRST_RETREAT;
                fewest_safe = cells;
            }
        }
        ms_proof_swap(proof, stuck,
                      ms_proof_draw_undecided(proof, rng, !ms_proof_is_mine(proof, stuck)));
    }
    return false;
}

ms_result ms_no_guess_lay(const ms_settings *settings, uint32_t first, ms_rng *rng,
                          uint8_t *layout) {
    uint32_t neighbours[MS_MAX_NEIGHBOURS];
    const uint32_t opening = ms_grid_neighbours(settings->grid, first, neighbours) + 1;
    if (settings->mines + opening > ms_grid_cells(settings->grid))
        return MS_NO_GUESS_FAILED;

    ms_proof *proof = ms_proof_new(settings->grid);
    if (!proof)
        return MS_NO_MEMORY;

    ms_settings with_opening = *settings;
    with_opening.first_click = MS_FIRST_CLICK_OPENING;
    ms_layout_lay(&with_opening, first, rng, layout);
    ms_proof_start(proof, layout, first);
    const bool cleared = repair(proof, settings, rng);
    ms_proof_write_layout(proof, layout);
    ms_proof_free(proof);
    return cleared ? MS_OK : MS_NO_GUESS_FAILED;
}
