/* The coach's speed. Prints `name value unit` lines; times are this thread's CPU. */
#include <stdio.h>
#include <string.h>

#include "../unit/coach_play.h"
#include "../unit/solver_hard_positions.h"
#include "timing.h"

enum {
    GAMES = 300,
    HARD_GAMES = 1000,
    MOST_CLICKS = 30 * 16 - 99,
};

static const ms_settings expert = {.grid = {30, 16}, .mines = 99};

/* Plays an expert game to its end by the explanations, and adds the time of each to `times`. */
static table play_game(uint64_t seed, double *times, size_t *count) {
    table play = table_open(&expert, seed);
    while (table_status(&play) == MS_STATUS_PLAYING) {
        table_look(&play);
        const double start = cpu_us();
        advice given = advice_on(&play.position, table_last_move(&play), ms_solver_analyse);
        times[(*count)++] = cpu_us() - start;
        if (given.explanation->limit != MS_LIMIT_NONE)
            abort();
        table_follow(&play, &given);
        advice_close(&given);
    }
    return play;
}

/* Returns the time that it took, and writes the solver's steps. */
static double time_review(const ms_game *game, double *steps) {
    const double start = cpu_us();
    ms_reviewer reviewer;
    ms_judgement judgement;
    if (ms_reviewer_open(&reviewer, game, 0) != MS_OK)
        abort();
    while (reviewer.version < ms_game_version(game))
        if (ms_reviewer_read(&reviewer, game) && ms_reviewer_judge(&reviewer, &judgement) != MS_OK)
            abort();
    *steps = (double)reviewer.steps;
    ms_reviewer_close(&reviewer);
    return cpu_us() - start;
}

static void bench_games(uint64_t first_seed) {
    static double hints[GAMES * MOST_CLICKS];
    double reviews[GAMES];
    double steps[GAMES];
    double review_sum = 0;
    size_t count = 0;
    for (size_t game = 0; game < GAMES; game++) {
        table play = play_game(first_seed + game, hints, &count);
        reviews[game] = time_review(play.game, &steps[game]);
        review_sum += reviews[game];
        table_close(&play);
    }
    sort_times(hints, count);
    sort_times(reviews, GAMES);
    sort_times(steps, GAMES);
    printf("explained_hints %zu hints\n", count);
    printf("explained_hint_median %.1f us\n", hints[count / 2]);
    printf("explained_hint_p99 %.1f us\n", hints[count * 99 / 100]);
    printf("explained_hint_slowest %.1f us\n", hints[count - 1]);
    printf("review_mean %.1f us\n", review_sum / (double)GAMES);
    printf("review_slowest %.1f us\n", reviews[GAMES - 1]);
    printf("review_most_steps %.1f million\n", steps[GAMES - 1] / 1e6);
}

/* How many of the steps of many numbers on hard boards show their reasoning. */
static void bench_chains(uint64_t first_seed) {
    const ms_settings hard = {.grid = {16, 16},
                              .mines = 40,
                              .first_click = MS_FIRST_CLICK_OPENING,
                              .no_guess = true,
                              .logic = MS_LOGIC_HARD};
    unsigned steps = 0;
    unsigned chains = 0;
    for (size_t game = 0; game < HARD_GAMES; game++) {
        table play = table_open(&hard, first_seed + game);
        while (table_status(&play) == MS_STATUS_PLAYING) {
            advice given = advice_on(table_look(&play), table_last_move(&play), ms_solver_analyse);
            for (uint32_t i = 0; i < given.explanation->step_count; i++) {
                steps += given.explanation->steps[i].rule == MS_RULE_MANY_NUMBERS;
                chains += given.explanation->steps[i].contradiction != NULL;
            }
            table_follow(&play, &given);
            advice_close(&given);
        }
        table_close(&play);
    }
    printf("steps_of_many_numbers %u steps\n", steps);
    printf("steps_with_a_chain %.1f %%\n", 100.0 * chains / steps);
}

/* The time of the explanation alone. Its unit says which limit it met. */
static void bench_limits(void) {
    static const char *const units[] = {"ms", "ms,work", "ms,steps", "ms,numbers"};
    static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
    static char symbols[MS_MAX_SIDE * MS_MAX_SIDE];
    for (size_t i = 0; i < sizeof hard_positions / sizeof *hard_positions; i++) {
        const ms_position position = draw_hard_position(&hard_positions[i], layout, symbols);
        advice given;
        if (ms_solver_analyse(&position, &given.analysis) != MS_OK)
            abort();
        const double start = cpu_us();
        given.explanation = must_have(ms_coach_explain(&position, &given.analysis, 0));
        printf("explain_%s %.1f %s\n", hard_positions[i].name, (cpu_us() - start) / 1000,
               units[given.explanation->limit]);
        const uint8_t *verdicts = given.analysis.verdicts;
        const uint8_t *mine = memchr(verdicts, MS_VERDICT_MINE, ms_grid_cells(position.grid));
        if (mine) {
            const double asked = cpu_us();
            ms_explanation *chosen = must_have(
                ms_coach_explain_cell(&position, &given.analysis, (uint32_t)(mine - verdicts)));
            printf("explain_a_mine_of_%s %.1f %s\n", hard_positions[i].name,
                   (cpu_us() - asked) / 1000, units[chosen->limit]);
            free(chosen);
        }
        advice_close(&given);
    }
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "games") == 0) {
        bench_games(strtoull(argv[2], NULL, 10));
        bench_chains(strtoull(argv[2], NULL, 10));
    } else if (argc == 2 && strcmp(argv[1], "limits") == 0) {
        bench_limits();
    } else {
        (void)fputs("usage: bench_coach games FIRST_SEED\n       bench_coach limits\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
