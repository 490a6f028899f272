/* Finds the patterns that prove a cell, and settles the mines that patterns prove. */
#include "coach/pattern.h"

enum {
    SIDE = 2 * MS_REACH + 1,
    PLACES = SIDE * SIDE,
    CENTRE = PLACES / 2, /* A number that is its own partner stands alone. */
    WORK_A_NUMBER = 20,
};

static ms_near hidden_around(ms_scene *scene, uint32_t number) {
    ms_near hidden = {.count = 0};
    if (number == MS_NO_CELL)
        return hidden;
    const ms_near around = ms_scene_around(scene, number);
    for (uint32_t i = 0; i < around.count; i++)
        if (!ms_scene_is_number(scene, around.cells[i]))
            hidden.cells[hidden.count++] = around.cells[i];
    ms_scene_spend(scene, WORK_A_NUMBER);
    return hidden;
}

/* Returns whether these numbers form a pattern from the mines that were settled before `round`. */
static bool read_pattern(ms_scene *scene, uint32_t high, uint32_t low, unsigned round,
                         ms_pattern *pattern) {
    const ms_near of_high = hidden_around(scene, high);
    const ms_near of_low = hidden_around(scene, low);
    const ms_near own_of_low = ms_near_without(&of_low, &of_high);
    *pattern = (ms_pattern){high, low, .mines = ms_near_without(&of_high, &of_low)};
    for (uint32_t i = 0; i < own_of_low.count; i++) {
        const uint32_t cell = own_of_low.cells[i];
        ms_near *list = scene->rounds[cell] < round ? &pattern->given : &pattern->safe;
        list->cells[list->count++] = cell;
    }

    const int high_digit = high == MS_NO_CELL ? 0 : ms_scene_digit(scene, high);
    const int low_digit = low == MS_NO_CELL ? 0 : ms_scene_digit(scene, low);
    if (high_digit - (int)pattern->mines.count != low_digit - (int)pattern->given.count)
        return false;
    /* Where `high` fills all of its cells, the two numbers are better read one at a time. */
    return !ms_pattern_is_pair(pattern) || high_digit < (int)of_high.count;
}

/* The number at this place around `number`, or MS_NO_CELL. */
static uint32_t partner_at(const ms_scene *scene, uint32_t number, uint32_t place) {
    const ms_grid grid = scene->position.grid;
    const ms_point centre = ms_grid_point(grid, number);
    const ms_point at = {centre.x + place % SIDE - MS_REACH, centre.y + place / SIDE - MS_REACH};
    if (at.x >= grid.width || at.y >= grid.height) /* Also where they wrapped below 0. */
        return MS_NO_CELL;
    const uint32_t cell = ms_grid_index(grid, at);
    return ms_scene_is_number(scene, cell) && ms_scene_digit(scene, cell) > 0 ? cell : MS_NO_CELL;
}

static bool try_place(const ms_pattern_search *search, uint32_t number, uint32_t place,
                      ms_pattern *pattern) {
    ms_scene *scene = search->scene;
    const uint32_t partner = place == CENTRE ? MS_NO_CELL : partner_at(scene, number, place);
    if (place != CENTRE && (partner == MS_NO_CELL || ms_near_holds(&search->around, partner)))
        return false;
    if (scene->verdicts[search->cell] == MS_VERDICT_SAFE)
        return read_pattern(scene, partner, number, search->round, pattern);
    return read_pattern(scene, number, partner, search->round, pattern) && pattern->safe.count == 0;
}

ms_pattern_search ms_pattern_search_start(ms_scene *scene, uint32_t cell, unsigned round,
                                          bool with_pairs) {
    return (ms_pattern_search){scene, cell, round, with_pairs,
                               .around = ms_scene_around(scene, cell)};
}

bool ms_pattern_search_next(ms_pattern_search *search, ms_pattern *pattern) {
    const uint32_t places = search->with_pairs ? PLACES : 1;
    for (; search->neighbour < search->around.count; search->neighbour++, search->partner = 0) {
        const uint32_t number = search->around.cells[search->neighbour];
        while (ms_scene_is_number(search->scene, number) && search->partner < places)
            if (try_place(search, number, (CENTRE + search->partner++) % PLACES, pattern))
                return true;
    }
    return false;
}

/* Returns whether it settled any mine. */
static bool settle_round(ms_scene *scene, unsigned round) {
    bool any = false;
    for (uint32_t cell = 0; (cell = ms_scene_find(scene, MS_VERDICT_MINE, cell)) != MS_NO_CELL;
         cell++) {
        if (scene->rounds[cell] != MS_NO_ROUND || cell == scene->chosen)
            continue;
        ms_pattern pattern;
        ms_pattern_search search =
            ms_pattern_search_start(scene, cell, round, round > MS_ROUND_OF_ONE_NUMBER);
        if (ms_pattern_search_next(&search, &pattern)) {
            scene->rounds[cell] = (uint8_t)round;
            any = true;
        }
    }
    return any;
}

void ms_patterns_settle_mines(ms_scene *scene, ms_rule rule) {
    /* A number that fills its cells does so whatever else is known, so one round finds them all. */
    if (rule == MS_RULE_ONE_NUMBER) {
        settle_round(scene, MS_ROUND_OF_ONE_NUMBER);
        return;
    }
    for (unsigned round = MS_ROUND_OF_ONE_NUMBER + 1; round <= MS_LAST_ROUND; round++)
        if (!settle_round(scene, round))
            return;
    ms_scene_give_up(scene, MS_LIMIT_STEPS);
}
