/* Finds puzzles by playing small random games until a position of the wanted kind comes up.
 *
 * The player takes the easy way first. It flags the mines that one number proves, and then opens
 * the cells that one number proves safe. Where there is none, it is stuck, and asks the solver. A
 * position is a puzzle if the coach explains it with the wanted rule, and if a blind pick would
 * most likely miss. The frontier is the hidden cells that have no flag and touch a number.
 *
 * Each game has the same chance to hold a puzzle, so the search needs no limit. */
#include "minesweeper/puzzle.h"

#include <stdlib.h>

enum {
    MIN_SIDE = 8,
    MIN_MINES_PERCENT = 16, /* From about as dense as an intermediate board to an expert one. */
    MAX_MINES_PERCENT = 22,
    MIN_OPEN = 15, /* Each game draws how many cells must be open, so that not all are openings. */
    MAX_OPEN = 45,
    FRONTIER_FOR_EACH_ANSWER = 3,
};

typedef struct {
    ms_position position; /* Its symbols are the next member. */
    char symbols[MS_PUZZLE_MAX_CELLS];
    uint8_t layout[MS_PUZZLE_MAX_CELLS];
    uint32_t cells;
    uint32_t open;
    uint32_t least_open;
    uint32_t near; /* Stands in for the last move, so that explanations favour no corner. */

    /* Of the neighbours of each cell. */
    struct {
        uint32_t cells[MS_MAX_NEIGHBOURS];
        uint8_t count, mines, flags, open;
    } around[MS_PUZZLE_MAX_CELLS];
} game;

static uint32_t draw_between(ms_rng *rng, uint32_t low, uint32_t high) {
    return low + ms_rng_below(rng, high - low + 1);
}

static bool is_open(const game *self, uint32_t cell) {
    return self->symbols[cell] != MS_SYMBOL_HIDDEN && self->symbols[cell] != MS_SYMBOL_FLAG;
}

static void reveal(game *self, uint32_t cell) {
    if (self->symbols[cell] != MS_SYMBOL_HIDDEN)
        return;
    self->symbols[cell] = (char)('0' + self->around[cell].mines);
    self->open++;
    for (unsigned i = 0; i < self->around[cell].count; i++) {
        const uint32_t neighbour = self->around[cell].cells[i];
        self->around[neighbour].open++;
        if (self->around[cell].mines == 0)
            reveal(self, neighbour);
    }
}

static void flag(game *self, uint32_t cell) {
    if (self->symbols[cell] != MS_SYMBOL_HIDDEN)
        return;
    self->symbols[cell] = MS_SYMBOL_FLAG;
    for (unsigned i = 0; i < self->around[cell].count; i++)
        self->around[self->around[cell].cells[i]].flags++;
}

static void start_game(game *self, ms_rng *rng) {
    ms_settings settings = {.first_click = MS_FIRST_CLICK_OPENING};
    settings.grid.width = draw_between(rng, MIN_SIDE, MS_PUZZLE_MAX_SIDE);
    settings.grid.height = draw_between(rng, MIN_SIDE, MS_PUZZLE_MAX_SIDE);
    const uint32_t cells = ms_grid_cells(settings.grid);
    settings.mines = cells * draw_between(rng, MIN_MINES_PERCENT, MAX_MINES_PERCENT) / 100;
    *self = (game){.position = {settings.grid, settings.mines, self->symbols}, .cells = cells};
    self->least_open = draw_between(rng, MIN_OPEN, MAX_OPEN);
    self->near = ms_rng_below(rng, cells);

    const uint32_t first = ms_rng_below(rng, cells);
    ms_layout_lay(&settings, first, rng, self->layout);
    for (uint32_t cell = 0; cell < cells; cell++) {
        self->symbols[cell] = MS_SYMBOL_HIDDEN;
        const unsigned count = ms_grid_neighbours(settings.grid, cell, self->around[cell].cells);
        self->around[cell].count = (uint8_t)count;
        for (unsigned i = 0; i < count; i++)
            self->around[cell].mines += self->layout[self->around[cell].cells[i]];
    }
    reveal(self, first);
}

/* Whether this is a number with a hidden neighbour that has no flag. */
static bool is_unfinished(const game *self, uint32_t cell) {
    return is_open(self, cell) &&
           self->around[cell].open + self->around[cell].flags < self->around[cell].count;
}

/* Flags the mines that one number proves. Then lists the numbers that have all their flags and
 * other hidden neighbours too, and returns how many there are. */
static uint32_t find_chords(game *self, uint32_t numbers[MS_PUZZLE_MAX_CELLS]) {
    for (uint32_t cell = 0; cell < self->cells; cell++)
        if (is_unfinished(self, cell) &&
            self->around[cell].open + self->around[cell].mines == self->around[cell].count)
            for (unsigned i = 0; i < self->around[cell].count; i++)
                flag(self, self->around[cell].cells[i]);

    uint32_t count = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++)
        if (is_unfinished(self, cell) && self->around[cell].flags == self->around[cell].mines)
            numbers[count++] = cell;
    return count;
}

/* Whether the numbers from this cell on, a `stride` apart, still need these mines. */
static bool starts_row(const game *self, uint32_t cell, uint32_t stride, const char *needs) {
    for (; *needs; needs++, cell += stride)
        if (cell >= self->cells || !is_unfinished(self, cell) ||
            self->around[cell].mines - self->around[cell].flags != *needs - '0')
            return false;
    return true;
}

/* The two long patterns are rare, and a look for their numbers costs far less than the solver. It
 * may err towards yes, since the coach has the last word. */
static bool may_hold(const game *self, ms_named_pattern pattern) {
    static const char *const rows[MS_PATTERN_COUNT] = {
        [MS_PATTERN_1_2_1] = "121", [MS_PATTERN_1_2_2_1] = "1221"};
    bool found = rows[pattern] == NULL;
    for (uint32_t cell = 0; !found && cell < self->cells; cell++)
        found = starts_row(self, cell, 1, rows[pattern]) ||
                starts_row(self, cell, self->position.grid.width, rows[pattern]);
    return found;
}

/* Opens all that is proven safe. Where nothing is, it makes a guess that turns out well. */
static void play_on(game *self, const ms_analysis *analysis, ms_rng *rng) {
    const uint32_t open_before = self->open;
    for (uint32_t cell = 0; cell < self->cells; cell++)
        if (analysis->verdicts[cell] == MS_VERDICT_SAFE)
            reveal(self, cell);
    while (self->open == open_before) {
        const uint32_t cell = ms_rng_below(rng, self->cells);
        if (!self->layout[cell])
            reveal(self, cell);
    }
}

/* The share of the frontier that is safe, or 0 where the position would make a poor puzzle. One
 * with a safe cell off the frontier does, since all such cells are then safe and any of them would
 * do. */
static double chance_of(const game *self, const ms_analysis *analysis, bool flags) {
    uint32_t frontier = 0;
    uint32_t safe = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        const bool is_safe = analysis->verdicts[cell] == MS_VERDICT_SAFE;
        if (is_safe && self->around[cell].open == 0)
            return 0;
        safe += is_safe;
        frontier += self->around[cell].open > 0 &&
                    (flags ? self->symbols[cell] == MS_SYMBOL_HIDDEN : !is_open(self, cell));
    }
    return safe > 0 && safe * FRONTIER_FOR_EACH_ANSWER <= frontier ? (double)safe / frontier : 0;
}

/* The step to learn, which is the only one that takes more than one number, or else the last. NULL
 * where several take more, or where there is no step. */
static const ms_step *hardest_step(const ms_explanation *explanation) {
    const ms_step *hardest = NULL;
    for (uint32_t i = 0; i < explanation->step_count; i++) {
        if (!hardest || hardest->rule == MS_RULE_ONE_NUMBER)
            hardest = &explanation->steps[i];
        else if (explanation->steps[i].rule != MS_RULE_ONE_NUMBER)
            return NULL;
    }
    return hardest;
}

/* Writes the position as a puzzle. Its explanation is NULL where it is not of this kind. */
static ms_result pose(const game *self, const ms_analysis *analysis, ms_puzzle_kind kind,
                      ms_puzzle *puzzle) {
    const bool flags = kind.flags && kind.rule != MS_RULE_ONE_NUMBER;
    *puzzle = (ms_puzzle){self->position.grid, self->position.mines,
                          .chance = chance_of(self, analysis, flags)};
    if (puzzle->chance == 0)
        return MS_OK;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        puzzle->symbols[cell] = self->symbols[cell];
        if (!flags && !is_open(self, cell))
            puzzle->symbols[cell] = MS_SYMBOL_HIDDEN;
        puzzle->verdicts[cell] = analysis->verdicts[cell];
    }

    const ms_position position = {puzzle->grid, puzzle->mines, puzzle->symbols};
    ms_explanation *explanation = ms_coach_explain(&position, analysis, self->near);
    if (!explanation)
        return MS_NO_MEMORY;
    const ms_step *step = hardest_step(explanation);
    if (step && step->rule == kind.rule &&
        (kind.pattern == MS_PATTERN_NONE || step->pattern == kind.pattern)) {
        puzzle->pattern = step->pattern;
        puzzle->explanation = explanation;
    } else {
        free(explanation);
    }
    return MS_OK;
}

/* Takes a position only if it is the same kind of puzzle with flags and without. */
static ms_result try_position(const game *self, const ms_analysis *analysis, ms_puzzle_kind kind,
                              ms_puzzle *puzzle) {
    ms_puzzle flagged;
    ms_result result =
        pose(self, analysis, (ms_puzzle_kind){kind.rule, kind.pattern, true}, &flagged);
    if (!flagged.explanation)
        return result;
    ms_puzzle bare;
    result = pose(self, analysis, (ms_puzzle_kind){kind.rule, kind.pattern, false}, &bare);
    if (bare.explanation && bare.pattern == flagged.pattern) {
        ms_puzzle *taken = kind.flags ? &flagged : &bare;
        *puzzle = *taken;
        taken->explanation = NULL;
    }
    free(flagged.explanation);
    free(bare.explanation);
    return result;
}

/* Plays until `puzzle` has an explanation, or the game is won, or a new game is the better bet. */
static ms_result play_game(game *self, ms_puzzle_kind kind, ms_rng *rng, ms_puzzle *puzzle) {
    ms_result result = MS_OK;
    while (result == MS_OK && !puzzle->explanation &&
           self->open + self->position.mines < self->cells) {
        uint32_t chords[MS_PUZZLE_MAX_CELLS];
        const uint32_t chord_count = find_chords(self, chords);
        const bool stuck = chord_count == 0;
        if (stuck && !may_hold(self, kind.pattern))
            break;
        const bool candidate =
            self->open >= self->least_open && stuck == (kind.rule != MS_RULE_ONE_NUMBER);
        if (stuck || candidate) {
            ms_analysis analysis;
            result = ms_solver_analyse_plainly(&self->position, &analysis);
            if (result == MS_OK && candidate && analysis.exact)
                result = try_position(self, &analysis, kind, puzzle);
            if (result == MS_OK && stuck)
                play_on(self, &analysis, rng);
            ms_solver_close_analysis(&analysis);
        }
        for (const uint32_t *number = chords; number < chords + chord_count; number++)
            for (unsigned i = 0; i < self->around[*number].count; i++)
                reveal(self, self->around[*number].cells[i]);
    }
    return result;
}

ms_result ms_puzzle_make(ms_puzzle_kind kind, uint64_t seed, ms_puzzle *puzzle) {
    /* Each rule plays other games, so that one puzzle never shows the mines of another. */
    ms_rng rng = ms_rng_from_seed(seed * (MS_RULE_TOTAL + 1) + kind.rule);
    ms_result result = MS_OK;
    for (puzzle->explanation = NULL; result == MS_OK && !puzzle->explanation;) {
        game self;
        start_game(&self, &rng);
        result = play_game(&self, kind, &rng, puzzle);
    }
    return result;
}
