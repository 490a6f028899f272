/* Finds a cell's prospect: leaves out the neighbours whose mines a number has counted already, and
 * multiplies the safety of the rest. */
#include "solver/guess/prospect.h"

/* The directions to the unknown neighbours of `spot`, less the cells of each number that has all of
 * its cells there. Of two such numbers that overlap, only one is used: their sum can still vary. */
static unsigned uncounted_around(const ms_field *field, uint32_t spot) {
    const unsigned around = ms_field_around(field, spot, MS_SPOT_UNKNOWN);

    /* The pictures here (see ms_directions_picture) have `spot` at (3, 3). */
    const uint64_t centre = (uint64_t)1 << (3 * 8 + 3);
    uint64_t uncounted = ms_directions_picture(around) << (2 * 8 + 2);
    for (uint64_t rest = ms_field_numbers_near(field, spot, around); rest; rest &= rest - 1) {
        const uint32_t pixel = (uint32_t)__builtin_ctzll(rest);
        const uint32_t number = ms_field_spot_in_picture(field, spot, pixel);
        const uint64_t cells = ms_directions_picture(field->links[number]) << (pixel - (8 + 1));
        if ((cells & ~centre & ~uncounted) == 0)
            uncounted &= ~cells;
    }
    return ms_picture_directions(uncounted >> (2 * 8 + 2));
}

double ms_prospect_of(const ms_field *field, const ms_odds *odds, uint32_t spot) {
    const unsigned uncounted = uncounted_around(field, spot);
    double all_safe = uncounted ? 1 : 0;
    for (unsigned rest = uncounted; rest; rest &= rest - 1)
        all_safe *= 1 - ms_odds_risk(odds, field, ms_field_toward(field, spot, rest));
    return all_safe;
}
