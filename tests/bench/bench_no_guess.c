/* The CPU time of a no-guess board, and how such boards compare with random ones that happen to be
 * solvable. Prints `name value unit` lines. */
#include <stdio.h>
#include <time.h>

#include "../unit/no_guess_survey.h"

enum {
    SURVEYED_BOARDS = 2000,
};

static const ms_grid expert = {30, 16};

static double cpu_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

/* Each board has its own first cell. */
static void time_boards(ms_grid grid, uint32_t mines, unsigned boards) {
    static uint8_t layout[MS_MAX_SIDE * MS_MAX_SIDE];
    const ms_settings settings = {.grid = grid, .mines = mines};
    ms_rng rng = ms_rng_from_seed(1);
    unsigned failures = 0;

    const double start = cpu_ms();
    for (unsigned i = 0; i < boards; i++) {
        const uint32_t first = ms_rng_below(&rng, ms_grid_cells(grid));
        failures += ms_no_guess_lay(&settings, first, &rng, layout) != MS_OK;
    }
    printf("cpu_%ux%u/%u %.3f ms\n", grid.width, grid.height, mines, (cpu_ms() - start) / boards);
    printf("failed_%ux%u/%u %u of_%u\n", grid.width, grid.height, mines, failures, boards);
}

static void time_limit(ms_grid grid, unsigned boards) {
    time_boards(grid, ms_no_guess_max_mines(grid), boards);
}

static void print_survey(const char *name, uint32_t mines, bool no_guess) {
    const ms_settings settings = {.grid = expert, .mines = mines, .no_guess = no_guess, .seed = 1};
    const survey sums = survey_solvable(&settings, SURVEYED_BOARDS);
    if (sums.boards < (double)SURVEYED_BOARDS) {
        (void)fprintf(stderr, "%s: a board was not laid, or needs a guess\n", name);
        abort();
    }
    printf("%s_bbbv %.1f clicks\n", name, sums.bbbv / sums.boards);
    printf("%s_openings %.2f openings\n", name, sums.openings / sums.boards);
    printf("%s_density_by_a_mine %.3f ratio\n", name, sums.clumping / sums.boards);
    printf("%s_density_on_the_edge %.3f ratio\n", name, sums.edge / sums.boards);
    printf("%s_density_far_from_the_start %.3f ratio\n", name, sums.far / sums.boards);
}

int main(void) {
    time_boards(expert, 99, 10000);
    time_boards(expert, 130, 5000);
    time_boards(expert, 170, 2000);
    time_boards((ms_grid){100, 100}, 2000, 500);
    time_limit((ms_grid){50, 50}, 200);
    time_limit((ms_grid){3, 50}, 100);
    time_limit((ms_grid){3, 1000}, 100);
    time_limit((ms_grid){8, 1000}, 100);
    time_limit((ms_grid){1000, 1000}, 5);

    print_survey("random_solvable_99", 99, false);
    print_survey("no_guess_99", 99, true);
    print_survey("no_guess_170", 170, true);
    return 0;
}
