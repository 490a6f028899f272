/* Where the mines are. A layout is one byte a cell: 1 for a mine, 0 for a safe cell. */
#ifndef MINESWEEPER_LAYOUT_H
#define MINESWEEPER_LAYOUT_H

#include "minesweeper/grid.h"
#include "minesweeper/rng.h"

/* The values are stored in journals. */
typedef enum {
    MS_FIRST_CLICK_OPENING = 0,
    MS_FIRST_CLICK_SAFE = 1,
    MS_FIRST_CLICK_ANY = 2,
} ms_first_click;

/* The grade of a no-guess board: see docs/no-guess.md. The values are stored in journals. */
typedef enum {
    MS_LOGIC_NONE = 0,
    MS_LOGIC_EASY = 1,
    MS_LOGIC_MEDIUM = 2,
    MS_LOGIC_HARD = 3,
} ms_logic;

typedef struct {
    ms_grid grid;
    uint32_t mines; /* Fewer than the cells. */
    ms_first_click first_click;
    ms_logic logic; /* Any but MS_LOGIC_NONE goes with `no_guess`. */
    bool no_guess;
    bool seeded;
    uint64_t seed;
} ms_settings;

typedef struct {
    uint32_t bbbv;        /* 3BV: the fewest clicks that clear the board without chords. */
    uint32_t bbbv_solved; /* The part of the 3BV that was cleared. */
    uint32_t openings;
} ms_stats;

/* Fills `layout` with random mines, for a game whose first reveal is cell `first`. Every layout
 * that `first_click` allows is equally likely. It makes one draw for each mine, at any density.
 * `logic`, `no_guess` and `seed` are not read. */
void ms_layout_lay(const ms_settings *settings, uint32_t first, ms_rng *rng, uint8_t *layout);

enum {
    MS_MAX_SPARED = MS_MAX_NEIGHBOURS + 1
};

/* Writes the cells that a first reveal of `first` keeps free of mines, in reading order, and
 * returns how many there are. */
unsigned ms_layout_spared(const ms_settings *settings, uint32_t first,
                          uint32_t spared[MS_MAX_SPARED]);

/* Whether a reveal of cell `first` wins every layout that ms_layout_lay can make for it. */
bool ms_layout_is_always_won(const ms_settings *settings, uint32_t first);

#endif
