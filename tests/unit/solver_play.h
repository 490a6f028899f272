/* A game played by following the hints, for the solver's tests and its benchmark. */
#ifndef TESTS_SOLVER_PLAY_H
#define TESTS_SOLVER_PLAY_H

#include <stdlib.h>

#include "minesweeper/game.h"
#include "minesweeper/no_guess.h"
#include "minesweeper/solver.h"

typedef struct {
    ms_game *game;
    uint8_t *layout;
    char *symbols;
    ms_position position; /* Shows `symbols`. */
} table;

static inline void *must_have(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static inline ms_status table_status(const table *play) {
    return ms_game_summary(play->game, ms_game_version(play->game)).status;
}

static inline void table_reveal(table *play, uint32_t cell) {
    const ms_move move = {.action = MS_ACTION_REVEAL, .cell = cell};
    if (ms_game_play(play->game, move, play->layout, 0) == MS_NO_MEMORY)
        abort();
}

static inline const ms_position *table_look(table *play) {
    ms_game_draw(play->game, ms_game_version(play->game), 0, ms_grid_cells(play->position.grid),
                 play->symbols);
    return &play->position;
}

static inline void table_reveal_safe(table *play, const ms_analysis *analysis) {
    for (uint32_t cell = 0; cell < ms_grid_cells(play->position.grid); cell++)
        if (analysis->verdicts[cell] == MS_VERDICT_SAFE)
            table_reveal(play, cell);
}

/* Starts the game of this seed with the reveal that the solver advises. */
static inline table table_open(const ms_settings *settings, uint64_t seed) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    table play = {
        .game = must_have(ms_game_new(settings, NULL, 0)),
        .layout = must_have(malloc(cells)),
        .symbols = must_have(malloc(cells)),
    };
    play.position = (ms_position){settings->grid, settings->mines, play.symbols};
    const uint32_t first = ms_solver_first_choice(settings, table_look(&play)->symbols).cell;
    ms_rng rng = ms_rng_from_seed(seed);
    if (!settings->no_guess)
        ms_layout_lay(settings, first, &rng, play.layout);
    else if (ms_no_guess_lay(settings, first, &rng, play.layout) != MS_OK)
        abort();
    table_reveal(&play, first);
    return play;
}

static inline void table_close(table *play) {
    ms_game_free(play->game);
    free(play->layout);
    free(play->symbols);
}

#endif
