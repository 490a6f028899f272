#include "unit.h"

#include <stdlib.h>

#include "minesweeper/play.h"

static ms_settings no_guess(uint32_t width, uint32_t height, uint32_t mines) {
    return (ms_settings){.grid = {width, height}, .mines = mines, .no_guess = true, .seeded = true};
}

/* Where a brief search finds a layout, it must be the one that a full search finds. */
static bool is_found_briefly(const ms_settings *settings) {
    uint8_t *brief = NULL;
    uint8_t *full = NULL;
    const ms_result result = ms_play_make_layout(settings, 0, MS_BRIEF_SEARCH, &brief);
    assert_int_equal(ms_play_make_layout(settings, 0, MS_FULL_SEARCH, &full), MS_OK);
    if (result == MS_OK)
        assert_memory_equal(brief, full, ms_grid_cells(settings->grid));
    else
        assert_int_equal(result, MS_NEEDS_SEARCH);
    free(brief);
    free(full);
    return result == MS_OK;
}

static unsigned count_misses(ms_settings settings, unsigned seeds) {
    unsigned misses = 0;
    for (settings.seed = 0; settings.seed < seeds; settings.seed++)
        misses += !is_found_briefly(&settings);
    return misses;
}

static void
a_brief_search_finds_nearly_every_standard_board_and_gives_up_on_the_rest(void **state) {
    (void)state;
    assert_int_equal(count_misses(no_guess(9, 9, 10), 1000), 0);
    assert_int_equal(count_misses(no_guess(16, 16, 40), 1000), 0);
    assert_in_range(count_misses(no_guess(30, 16, 99), 1000), 1, 5);
}

static void other_boards_wait_for_a_full_search(void **state) {
    (void)state;
    ms_settings graded = no_guess(9, 9, 10);
    graded.logic = MS_LOGIC_EASY;
    const ms_settings others[] = {graded, no_guess(9, 9, 18), no_guess(31, 16, 10),
                                  no_guess(7, 30, 10), no_guess(30, 7, 10)};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_int_equal(count_misses(others[i], 10), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brief_search_finds_nearly_every_standard_board_and_gives_up_on_the_rest),
        cmocka_unit_test(other_boards_wait_for_a_full_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
