/* A position as the coach works on it. The solver has already said which cells are safe and which
 * are mines, so all that is left to find is the easiest way there.
 *
 * An explanation ends at its first safe cell, so every step before the last proves only mines. The
 * coach therefore first settles the mines that follow from one number or two, in rounds. A mine's
 * proof rests only on mines of earlier rounds, so proofs that are put together never run in a
 * circle.
 *
 * A chosen cell may lie beyond other safe cells, so forward.h looks for its proof first. */
#ifndef COACH_SCENE_H
#define COACH_SCENE_H

#include <string.h>

#include "minesweeper/coach.h"

enum {
    MS_ROUND_OF_FLAGS = 1, /* The flags that are proven right. They need no step. */
    MS_ROUND_OF_ONE_NUMBER = 2,
    MS_LAST_ROUND = MS_MAX_STEPS, /* Each round takes a step, and so does the safe cell. */
    MS_NO_ROUND = UINT8_MAX,
    MS_REACH = 2, /* Two numbers that share a cell are at most this far apart. */
};

/* The bits of a cell's mark. */
enum {
    MS_CELL_PLANNED = 1,     /* A mine that a step of the plan in hand proves. */
    MS_CELL_LISTED = 2,      /* A number that is among those in hand, or a neighbour of one. */
    MS_CELL_TRIED = 4,       /* A safe cell that has had its turn to be explained. */
    MS_CELL_LEARNT_MINE = 8, /* These two are for steps that are read forwards, as in pair.h. */
    MS_CELL_LEARNT_SAFE = 16,
    MS_CELL_LEARNT = MS_CELL_LEARNT_MINE | MS_CELL_LEARNT_SAFE,
};

typedef struct {
    ms_position position;
    const uint8_t *verdicts;
    uint32_t chosen; /* The cell to explain, or MS_NO_CELL for the easiest safe one. */
    uint32_t last_move;
    uint8_t *rounds; /* One a cell: the round that settled it as a mine, or MS_NO_ROUND. */
    uint8_t *marks;
    int64_t work_left; /* In the solver's steps. */
    ms_limit limit;    /* The last that was met. */
} ms_scene;

/* Some of the neighbours of one cell. */
typedef struct {
    uint32_t cells[MS_MAX_NEIGHBOURS];
    uint32_t count;
} ms_near;

static inline uint32_t ms_scene_cells(const ms_scene *scene) {
    return ms_grid_cells(scene->position.grid);
}

static inline ms_near ms_scene_around(const ms_scene *scene, uint32_t cell) {
    ms_near around = {.count = 0};
    around.count = ms_grid_neighbours(scene->position.grid, cell, around.cells);
    return around;
}

static inline ms_cells ms_near_cells(const ms_near *near) {
    return (ms_cells){near->cells, near->count};
}

static inline bool ms_near_holds(const ms_near *near, uint32_t cell) {
    for (uint32_t i = 0; i < near->count; i++)
        if (near->cells[i] == cell)
            return true;
    return false;
}

static inline ms_near ms_near_without(const ms_near *all, const ms_near *others) {
    ms_near own = {.count = 0};
    for (uint32_t i = 0; i < all->count; i++)
        if (!ms_near_holds(others, all->cells[i]))
            own.cells[own.count++] = all->cells[i];
    return own;
}

static inline int ms_scene_digit(const ms_scene *scene, uint32_t number) {
    return scene->position.symbols[number] - '0';
}

static inline bool ms_scene_is_number(const ms_scene *scene, uint32_t cell) {
    return (unsigned)ms_scene_digit(scene, cell) <= MS_MAX_NEIGHBOURS;
}

/* Whether the reader of the plan in hand knows that this cell is a mine. */
static inline bool ms_scene_is_known_mine(const ms_scene *scene, uint32_t cell) {
    return scene->rounds[cell] == MS_ROUND_OF_FLAGS ||
           scene->marks[cell] & (MS_CELL_PLANNED | MS_CELL_LEARNT_MINE);
}

static inline bool ms_scene_is_known(const ms_scene *scene, uint32_t cell) {
    return ms_scene_is_known_mine(scene, cell) || scene->marks[cell] & MS_CELL_LEARNT_SAFE;
}

/* The square of the distance from the last move, or 0 where there is none. */
static inline uint32_t ms_scene_distance(const ms_scene *scene, uint32_t cell) {
    if (scene->last_move == MS_NO_CELL)
        return 0;
    const ms_point a = ms_grid_point(scene->position.grid, cell);
    const ms_point b = ms_grid_point(scene->position.grid, scene->last_move);
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Notes that the search has met a limit, and returns false. */
static inline bool ms_scene_give_up(ms_scene *scene, ms_limit limit) {
    scene->limit = limit;
    return false;
}

/* Returns false once the work is used up. */
static inline bool ms_scene_spend(ms_scene *scene, uint64_t work) {
    scene->work_left -= (int64_t)work;
    return scene->work_left >= 0 || ms_scene_give_up(scene, MS_LIMIT_WORK);
}

/* The first cell from `first` on that has this verdict. MS_NO_CELL where there is none, or where
 * the work is used up. */
static inline uint32_t ms_scene_find(ms_scene *scene, ms_verdict verdict, uint32_t first) {
    const uint8_t *found =
        memchr(scene->verdicts + first, (int)verdict, ms_scene_cells(scene) - first);
    if (!found)
        return MS_NO_CELL;
    const uint32_t cell = (uint32_t)(found - scene->verdicts);
    return ms_scene_spend(scene, cell + 1 - first) ? cell : MS_NO_CELL;
}

#endif
