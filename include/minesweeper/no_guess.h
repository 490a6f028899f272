/* Layouts that logic alone can clear. See docs/no-guess.md. */
#ifndef MINESWEEPER_NO_GUESS_H
#define MINESWEEPER_NO_GUESS_H

#include "minesweeper/layout.h"
#include "minesweeper/result.h"

/* The most mines that ms_no_guess_lay takes on this grid. It takes any smaller number too. */
uint32_t ms_no_guess_max_mines(ms_grid grid);

/* The boards that can be given a grade. All the bounds are included. */
typedef struct {
    uint32_t min_side;
    uint32_t max_side;
    uint32_t min_mines;
    uint32_t max_mines;
} ms_logic_range;

/* `logic` is not MS_LOGIC_NONE. The bounds on the mines are for `grid`, and hold only if its sides
 * are in range. */
ms_logic_range ms_no_guess_range(ms_logic logic, ms_grid grid);

static inline bool ms_logic_range_has_grid(ms_logic_range range, ms_grid grid) {
    return grid.width >= range.min_side && grid.width <= range.max_side &&
           grid.height >= range.min_side && grid.height <= range.max_side;
}

/* Fills `layout` so that a reveal of cell `first` opens a 0 and no later move needs a guess.
 * With a `logic`, the board also has that grade, and the first reveal does not win it.
 * Its work is limited by a count and not by a clock, so the result is the same on every machine.
 * Fails with MS_NO_GUESS_FAILED or MS_NO_MEMORY, and then `layout` holds nothing of use. Only
 * `grid`, `mines` and `logic` are read from the settings. */
ms_result ms_no_guess_lay(const ms_settings *settings, uint32_t first, ms_rng *rng,
                          uint8_t *layout);

/* As ms_no_guess_lay, but it gives up once its count of work passes `max_work`. It has no cap on
 * the mines, which must leave room for an opening. */
ms_result ms_no_guess_search(const ms_settings *settings, uint32_t first, ms_rng *rng,
                             uint64_t max_work, uint8_t *layout);

#endif
