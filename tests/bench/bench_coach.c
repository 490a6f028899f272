/* The coach's speed. Prints `name value unit` lines; times are this thread's CPU. */
#include <stdio.h>
#include <string.h>

#include "../unit/coach_play.h"
#include "../unit/solver_hard_positions.h"
#include "timing.h"

enum {
    GAMES = 300,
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
        advice_close(&given);
    }
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "games") == 0) {
        bench_games(strtoull(argv[2], NULL, 10));
    } else if (argc == 2 && strcmp(argv[1], "limits") == 0) {
        bench_limits();
    } else {
        (void)fputs("usage: bench_coach games FIRST_SEED\n       bench_coach limits\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
