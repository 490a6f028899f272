/* Judges a position by its safe cells, its three best guesses and the doubt along its frontier. */
#include "solver/guess/outlook.h"

#include <math.h>
#include <string.h>

#include "solver/guess/prospect.h"

enum {
    GUESSES = 3,
    PLENTY_OF_SAFE_CELLS = 6,
    NEIGHBOURS_AT_AN_EDGE = 5,
};

/* These were fitted to real play: see docs/solver.md. The weights of the guesses add up to more
 * than 1, because one guess often leads to another. */
static const double guess_weights[GUESSES] = {0.95, 0.15, 0.45};
#define COST_OF_ANY_GUESS 0.04
#define EXTRA_COST_OF_A_RARE_GUESS 0.05 /* Where there is no crowding. */
#define RELIEF_FROM_A_PROSPECT 0.1
#define STUCK_AFTER_A_SAFE_CELL 0.6 /* If it does not show its lowest number. */
#define COST_OF_A_MISSING_SAFE_CELL 0.007
#define COST_OF_DOUBT 0.045

#define WORST_GUESS 0.5
#define BEGINNER_DENSITY 0.125
#define EXPERT_DENSITY 0.2

typedef struct {
    const ms_field *field;
    const ms_odds *odds;

    /* Only cells that would tell something count as safe cells or as guesses. */
    unsigned safe_cells;
    uint32_t best_safe_cell;
    double best_prospect;
    double stuck; /* The chance that the safe cells all lead nowhere. */

    double guess_costs[GUESSES]; /* The lowest first. */
    uint32_t best_guess;

    double doubt; /* The sum of risk times safety, over the frontier. */
} inspection;

static void note_safe_cell(inspection *seen, uint32_t spot) {
    const double prospect = ms_prospect_of(seen->field, seen->odds, spot);
    if (prospect == 0)
        return;
    seen->safe_cells++;
    seen->stuck *= STUCK_AFTER_A_SAFE_CELL * (1 - prospect);
    if (prospect > seen->best_prospect) {
        seen->best_prospect = prospect;
        seen->best_safe_cell = spot;
    }
}

static void note_safe_cells(inspection *seen) {
    const uint8_t *kinds = seen->field->kinds;
    const uint8_t *end = kinds + seen->field->spots;
    for (const uint8_t *at = kinds; (at = memchr(at, MS_SPOT_SAFE, (size_t)(end - at))); at++)
        note_safe_cell(seen, (uint32_t)(at - kinds));
}

static double cost_of_guess(double risk, double prospect) {
    return risk - RELIEF_FROM_A_PROSPECT * (1 - risk) * prospect;
}

static void rank_guess(inspection *seen, uint32_t spot, double cost) {
    double *costs = seen->guess_costs;
    if (cost < costs[0])
        seen->best_guess = spot;
    for (unsigned place = 0; place < GUESSES; place++) {
        const double displaced = costs[place];
        costs[place] = cost < displaced ? cost : displaced;
        cost = cost < displaced ? displaced : cost;
    }
}

static void note_guess(inspection *seen, uint32_t spot, double risk) {
    if (cost_of_guess(risk, 1) >= seen->guess_costs[GUESSES - 1])
        return;
    const double prospect = ms_prospect_of(seen->field, seen->odds, spot);
    if (prospect > 0)
        rank_guess(seen, spot, cost_of_guess(risk, prospect));
}

static void note_frontier(inspection *seen) {
    const ms_field *field = seen->field;
    for (uint32_t spot = 0; (spot = ms_field_next_linked(field, spot)) < field->spots; spot++) {
        if (field->kinds[spot] != MS_SPOT_UNKNOWN)
            continue;
        const double risk = seen->odds->frontier_risks[spot];
        seen->doubt += risk * (1 - risk);
        note_guess(seen, spot, risk);
    }
}

/* Of the interior, only the corners are looked at. Its other cells are taken to lie on an edge. */
static void note_interior(inspection *seen) {
    const ms_field *field = seen->field;
    const double risk = seen->odds->interior_risk;
    const double cost = cost_of_guess(risk, pow(1 - risk, (double)NEIGHBOURS_AT_AN_EDGE));
    for (uint32_t i = 0; i < GUESSES && i < seen->odds->interior; i++)
        rank_guess(seen, MS_NO_SPOT, cost);

    const ms_grid grid = field->grid;
    const ms_point stride = {grid.width > 1 ? grid.width - 1 : 1,
                             grid.height > 1 ? grid.height - 1 : 1};
    for (uint32_t y = 0; y < grid.height; y += stride.y) {
        for (uint32_t x = 0; x < grid.width; x += stride.x) {
            const uint32_t corner = ms_field_spot(field, (ms_point){x, y});
            if (field->kinds[corner] == MS_SPOT_UNKNOWN && !field->links[corner])
                note_guess(seen, corner, risk);
        }
    }
}

double ms_outlook_crowding(const ms_field *field) {
    const double density = (double)field->mines_left / field->unknown;
    return fmin(fmax((density - BEGINNER_DENSITY) / (EXPERT_DENSITY - BEGINNER_DENSITY), 0), 1);
}

ms_outlook ms_outlook_of(const ms_field *field, const ms_odds *odds, double crowding) {
    if (field->unknown == 0)
        return (ms_outlook){0};

    inspection seen = {field, odds, .stuck = 1,
                       .guess_costs = {WORST_GUESS, WORST_GUESS, WORST_GUESS}};
    note_interior(&seen);
    note_frontier(&seen);
    note_safe_cells(&seen);

    double guessing = COST_OF_ANY_GUESS + EXTRA_COST_OF_A_RARE_GUESS * (1 - crowding);
    for (unsigned place = 0; place < GUESSES; place++)
        guessing += guess_weights[place] * seen.guess_costs[place];
    const double guess_cost = seen.stuck * fmax(guessing, 0);
    const double missing = fmax((double)PLENTY_OF_SAFE_CELLS - seen.safe_cells, 0);
    const double later_cost =
        COST_OF_A_MISSING_SAFE_CELL * missing + COST_OF_DOUBT * log1p(seen.doubt);
    return (ms_outlook){
        .cost = guess_cost + crowding * later_cost,
        .guess_cost = guess_cost,
        .next = seen.safe_cells > 0 ? seen.best_safe_cell : seen.best_guess,
    };
}
