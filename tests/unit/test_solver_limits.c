/* Large and hard positions: the bounds on heap and stack, and what stays true past them.
 * The linker sends this program's malloc and free through the wrappers below. */
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "minesweeper/coach.h"
#include "solver/count/odds.h"
#include "solver_hard_positions.h"
#include "solver_play.h"
#include "solver_support.h"
#include "unit.h"

enum {
    MAX_HEAP = 32 << 20,
    STACK_SIZE = 128 << 10,
};

static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
static char symbols[MS_MAX_SIDE * MS_MAX_SIDE];
static ms_limit last_limit; /* That the latest explanation met. */

static struct {
    int64_t bytes, peak;
    long calls, failing_call;
} heap;

void *__real_malloc(size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void __wrap_free(void *memory);

void *__wrap_malloc(size_t size) {
    void *memory = ++heap.calls == heap.failing_call ? NULL : __real_malloc(size);
    heap.bytes += (int64_t)malloc_usable_size(memory);
    heap.peak = heap.bytes > heap.peak ? heap.bytes : heap.peak;
    return memory;
}

void __wrap_free(void *memory) {
    heap.bytes -= (int64_t)malloc_usable_size(memory);
    __real_free(memory);
}

typedef struct {
    const ms_position *position;
    ms_analysis analysis;
    ms_result result;
    ms_explanation *explanation;
} call;

static void *make_call(void *argument) {
    call *made = argument;
    made->result = ms_solver_analyse(made->position, &made->analysis);
    if (made->result == MS_OK)
        made->explanation = ms_coach_explain(made->position, &made->analysis, 0);
    return NULL;
}

/* A safe cell is explained, with steps that the layout bears out, or else a limit is named. */
static void assert_explained(const call *made, const uint8_t *mines) {
    const ms_explanation *explanation = made->explanation;
    assert_non_null(explanation);
    assert_int_equal((explanation->step_count > 0) + (explanation->limit != MS_LIMIT_NONE),
                     made->analysis.best.mine_probability == 0);
    for (uint32_t s = 0; s < explanation->step_count; s++) {
        const ms_step *step = &explanation->steps[s];
        for (uint32_t i = 0; i < step->mine_cells.count; i++)
            assert_true(mines[step->mine_cells.cells[i]]);
        for (uint32_t i = 0; i < step->safe_cells.count; i++)
            assert_false(mines[step->safe_cells.cells[i]]);
    }
}

/* Analyses and explains on a small stack, and checks the heap and the proofs. The caller closes the
 * result. */
static ms_analysis analyse_within_bounds(const ms_position *position, const uint8_t *mines) {
    call made = {.position = position};
    pthread_attr_t attributes;
    pthread_t thread;
    heap.bytes = heap.peak = 0;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, make_call, &made), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);

    assert_int_equal(made.result, MS_OK);
    assert_in_range(heap.peak, ms_grid_cells(position->grid), MAX_HEAP);
    assert_sound(position, mines, &made.analysis);
    assert_true(made.analysis.has_best);
    assert_explained(&made, mines);
    last_limit = made.explanation->limit;
    free(made.explanation);
    return made.analysis;
}

static void hard_positions_stay_within_the_bounds(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof hard_positions / sizeof *hard_positions; i++) {
        const ms_position position = draw_hard_position(&hard_positions[i], layout, symbols);
        ms_analysis analysis = analyse_within_bounds(&position, layout);
        if (hard_positions[i].exact && !analysis.exact)
            fail_msg("%s is not exact", hard_positions[i].name);
        ms_solver_close_analysis(&analysis);
    }
}

/* Each round also opens some cells at random, as a player who is never unlucky would. */
static void assert_exact_in_play(ms_settings settings, unsigned rounds, unsigned lucky_reveals) {
    table play = table_open(&settings, 1);
    ms_rng rng = ms_rng_from_seed(2);
    for (unsigned round = 0; round < rounds && table_status(&play) == MS_STATUS_PLAYING; round++) {
        ms_analysis analysis = analyse_within_bounds(table_look(&play), play.layout);
        assert_true(analysis.exact);
        table_reveal_safe(&play, &analysis);
        ms_solver_close_analysis(&analysis);
        for (unsigned i = 0; i < lucky_reveals; i++) {
            const uint32_t cell = ms_rng_below(&rng, ms_grid_cells(settings.grid));
            if (!play.layout[cell])
                table_reveal(&play, cell);
        }
    }
    table_close(&play);
}

static void large_games_are_exact(void **state) {
    (void)state;
    assert_exact_in_play((ms_settings){.grid = {100, 100}, .mines = 2000}, 200, 1);
    assert_exact_in_play((ms_settings){.grid = {1000, 1000}, .mines = 200000}, 8, 2000);
}

/* In these only the total proves a cell safe, by way of a great many mines or numbers. */
static void explanations_that_are_too_long_are_left_out(void **state) {
    (void)state;
    const struct {
        const char *tile;
        ms_limit limit;
    } cases[] = {
        {"XXX-/XnX-/XXX-/----", MS_LIMIT_STEPS},
        {"X---/-n--/----/----", MS_LIMIT_NUMBERS},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const hard_position recipe = {.grid = {1000, 1000}, .tile = cases[i].tile};
        const ms_position position = draw_hard_position(&recipe, layout, symbols);
        ms_analysis analysis = analyse_within_bounds(&position, layout);
        assert_int_equal(last_limit, cases[i].limit);
        ms_solver_close_analysis(&analysis);
    }
}

/* Each `*1*1*` holds one mine, or two. With no interior, the total says how many hold two. */
static void many_parts_share_the_total_exactly(void **state) {
    (void)state;
    const hard_position recipe = {.grid = {1000, 1}, .tile = "-nXn-"};
    ms_position position = draw_hard_position(&recipe, layout, symbols);
    const uint32_t parts = position.mines;
    for (uint32_t doubles = 0; doubles <= parts; doubles += 25) {
        position.mines = parts + doubles;
        ms_analysis analysis;
        assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
        assert_true(analysis.exact);
        for (uint32_t cell = 0; cell < recipe.grid.width; cell += 5) {
            assert_true(fabs(analysis.probabilities[cell] - (double)doubles / parts) < 1e-7);
            assert_int_equal(analysis.verdicts[cell] == MS_VERDICT_SAFE, doubles == 0);
            assert_int_equal(analysis.verdicts[cell] == MS_VERDICT_MINE, doubles == parts);
        }
        ms_solver_close_analysis(&analysis);
    }
}

/* Every column of this row has one mine, above or below: 2^1000 layouts, and no proof. */
static void counts_past_a_double_stay_exact(void **state) {
    (void)state;
    const hard_position recipe = {.grid = {1000, 3}, .tile = "X/n/-"};
    const ms_position position = draw_hard_position(&recipe, layout, symbols);
    ms_analysis analysis = analyse_within_bounds(&position, layout);
    assert_true(analysis.exact);
    for (uint32_t x = 0; x < recipe.grid.width; x++)
        assert_true(fabs(analysis.probabilities[x] - 0.5) < 1e-7);
    ms_solver_close_analysis(&analysis);
}

/* A lattice that is too hard to count, with `rows` written into the hidden space below it. */
static ms_position lattice_above(const char *rows) {
    enum {
        SIDE = 60,
        LATTICE_ROWS = 50
    };
    const hard_position recipe = {.grid = {SIDE, SIDE}, .mine_percent = 50, .tile = "**/*n"};
    const ms_position position = draw_hard_position(&recipe, layout, symbols);
    memset(&symbols[LATTICE_ROWS * SIDE], MS_SYMBOL_HIDDEN, (SIDE - LATTICE_ROWS) * SIDE);
    ms_position piece = parse_position(rows, 0);
    for (uint32_t y = 0; y < piece.grid.height; y++)
        memcpy(&symbols[(SIDE - piece.grid.height + y) * SIDE],
               &piece.symbols[y * piece.grid.width], piece.grid.width);
    free_position(&piece);
    return position;
}

static void a_hard_part_leaves_the_proofs_of_the_others(void **state) {
    (void)state;
    /* It takes all three numbers to prove a cell safe, so the cheap deductions do not. */
    const ms_position position = lattice_above("*1*/**1/1**");
    ms_analysis analysis;
    assert_int_equal(ms_solver_analyse(&position, &analysis), MS_OK);
    assert_false(analysis.exact);
    assert_int_equal(analysis.verdicts[ms_grid_index(position.grid, (ms_point){2, 57})],
                     MS_VERDICT_SAFE);
    ms_solver_close_analysis(&analysis);
}

static void impossibility_is_proven_beside_a_hard_part(void **state) {
    (void)state;
    ms_analysis analysis;
    ms_position position = lattice_above("*****/*1*1*/**4**/*1*1*/*****");
    assert_int_equal(ms_solver_analyse(&position, &analysis), MS_IMPOSSIBLE_POSITION);
    position = lattice_above("*");
    symbols[ms_grid_index(position.grid, (ms_point){21, 21})] = '7';
    symbols[ms_grid_index(position.grid, (ms_point){23, 21})] = '1';
    assert_int_equal(ms_solver_analyse(&position, &analysis), MS_IMPOSSIBLE_POSITION);
    position = lattice_above("*");
    position.mines = 100;
    assert_int_equal(ms_solver_analyse(&position, &analysis), MS_IMPOSSIBLE_POSITION);
}

/* Returns whether the odds were exact. Proofs must agree with `truth` either way. */
static bool check_odds_on_a_budget(const ms_position *position, const ms_analysis *truth,
                                   ms_budget budget) {
    ms_budget plenty = {.bytes_left = MAX_HEAP};
    ms_arena lasting = {.budget = &plenty};
    ms_field field;
    assert_true(ms_field_init(&field, position, &lasting) && ms_field_deduce(&field));
    ms_odds odds = {.frontier_risks = ms_arena_take(&lasting, field.spots, sizeof(float))};
    ms_workspace work;
    ms_workspace_init(&work, budget);
    assert_true(ms_odds_find(&work, &field, &odds));
    for (uint32_t spot = 0; spot < field.spots; spot++) {
        if (field.kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const float risk = ms_odds_risk(&odds, &field, spot);
        const float expected = truth->probabilities[ms_field_cell(&field, spot)];
        assert_true(risk == expected || (risk > 0 && risk < 1));
        assert_true(!odds.exact || fabsf(risk - expected) < 1e-6);
    }
    ms_workspace_close(&work);
    ms_arena_close(&lasting);
    assert_int_equal(work.budget.bytes_left, budget.bytes_left);
    return odds.exact;
}

static void proofs_hold_wherever_the_budget_ends(void **state) {
    (void)state;
    ms_rng rng = ms_rng_from_seed(3);
    unsigned exact = 0;
    const unsigned positions = scaled_count(300);
    for (unsigned i = 0; i < positions; i++) {
        const ms_grid grid = {5 + ms_rng_below(&rng, 120), 5 + ms_rng_below(&rng, 120)};
        ms_position position =
            scattered_position(grid, ms_grid_cells(grid) / 4, i % 2 ? 12 : 70, &rng, layout);
        ms_analysis truth = analyse_within_bounds(&position, layout);
        assert_true(truth.exact);
        const ms_budget budget = {.steps_left = ms_rng_below(&rng, 40000),
                                  .bytes_left = ms_rng_below(&rng, 300000)};
        exact += check_odds_on_a_budget(&position, &truth, budget);
        ms_solver_close_analysis(&truth);
        free_position(&position);
    }
    assert_in_range(exact, scaled_count(20), positions - scaled_count(20));
}

static void assert_fails_cleanly(const ms_position *position) {
    for (heap.failing_call = 1;; heap.failing_call++) {
        heap.bytes = heap.calls = 0;
        ms_analysis analysis;
        const ms_result result = ms_solver_analyse(position, &analysis);
        const bool failed = heap.calls >= heap.failing_call;
        assert_int_equal(result, failed ? MS_NO_MEMORY : MS_OK);
        if (!failed)
            ms_solver_close_analysis(&analysis);
        assert_int_equal(heap.bytes, 0);
        if (!failed)
            break;
    }
    assert_true(heap.failing_call > 3);
    heap.failing_call = 0;
}

static void each_failed_allocation_is_reported(void **state) {
    (void)state;
    const hard_position recipes[] = {
        {.grid = {30, 16}, .mine_percent = 20, .tile = "*****/*n*n*/*****/*****"},
        {.grid = {5, 4}, .mine_percent = 20, .tile = "*****/*n*n*/*****/*****"},
        {.grid = {150, 150}, .mine_percent = 20, .tile = "1"},
        {.grid = {7, 7}, .mine_percent = 50, .tile = "**/*n"},
        {.grid = {400, 400}, .mine_percent = 50, .tile = "**/*n"},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        const ms_position position = draw_hard_position(&recipes[i], layout, symbols);
        assert_fails_cleanly(&position);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_positions_stay_within_the_bounds),
        cmocka_unit_test(large_games_are_exact),
        cmocka_unit_test(explanations_that_are_too_long_are_left_out),
        cmocka_unit_test(many_parts_share_the_total_exactly),
        cmocka_unit_test(counts_past_a_double_stay_exact),
        cmocka_unit_test(a_hard_part_leaves_the_proofs_of_the_others),
        cmocka_unit_test(impossibility_is_proven_beside_a_hard_part),
        cmocka_unit_test(proofs_hold_wherever_the_budget_ends),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
