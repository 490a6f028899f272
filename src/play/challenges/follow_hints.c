/* A hint gives a safe cell while there is one, and in whatever order those are revealed, they lead
 * to the same position. So all the safe cells of an analysis are revealed together, and the guesses
 * are still the ones that hints would give. That holds only where the analysis is exact. */
#include "play/challenges/follow_hints.h"

#include <stdlib.h>

#include "minesweeper/game.h"
#include "minesweeper/solver.h"

static ms_status status_of(const ms_game *game) {
    return ms_game_summary(game, ms_game_version(game)).status;
}

static ms_result reveal(ms_game *game, uint32_t cell) {
    return ms_game_play(game, (ms_move){MS_ACTION_REVEAL, .cell = cell}, NULL, 0);
}

static ms_result follow(ms_game *game, const ms_analysis *analysis) {
    ms_result result = reveal(game, analysis->best.cell);
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    for (uint32_t cell = 0; cell < cells && result == MS_OK; cell++) {
        if (analysis->verdicts[cell] == MS_VERDICT_SAFE)
            result = reveal(game, cell);
    }
    return result == MS_GAME_OVER ? MS_OK : result;
}

/* Leaves the game in play where the limit is reached. */
static ms_result play_out(ms_game *game, char *symbols, uint64_t max_steps) {
    const ms_settings *settings = ms_game_settings(game);
    const ms_position position = {settings->grid, settings->mines, symbols};
    ms_result result = MS_OK;
    uint64_t steps = 0;
    bool exact = true;
    while (result == MS_OK && exact && steps < max_steps && !ms_status_ended(status_of(game))) {
        ms_game_draw(game, ms_game_version(game), 0, ms_grid_cells(settings->grid), symbols);
        ms_analysis analysis;
        result = ms_solver_analyse(&position, &analysis);
        if (result != MS_OK)
            break;
        steps += analysis.steps;
        exact = analysis.exact;
        if (exact)
            result = follow(game, &analysis);
        ms_solver_close_analysis(&analysis);
    }
    return result;
}

ms_result ms_follow_hints(const ms_settings *settings, const uint8_t *layout, uint32_t start,
                          uint64_t max_steps, ms_solver_outcome *outcome) {
    static const ms_solver_outcome outcomes[MS_STATUS_COUNT] = {
        [MS_STATUS_WON] = MS_SOLVER_WON,
        [MS_STATUS_LOST] = MS_SOLVER_LOST,
    };
    ms_game *game = ms_game_new(settings, layout, 0);
    char *symbols = malloc(ms_grid_cells(settings->grid));
    ms_result result = game && symbols ? reveal(game, start) : MS_NO_MEMORY;
    if (result == MS_OK)
        result = play_out(game, symbols, max_steps);
    if (result == MS_OK)
        *outcome = outcomes[status_of(game)];
    free(symbols);
    ms_game_free(game);
    return result;
}
