/* A game played by following the explanations, for the coach's tests and its benchmark. */
#ifndef TESTS_COACH_PLAY_H
#define TESTS_COACH_PLAY_H

#include "minesweeper/coach.h"
#include "solver_play.h"

typedef struct {
    ms_analysis analysis;
    ms_explanation *explanation;
} advice;

static inline uint32_t table_last_move(const table *play) {
    return ms_game_move(play->game, ms_game_version(play->game)).cell;
}

typedef ms_result analyser(const ms_position *position, ms_analysis *analysis);

static inline advice advice_on(const ms_position *position, uint32_t last_move, analyser *analyse) {
    advice given;
    if (analyse(position, &given.analysis) != MS_OK)
        abort();
    given.explanation = must_have(ms_coach_explain(position, &given.analysis, last_move));
    return given;
}

static inline void advice_close(advice *given) {
    ms_solver_close_analysis(&given->analysis);
    free(given->explanation);
}

/* Reveals the explained cell, or else the guess. Where that is a mine, it takes the next safe cell
 * instead, so that every game is played to its end. */
static inline void table_follow(table *play, const advice *given) {
    uint32_t cell =
        given->explanation->step_count > 0 ? given->explanation->cell : given->analysis.best.cell;
    while (play->layout[cell] || (play->symbols[cell] >= '0' && play->symbols[cell] <= '8'))
        cell = (cell + 1) % ms_grid_cells(play->position.grid);
    table_reveal(play, cell);
}

#endif
