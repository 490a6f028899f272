/* Reads one number or two as the reader of an explanation sees them, and names what they form. */
#include "coach/pair.h"

#include <stdlib.h>

enum {
    WORK_A_READING = 80,
};

ms_near ms_number_unknown(const ms_scene *scene, uint32_t number) {
    ms_near unknown = {.count = 0};
    const ms_near around = ms_scene_around(scene, number);
    for (uint32_t i = 0; i < around.count; i++)
        if (!ms_scene_is_number(scene, around.cells[i]) &&
            !ms_scene_is_known(scene, around.cells[i]))
            unknown.cells[unknown.count++] = around.cells[i];
    return unknown;
}

int ms_number_need(const ms_scene *scene, uint32_t number) {
    const ms_near around = ms_scene_around(scene, number);
    int need = ms_scene_digit(scene, number);
    for (uint32_t i = 0; i < around.count; i++)
        need -= ms_scene_is_known_mine(scene, around.cells[i]);
    return need;
}

ms_pair_reading ms_pair_read(ms_scene *scene, ms_number_pair pair) {
    ms_pair_reading reading = {0};
    ms_near of_high = {.count = 0};
    ms_near of_low = {.count = 0};
    if (pair.high != MS_NO_CELL) {
        of_high = ms_number_unknown(scene, pair.high);
        reading.high_need = ms_number_need(scene, pair.high);
    }
    if (pair.low != MS_NO_CELL) {
        of_low = ms_number_unknown(scene, pair.low);
        reading.low_need = ms_number_need(scene, pair.low);
    }
    reading.mines = ms_near_without(&of_high, &of_low);
    reading.safe = ms_near_without(&of_low, &of_high);
    reading.shortage = reading.high_need - (int)reading.mines.count - reading.low_need;
    ms_scene_spend(scene, WORK_A_READING);
    return reading;
}

void ms_pair_learn(ms_scene *scene, const ms_pair_reading *reading) {
    for (uint32_t i = 0; i < reading->mines.count; i++)
        scene->marks[reading->mines.cells[i]] |= MS_CELL_LEARNT_MINE;
    for (uint32_t i = 0; i < reading->safe.count; i++)
        scene->marks[reading->safe.cells[i]] |= MS_CELL_LEARNT_SAFE;
}

/* A straight line of cells, whose places count from `first` at 0. */
typedef struct {
    const ms_scene *scene;
    ms_point first;
    int dx, dy;
} row;

/* The cell at a place of the row, or `aside` cells to one side of it. MS_NO_CELL off the board. */
static uint32_t cell_at(row line, int place, int aside) {
    const ms_grid grid = line.scene->position.grid;
    const ms_point at = {line.first.x + (uint32_t)(place * line.dx + aside * line.dy),
                         line.first.y + (uint32_t)(place * line.dy + aside * line.dx)};
    return at.x < grid.width && at.y < grid.height ? ms_grid_index(grid, at) : MS_NO_CELL;
}

static bool needs(row line, int place, int mines) {
    const uint32_t cell = cell_at(line, place, 0);
    return cell != MS_NO_CELL && ms_scene_is_number(line.scene, cell) &&
           ms_number_need(line.scene, cell) == mines;
}

/* Whether the number at `place` needs two mines among just the three cells on one side of it. */
static bool is_two_at_wall(row line, int place, int side) {
    if (!needs(line, place, 2))
        return false;
    const ms_near unknown = ms_number_unknown(line.scene, cell_at(line, place, 0));
    bool at_wall = unknown.count == 3;
    for (int along = place - 1; along <= place + 1; along++)
        at_wall &= ms_near_holds(&unknown, cell_at(line, along, side));
    return at_wall;
}

ms_named_pattern ms_pair_name(const ms_scene *scene, ms_number_pair pair) {
    if (!ms_pair_has_two(pair))
        return MS_PATTERN_NONE;
    const ms_point low = ms_grid_point(scene->position.grid, pair.low);
    const ms_point high = ms_grid_point(scene->position.grid, pair.high);
    const row line = {scene, low, (int)high.x - (int)low.x, (int)high.y - (int)low.y};
    if (abs(line.dx) + abs(line.dy) != 1 || !needs(line, 0, 1))
        return MS_PATTERN_NONE;
    for (int side = -1; side <= 1; side += 2) {
        if (is_two_at_wall(line, 1, side) && needs(line, 2, 1))
            return MS_PATTERN_1_2_1;
        if (is_two_at_wall(line, 1, side) && is_two_at_wall(line, 2, side) && needs(line, 3, 1))
            return MS_PATTERN_1_2_2_1;
    }
    if (needs(line, 1, 1))
        return MS_PATTERN_1_1;
    return needs(line, 1, 2) ? MS_PATTERN_1_2 : MS_PATTERN_NONE;
}
