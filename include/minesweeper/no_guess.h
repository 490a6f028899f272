/* Layouts that logic alone can clear. See docs/no-guess.md. */
#ifndef MINESWEEPER_NO_GUESS_H
#define MINESWEEPER_NO_GUESS_H

#include "minesweeper/layout.h"
#include "minesweeper/result.h"

/* The most mines that ms_no_guess_lay takes on this grid. It takes any smaller number too. */
uint32_t ms_no_guess_max_mines(ms_grid grid);

/* Fills `layout` so that a reveal of cell `first` opens a 0 and no later move needs a guess.
 * Its work is limited by a count and not by a clock, so the result is the same on every machine.
 * Fails with MS_NO_GUESS_FAILED or MS_NO_MEMORY, and then `layout` holds nothing of use. Only
 * `grid` and `mines` are read from the settings. */
ms_result ms_no_guess_lay(const ms_settings *settings, uint32_t first, ms_rng *rng,
                          uint8_t *layout);

#endif
