/* Plays layouts out by proof alone, and measures how they look. The benchmark uses it too. */
#ifndef TESTS_NO_GUESS_SURVEY_H
#define TESTS_NO_GUESS_SURVEY_H

#include <stdlib.h>

#include "minesweeper/game.h"
#include "minesweeper/no_guess.h"
#include "minesweeper/solver.h"

/* Sums over the boards surveyed. The last three are 1 a board where mines are spread evenly. */
typedef struct {
    double boards;
    double bbbv;
    double openings;
    double clumping; /* The density of mines next to a mine, over that of the board. */
    double edge;     /* The same on the outermost cells. */
    double far;      /* The same in the right third, far from a first click on the left. */
} survey;

static inline void reveal_or_abort(ms_game *game, uint32_t cell) {
    const ms_move move = {.action = MS_ACTION_REVEAL, .cell = cell};
    const ms_result result = ms_game_play(game, move, NULL, 0);
    if (result != MS_OK && result != MS_GAME_OVER)
        abort();
}

static inline ms_status status_of(const ms_game *game) {
    return ms_game_summary(game, ms_game_version(game)).status;
}

/* Reveals `first`, and then only what the analysis of the visible board proves safe.
 * Returns whether that wins, and then sets `stats`. */
static inline bool is_won_by_proof(const ms_settings *settings, const uint8_t *layout,
                                   uint32_t first, ms_stats *stats) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    ms_game *game = ms_game_new(settings, layout, 0);
    char *symbols = malloc(cells);
    if (!game || !symbols)
        abort();

    reveal_or_abort(game, first);
    for (uint32_t seen = 0; status_of(game) == MS_STATUS_PLAYING && seen < ms_game_version(game);) {
        seen = ms_game_version(game);
        ms_game_draw(game, seen, 0, cells, symbols);
        const ms_position position = {settings->grid, settings->mines, symbols};
        ms_analysis analysis;
        if (ms_solver_analyse(&position, &analysis) != MS_OK)
            abort();
        for (uint32_t cell = 0; cell < cells; cell++)
            if (analysis.verdicts[cell] == MS_VERDICT_SAFE)
                reveal_or_abort(game, cell);
        ms_solver_close_analysis(&analysis);
    }

    const bool won = status_of(game) == MS_STATUS_WON;
    if (won)
        *stats = ms_game_stats(game);
    free(symbols);
    ms_game_free(game);
    return won;
}

static inline void add_spread(survey *sums, const ms_settings *settings, const uint8_t *layout) {
    struct {
        double cells;
        double mines;
    } near_mine = {0, 0}, edge = {0, 0}, far = {0, 0};

    const ms_grid grid = settings->grid;
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
        uint32_t neighbours[MS_MAX_NEIGHBOURS];
        const unsigned count = ms_grid_neighbours(grid, cell, neighbours);
        for (unsigned i = 0; layout[cell] && i < count; i++) {
            near_mine.cells++;
            near_mine.mines += layout[neighbours[i]];
        }
        if (count < MS_MAX_NEIGHBOURS) {
            edge.cells++;
            edge.mines += layout[cell];
        }
        if (ms_grid_point(grid, cell).x * 3 >= grid.width * 2) {
            far.cells++;
            far.mines += layout[cell];
        }
    }

    const double density = (double)settings->mines / ms_grid_cells(grid);
    sums->clumping += near_mine.mines / near_mine.cells / density;
    sums->edge += edge.mines / edge.cells / density;
    sums->far += far.mines / far.cells / density;
}

/* Lays boards with an opening at (3, 3) until `boards` of them are won by proof: no-guess boards
 * where the settings say so, and else random ones. A no-guess board that is not won ends it. */
static inline survey survey_solvable(const ms_settings *settings, unsigned boards) {
    const uint32_t first = ms_grid_index(settings->grid, (ms_point){3, 3});
    uint8_t *layout = malloc(ms_grid_cells(settings->grid));
    if (!layout)
        abort();

    survey sums = {0};
    ms_rng rng = ms_rng_from_seed(settings->seed);
    while (sums.boards < boards) {
        if (!settings->no_guess)
            ms_layout_lay(settings, first, &rng, layout);
        else if (ms_no_guess_lay(settings, first, &rng, layout) != MS_OK)
            break;

        ms_stats stats;
        if (is_won_by_proof(settings, layout, first, &stats)) {
            sums.boards++;
            sums.bbbv += stats.bbbv;
            sums.openings += stats.openings;
            add_spread(&sums, settings, layout);
        } else if (settings->no_guess) {
            break;
        }
    }
    free(layout);
    return sums;
}

#endif
