/* Lays mines at random. A seed must give the same board in every release: see docs/rules.md. */
#include "minesweeper/layout.h"

#include <string.h>

unsigned ms_layout_spared(const ms_settings *settings, uint32_t first,
                          uint32_t spared[MS_MAX_SPARED]) {
    if (settings->first_click == MS_FIRST_CLICK_ANY)
        return 0;

    unsigned count = 0;
    if (settings->first_click == MS_FIRST_CLICK_OPENING)
        count = ms_grid_neighbours(settings->grid, first, spared);
    if (settings->mines + count + 1 > ms_grid_cells(settings->grid))
        count = 0;

    unsigned place = count;
    for (; place > 0 && spared[place - 1] > first; place--)
        spared[place] = spared[place - 1];
    spared[place] = first;
    return count + 1;
}

void ms_layout_lay(const ms_settings *settings, uint32_t first, ms_rng *rng, uint8_t *layout) {
    uint32_t spared[MS_MAX_SPARED];
    const unsigned spared_count = ms_layout_spared(settings, first, spared);
    uint32_t length = ms_grid_cells(settings->grid) - spared_count;

    /* Floyd's sampling over the allowed cells alone: a shuffle that needs no array of its own. */
    memset(layout, 0, length);
    for (uint32_t last = length - settings->mines; last < length; last++) {
        const uint32_t drawn = ms_rng_below(rng, last + 1);
        layout[layout[drawn] ? last : drawn] = 1;
    }

    /* Then each spared cell is inserted at its place, which moves the later cells along. */
    for (unsigned i = 0; i < spared_count; i++, length++) {
        memmove(&layout[spared[i] + 1], &layout[spared[i]], length - spared[i]);
        layout[spared[i]] = 0;
    }
}

bool ms_layout_is_always_won(const ms_settings *settings, uint32_t first) {
    uint32_t spared[MS_MAX_SPARED];
    const unsigned spared_count = ms_layout_spared(settings, first, spared);
    const ms_grid grid = settings->grid;
    const uint32_t cells = ms_grid_cells(grid);
    /* In a line of five with an opening in its middle, the mine is at one end, and the cascade
     * reaches the other. On any other board, some mine can hide a safe cell. */
    const bool middle_of_five = cells == 5 && first == 2 && spared_count == 3;
    return settings->mines == 0 || settings->mines + spared_count == cells || middle_of_five;
}
