#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "minesweeper/game.h"

enum {
    MAX_CELLS = 16384
};

/* `cells` is the rows one after another, with X or * for a mine. */
static ms_game *game_from(uint32_t width, const char *cells) {
    static uint8_t layout[MAX_CELLS];
    ms_settings settings = {.grid = {width, (uint32_t)strlen(cells) / width}};
    for (size_t i = 0; cells[i]; i++) {
        layout[i] = cells[i] != '.';
        settings.mines += layout[i];
    }
    return ms_game_new(&settings, layout, 0);
}

static void act(ms_game *game, ms_action action, uint32_t cell) {
    assert_int_equal(ms_game_play(game, (ms_move){action, MS_MARK_FLAG, cell}, NULL, 0), MS_OK);
}

static ms_result set_mark(ms_game *game, ms_mark mark, uint32_t cell) {
    return ms_game_play(game, (ms_move){MS_ACTION_FLAG, mark, cell}, NULL, 0);
}

static void assert_shows(const ms_game *game, ms_status status, const char *board) {
    char drawn[64] = "";
    ms_game_draw(game, ms_game_version(game), 0, (uint32_t)strlen(board), drawn);
    assert_string_equal(drawn, board);
    assert_int_equal(ms_game_summary(game, ms_game_version(game)).status, status);
}

static void neither_a_number_nor_a_lone_mine_cascades(void **state) {
    (void)state;
    ms_game *game = game_from(3, "....X....");
    act(game, MS_ACTION_REVEAL, 0);
    assert_shows(game, MS_STATUS_PLAYING, "1********");
    act(game, MS_ACTION_REVEAL, 4);
    assert_shows(game, MS_STATUS_LOST, "1***!****");
    ms_game_free(game);
}

static void a_cascade_does_not_wrap_around_an_edge(void **state) {
    (void)state;
    ms_game *game = game_from(5, "..X....X..");
    act(game, MS_ACTION_REVEAL, 4);
    assert_shows(game, MS_STATUS_PLAYING, "***20***20");
    ms_game_free(game);
}

static void flags_alone_do_not_win(void **state) {
    (void)state;
    ms_game *game = game_from(1, ".X..");
    act(game, MS_ACTION_REVEAL, 0);
    act(game, MS_ACTION_FLAG, 1);
    assert_shows(game, MS_STATUS_PLAYING, "1F**");
    ms_game_free(game);
}

static void a_chord_needs_exactly_its_flags(void **state) {
    (void)state;
    ms_game *game = game_from(3, "X.X......");
    act(game, MS_ACTION_REVEAL, 4);
    act(game, MS_ACTION_FLAG, 6);
    assert_int_equal(set_mark(game, MS_MARK_QUESTION, 7), MS_OK);
    act(game, MS_ACTION_CHORD, 4);
    assert_shows(game, MS_STATUS_PLAYING, "****2*F?*");
    act(game, MS_ACTION_FLAG, 7);
    act(game, MS_ACTION_FLAG, 8);
    act(game, MS_ACTION_CHORD, 4);
    assert_shows(game, MS_STATUS_PLAYING, "****2*FFF");
    assert_int_equal(set_mark(game, MS_MARK_NONE, 8), MS_OK);
    act(game, MS_ACTION_CHORD, 4);
    assert_shows(game, MS_STATUS_LOST, "!2!121FF0");
    assert_int_equal(ms_game_summary(game, ms_game_version(game)).safe_remaining, 2);
    ms_game_free(game);
}

static void a_flag_inside_an_opening_can_be_lifted_to_win(void **state) {
    (void)state;
    ms_game *game = game_from(2, ".......X");
    act(game, MS_ACTION_FLAG, 1);
    act(game, MS_ACTION_REVEAL, 0);
    act(game, MS_ACTION_REVEAL, 6);
    assert_shows(game, MS_STATUS_PLAYING, "0F00111*");
    assert_int_equal(set_mark(game, MS_MARK_NONE, 1), MS_OK);
    act(game, MS_ACTION_REVEAL, 1);
    assert_shows(game, MS_STATUS_WON, "0000111F");
    ms_game_free(game);
}

static void only_a_reveal_that_opens_a_cell_needs_a_layout(void **state) {
    (void)state;
    ms_game *game = ms_game_new(&(ms_settings){.grid = {3, 1}, .mines = 1}, NULL, 0);
    act(game, MS_ACTION_FLAG, 0);
    act(game, MS_ACTION_REVEAL, 0);
    act(game, MS_ACTION_CHORD, 1);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = 1}, NULL, 0), MS_NEEDS_LAYOUT);
    assert_shows(game, MS_STATUS_READY, "F**");

    assert_int_equal(ms_game_play(game, (ms_move){.cell = 1}, (uint8_t[]){1, 0, 0}, 0), MS_OK);
    ms_game_roll_back(game, 1);
    assert_int_equal(ms_game_play(game, (ms_move){.cell = 2}, (uint8_t[]){0, 1, 0}, 0), MS_OK);
    assert_shows(game, MS_STATUS_PLAYING, "F*1");
    ms_game_free(game);
}

static void the_clock_runs_from_the_first_reveal_to_the_end_and_never_back(void **state) {
    (void)state;
    static const int64_t year_ms = INT64_C(365) * 86400 * 1000;
    ms_game *game = game_from(4, ".X.X");
    ms_game_play(game, (ms_move){MS_ACTION_FLAG, MS_MARK_FLAG, 1}, NULL, 500);
    assert_int_equal(ms_game_summary_now(game, 1, 900).elapsed_ms, 0);
    ms_game_play(game, (ms_move){.cell = 0}, NULL, 1000);
    assert_int_equal(ms_game_summary_now(game, 2, 1250).elapsed_ms, 250);
    ms_game_play(game, (ms_move){MS_ACTION_FLAG, MS_MARK_FLAG, 3}, NULL, 1000 + year_ms);
    ms_game_play(game, (ms_move){.cell = 2}, NULL, 1100);
    assert_int_equal(ms_game_summary(game, 2).elapsed_ms, 0);
    assert_int_equal(ms_game_summary_now(game, 4, 2 * year_ms).elapsed_ms, year_ms);
    ms_game_free(game);
}

static void past_the_limit_on_marks_a_game_can_still_be_finished(void **state) {
    (void)state;
    assert_int_equal(ms_game_mark_limit((ms_grid){1000, 249}), 997000);
    assert_int_equal(ms_game_mark_limit((ms_grid){1000, 250}), 1000000);
    ms_game *game = game_from(2, ".X");
    for (unsigned i = 0; i < 1008; i++)
        assert_int_equal(set_mark(game, i % 2 ? MS_MARK_QUESTION : MS_MARK_FLAG, 0), MS_OK);
    assert_int_equal(set_mark(game, MS_MARK_FLAG, 0), MS_TOO_MANY_MARKS);
    ms_game_roll_back(game, 1007);
    assert_int_equal(set_mark(game, MS_MARK_QUESTION, 0), MS_OK);
    assert_int_equal(set_mark(game, MS_MARK_QUESTION, 0), MS_OK);
    assert_int_equal(set_mark(game, MS_MARK_NONE, 0), MS_OK);
    act(game, MS_ACTION_REVEAL, 0);
    assert_shows(game, MS_STATUS_WON, "1F");
    ms_game_free(game);
}

/* On both sides of the size where a cell in the history takes four bytes, and at the largest. */
static void an_empty_board_opens_in_one_click(void **state) {
    (void)state;
    static const ms_grid grids[] = {{1, 1}, {256, 256}, {257, 256}, {1000, 1000}};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        const uint32_t cells = ms_grid_cells(grids[i]);
        uint8_t *seen = calloc(cells, 1);
        ms_game *game = ms_game_new(&(ms_settings){.grid = grids[i]}, seen, 0);
        act(game, MS_ACTION_REVEAL, cells - 1);
        assert_int_equal(ms_game_summary(game, 1).opened, cells);
        assert_int_equal(ms_game_stats(game).bbbv, 1);
        for (uint32_t offset = 0; offset < cells; offset++) {
            ms_opened_cell opened;
            ms_game_opened(game, offset, 1, &opened);
            seen[ms_grid_index(grids[i], opened.at)] = 1;
        }
        assert_null(memchr(seen, 0, cells));
        free(seen);
        ms_game_free(game);
    }
}

static const char *join_rows(const json_t *rows, char *out) {
    char *end = out;
    for (size_t y = 0; y < json_array_size(rows); y++) {
        assert_true(end - out + MS_MAX_SIDE < MAX_CELLS);
        end = stpcpy(end, json_string_value(json_array_get(rows, y)));
    }
    return out;
}

/* NULL for a layout with no safe cell, which is no game. */
static ms_game *win_reference_game(const json_t *reference) {
    char cells[MAX_CELLS] = "";
    const json_t *rows = json_object_get(reference, "layout");
    if (!strchr(join_rows(rows, cells), '.'))
        return NULL;
    ms_game *game = game_from((uint32_t)json_string_length(json_array_get(rows, 0)), cells);
    for (uint32_t cell = 0; cells[cell]; cell++) {
        if (cells[cell] == '.')
            ms_game_play(game, (ms_move){.cell = cell}, NULL, 0);
    }
    return game;
}

static void counts_agree_with_the_reference(void **state) {
    (void)state;
    json_t *cases = reference_cases("annotate.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        char expected[MAX_CELLS];
        join_rows(json_object_get(json_array_get(cases, i), "expected"), expected);
        for (char *mine = strchr(expected, '*'); mine; mine = strchr(mine, '*'))
            *mine = 'F';
        ms_game *game = win_reference_game(json_array_get(cases, i));
        if (game)
            assert_shows(game, MS_STATUS_WON, expected);
        ms_game_free(game);
    }
    json_decref(cases);
}

static void statistics_agree_with_the_reference(void **state) {
    (void)state;
    json_t *cases = reference_cases("boards.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *reference = json_array_get(cases, i);
        ms_game *game = win_reference_game(reference);
        assert_non_null(game);
        const ms_stats stats = ms_game_stats(game);
        assert_int_equal(stats.bbbv, json_integer_value(json_object_get(reference, "bbbv")));
        assert_int_equal(stats.openings,
                         json_integer_value(json_object_get(reference, "openings")));
        ms_game_free(game);
    }
    json_decref(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_a_number_nor_a_lone_mine_cascades),
        cmocka_unit_test(a_cascade_does_not_wrap_around_an_edge),
        cmocka_unit_test(flags_alone_do_not_win),
        cmocka_unit_test(a_chord_needs_exactly_its_flags),
        cmocka_unit_test(a_flag_inside_an_opening_can_be_lifted_to_win),
        cmocka_unit_test(only_a_reveal_that_opens_a_cell_needs_a_layout),
        cmocka_unit_test(the_clock_runs_from_the_first_reveal_to_the_end_and_never_back),
        cmocka_unit_test(past_the_limit_on_marks_a_game_can_still_be_finished),
        cmocka_unit_test(an_empty_board_opens_in_one_click),
        cmocka_unit_test(counts_agree_with_the_reference),
        cmocka_unit_test(statistics_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
