/* Estimates the risks in a part that is too hard to count, and bounds its number of mines. */
#include "solver/count/estimate.h"

#include "solver/count/risk.h"

enum {
    MIN_ROUNDS = 4,
    EXTRA_VISITS = 1000000, /* How many spots the rounds after MIN_ROUNDS may visit in all. */
    MAX_ROUNDS = 24,
    CLAIMED = UINT8_MAX, /* The tag of a cell that claim_cells has given to a number. */
};

/* Multiplies the odds of the number's cells by one factor, so that they come nearer to its need. */
static void fit_number(const ms_field *field, uint32_t number, float *risks) {
    const unsigned cells = field->links[number];
    float mined = 0;
    float clear = 0;
    for (unsigned rest = cells; rest; rest &= rest - 1) {
        const float risk = risks[ms_field_toward(field, number, rest)];
        mined += risk;
        clear += 1 - risk;
    }
    const int need = (int)field->needs[number];
    const float factor = (float)need * clear / ((float)(ms_directions_count(cells) - need) * mined);
    for (unsigned rest = cells; rest; rest &= rest - 1) {
        float *risk = &risks[ms_field_toward(field, number, rest)];
        *risk = ms_risk_unproven(*risk * factor / (*risk * factor + (1 - *risk)));
    }
}

double ms_estimate_risks(const ms_field *field, const ms_part *part, float *risks) {
    const uint32_t *end = part->spots + part->spot_count;
    const float density = ms_risk_unproven((double)field->mines_left / field->unknown);
    for (const uint32_t *spot = part->spots; spot < end; spot++)
        risks[*spot] = field->kinds[*spot] == MS_SPOT_UNKNOWN ? density : 0;

    const uint32_t rounds = MIN_ROUNDS + EXTRA_VISITS / part->spot_count;
    for (uint32_t round = 0; round < rounds && round < MAX_ROUNDS; round++)
        for (const uint32_t *spot = part->spots; spot < end; spot++)
            if (field->kinds[*spot] == MS_SPOT_NUMBER)
                fit_number(field, *spot, risks);

    double mines = 0;
    for (const uint32_t *spot = part->spots; spot < end; spot++)
        mines += risks[*spot];
    return mines;
}

/* Tags the number's cells as claimed. Returns false, and tags none, if another number has claimed
 * one of them. */
static bool claim_cells(const ms_field *field, uint32_t number) {
    for (unsigned rest = field->links[number]; rest; rest &= rest - 1)
        if (field->tags[ms_field_toward(field, number, rest)] == CLAIMED)
            return false;
    for (unsigned rest = field->links[number]; rest; rest &= rest - 1)
        field->tags[ms_field_toward(field, number, rest)] = CLAIMED;
    return true;
}

ms_range ms_estimate_bounds(const ms_field *field, const ms_part *part) {
    /* Among numbers that share no cell, no mine or safe cell is counted twice. So their mines add
     * up to a lower bound, and their safe cells come off the upper bound. */
    ms_range mines = {0, (int32_t)part->cell_count};
    for (uint32_t i = 0; i < part->spot_count; i++) {
        const uint32_t spot = part->spots[i];
        if (field->kinds[spot] == MS_SPOT_NUMBER && claim_cells(field, spot)) {
            mines.low += field->needs[spot];
            mines.high -= ms_directions_count(field->links[spot]) - field->needs[spot];
        }
    }
    return mines;
}
