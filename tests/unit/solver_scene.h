/* A position that has been counted, for the tests of the parts that choose a guess. */
#ifndef TESTS_SOLVER_SCENE_H
#define TESTS_SOLVER_SCENE_H

#include "solver/guess/dilemma.h"
#include "unit.h"

typedef struct {
    ms_workspace work;
    ms_field field;
    ms_odds odds;
    ms_dilemma dilemma;
} counted_scene;

/* The caller closes the workspace. */
static inline void scene_open(counted_scene *scene, const ms_position *position) {
    ms_workspace *work = &scene->work;
    ms_workspace_init(work, (ms_budget){.steps_left = 1000000000, .bytes_left = 1000000});
    assert_true(ms_field_init(&scene->field, position, &work->arena));
    scene->odds.frontier_risks = ms_arena_take(&work->arena, scene->field.spots, sizeof(float));
    assert_true(ms_field_deduce(&scene->field));
    assert_true(ms_odds_find(work, &scene->field, &scene->odds));
    assert_true(
        ms_dilemma_init(&scene->dilemma, work, &scene->field, &scene->odds, position->symbols));
}

static inline uint32_t scene_spot(const counted_scene *scene, uint32_t x, uint32_t y) {
    return ms_field_spot(&scene->field, (ms_point){x, y});
}

#endif
