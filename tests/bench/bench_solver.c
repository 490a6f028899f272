/* The solver's speed and strength. Prints `name value unit` lines; times are this thread's CPU. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../unit/solver_hard_positions.h"
#include "../unit/solver_play.h"
#include "timing.h"

enum {
    EXPERT_WIDTH = 30,
    EXPERT_HEIGHT = 16,
    EXPERT_CELLS = EXPERT_WIDTH * EXPERT_HEIGHT,
    EXPERT_MINES = 99,
    MAX_POSITIONS = 2000,
    PASSES = 5,
};

static const char usage[] =
    "usage: bench_solver analysis\n"
    "       bench_solver wins LEVEL START FIRST_SEED GAMES\n"
    "       bench_solver hints LEVEL START FIRST_SEED GAMES\n"
    "       bench_solver limits\n"
    "LEVEL is beginner, intermediate, expert or WIDTHxHEIGHT/MINES. START is safe or opening.\n";

static const ms_settings expert = {.grid = {EXPERT_WIDTH, EXPERT_HEIGHT}, .mines = EXPERT_MINES};

typedef ms_result analyser(const ms_position *position, ms_analysis *analysis);

/* Returns the time that it took, which includes one reading of the clock. */
static double time_analysis(analyser *analyse, const ms_position *position, ms_analysis *analysis) {
    const double start = cpu_us();
    if (analyse(position, analysis) != MS_OK)
        abort();
    return cpu_us() - start;
}

typedef char expert_board[EXPERT_CELLS];

static size_t read_positions(expert_board *boards) {
    const char *folder = getenv("MINESWEEPER_REFERENCE_DATA");
    if (!folder || !*folder)
        return 0;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/bench-expert.jsonl", folder);
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t count = 0;
    for (; count < MAX_POSITIONS; count++) {
        json_t *line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
        if (!line)
            break;
        for (size_t y = 0; y < EXPERT_HEIGHT; y++) {
            const json_t *row = json_array_get(json_object_get(line, "board"), y);
            if (json_string_length(row) != EXPERT_WIDTH)
                abort();
            memcpy(&boards[count][y * EXPERT_WIDTH], json_string_value(row), EXPERT_WIDTH);
        }
        json_decref(line);
    }
    (void)fclose(file);
    return count;
}

/* The positions with no safe cell that come up in play. */
static size_t make_positions(expert_board *boards) {
    size_t count = 0;
    for (uint64_t seed = 0; count < MAX_POSITIONS; seed++) {
        table play = table_open(&expert, seed);
        while (count < MAX_POSITIONS && table_status(&play) == MS_STATUS_PLAYING) {
            ms_analysis analysis;
            time_analysis(ms_solver_analyse, table_look(&play), &analysis);
            if (analysis.best.mine_probability > 0)
                memcpy(boards[count++], play.symbols, EXPERT_CELLS);
            table_reveal(&play, analysis.best.cell);
            table_reveal_safe(&play, &analysis);
            ms_solver_close_analysis(&analysis);
        }
        table_close(&play);
    }
    return count;
}

/* Whole passes, and not one position many times over, which the processor would learn by heart. */
static void time_positions(const char *name, analyser *analyse, expert_board *boards,
                           size_t count) {
    double times[MAX_POSITIONS] = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < count; i++) {
            const ms_position position = {expert.grid, expert.mines, boards[i]};
            ms_analysis analysis;
            times[i] += time_analysis(analyse, &position, &analysis) / (double)PASSES;
            ms_solver_close_analysis(&analysis);
        }
    }
    sort_times(times, count);
    printf("%s_median %.1f us\n", name, times[count / 2]);
    printf("%s_p99 %.1f us\n", name, times[count * 99 / 100]);
}

static void bench_analysis(void) {
    static expert_board boards[MAX_POSITIONS];
    const size_t read = read_positions(boards);
    const size_t count = read ? read : make_positions(boards);
    printf("analysis_positions %zu %s\n", count, read ? "reference" : "generated");
    time_positions("analysis", ms_solver_analyse_plainly, boards, count);
    time_positions("analysis_with_guess", ms_solver_analyse, boards, count);
}

typedef struct {
    ms_settings settings;
    unsigned long first_seed, games;
} match;

typedef struct {
    double wins, hints, guesses, inexact, hint_us, slowest_us;
} results;

/* After each hint it reveals `best`, and with `all_safe` every other proven cell too. */
static results play_match(const match *rules, bool all_safe) {
    results sums = {0};
    for (uint64_t game = 0; game < rules->games; game++) {
        table play = table_open(&rules->settings, rules->first_seed + game);
        while (table_status(&play) == MS_STATUS_PLAYING) {
            ms_analysis analysis;
            const double us = time_analysis(ms_solver_analyse, table_look(&play), &analysis);
            sums.hint_us += us;
            sums.slowest_us = fmax(sums.slowest_us, us);
            sums.hints++;
            sums.guesses += analysis.best.mine_probability > 0;
            sums.inexact += !analysis.exact;
            table_reveal(&play, analysis.best.cell);
            if (all_safe)
                table_reveal_safe(&play, &analysis);
            ms_solver_close_analysis(&analysis);
        }
        sums.wins += table_status(&play) == MS_STATUS_WON;
        table_close(&play);
    }
    return sums;
}

static void bench_wins(const match *rules) {
    const results sums = play_match(rules, true);
    const double games = (double)rules->games;
    const double rate = sums.wins / games;
    printf("win_rate %.2f %%\n", 100 * rate);
    printf("win_rate_standard_error %.2f %%\n", 100 * sqrt(rate * (1 - rate) / games));
    printf("guesses_a_game %.2f guesses\n", sums.guesses / games);
    printf("inexact_hints %.0f of_%.0f\n", sums.inexact, sums.hints);
    printf("slowest_hint %.1f ms\n", sums.slowest_us / 1000);
}

static void bench_hints(const match *rules) {
    const double games = (double)rules->games;
    const results as_needed = play_match(rules, true);
    printf("hint_cpu_a_game %.3f ms\n", as_needed.hint_us / 1000 / games);
    printf("hints_a_game %.1f hints\n", as_needed.hints / games);
    const results every_click = play_match(rules, false);
    printf("hint_cpu_a_game_every_click %.3f ms\n", every_click.hint_us / 1000 / games);
    printf("hints_a_game_every_click %.1f hints\n", every_click.hints / games);
}

static void bench_limits(void) {
    static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
    static char symbols[MS_MAX_SIDE * MS_MAX_SIDE];
    for (size_t i = 0; i < sizeof hard_positions / sizeof *hard_positions; i++) {
        const ms_position position = draw_hard_position(&hard_positions[i], layout, symbols);
        ms_analysis analysis;
        const double us = time_analysis(ms_solver_analyse, &position, &analysis);
        printf("%s_%s %.1f ms\n", analysis.exact ? "exact" : "inexact", hard_positions[i].name,
               us / 1000);
        ms_solver_close_analysis(&analysis);
    }
}

/* Reads a number and the character after it. Returns what follows, or NULL, which it passes on. */
static const char *read_number(const char *text, char after, unsigned long *number) {
    if (!text || *text < '0' || *text > '9')
        return NULL;
    char *end;
    *number = strtoul(text, &end, 10);
    return *end == after ? end + 1 : NULL;
}

static bool read_level(const char *text, ms_settings *settings) {
    static const char *const levels[][2] = {
        {"beginner", "9x9/10"}, {"intermediate", "16x16/40"}, {"expert", "30x16/99"}};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++)
        if (strcmp(text, levels[i][0]) == 0)
            text = levels[i][1];
    unsigned long width = 0;
    unsigned long height = 0;
    unsigned long mines = 0;
    text = read_number(read_number(read_number(text, 'x', &width), '/', &height), '\0', &mines);
    settings->grid = (ms_grid){(uint32_t)width, (uint32_t)height};
    settings->mines = (uint32_t)mines;
    return text && width <= MS_MAX_SIDE && height <= MS_MAX_SIDE && mines < width * height;
}

static bool read_match(char **arguments, match *rules) {
    const bool safe = strcmp(arguments[1], "safe") == 0;
    rules->settings.first_click = safe ? MS_FIRST_CLICK_SAFE : MS_FIRST_CLICK_OPENING;
    return read_level(arguments[0], &rules->settings) &&
           (safe || strcmp(arguments[1], "opening") == 0) &&
           read_number(arguments[2], '\0', &rules->first_seed) &&
           read_number(arguments[3], '\0', &rules->games) && rules->games > 0;
}

int main(int argc, char **argv) {
    match rules = {0};
    const bool has_match = argc == 6 && read_match(&argv[2], &rules);
    if (argc == 2 && strcmp(argv[1], "analysis") == 0) {
        bench_analysis();
    } else if (argc == 2 && strcmp(argv[1], "limits") == 0) {
        bench_limits();
    } else if (has_match && strcmp(argv[1], "wins") == 0) {
        bench_wins(&rules);
    } else if (has_match && strcmp(argv[1], "hints") == 0) {
        bench_hints(&rules);
    } else {
        (void)fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
