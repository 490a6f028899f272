#include "api/mines.h"

#include <stdlib.h>

#include "api/problem.h"
#include "minesweeper/no_guess.h"
#include "minesweeper/system.h"

bool ms_mines_lay(ms_call *call, const ms_settings *settings, uint32_t first, uint8_t **layout) {
    if (settings->no_guess && !ms_call_require_lane(call, MS_LANE_SOLVER))
        return false;
    uint8_t *laid = malloc(ms_grid_cells(settings->grid));
    if (!laid)
        return ms_problem_unless_ok(call, MS_NO_MEMORY);

    ms_rng rng = ms_rng_from_seed(settings->seed);
    if (!settings->seeded)
        ms_system_random(&rng, sizeof rng);

    ms_result result = MS_OK;
    if (settings->no_guess)
        result = ms_no_guess_lay(settings, first, &rng, laid);
    else
        ms_layout_lay(settings, first, &rng, laid);
    if (result == MS_OK)
        *layout = laid;
    else
        free(laid);
    return ms_problem_unless_ok(call, result);
}
