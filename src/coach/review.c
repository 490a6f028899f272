/* Judges the reveals and chords of a game. An analysis takes time in proportion to the board, and
 * most moves need none: the last one has proven their cells safe, which stays true, or the numbers
 * next to them do. */
#include <stdlib.h>

#include "minesweeper/coach.h"

enum {
    STEPS_A_MOVE = 1000,
    CELLS_AT_A_TIME = 256,
};

ms_result ms_reviewer_open(ms_reviewer *reviewer, const ms_game *game, uint32_t since) {
    const uint32_t seen =
        since < ms_game_version(game) ? ms_game_move_seen(game, since + 1) : since;
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    *reviewer = (ms_reviewer){
        .version = seen,
        .settings = *ms_game_settings(game),
        .symbols = malloc(cells),
        .seen_version = seen,
        .opened = ms_game_summary(game, seen).opened,
    };
    if (!reviewer->symbols)
        return MS_NO_MEMORY;
    ms_game_draw(game, seen, 0, cells, reviewer->symbols);
    while (reviewer->version < since)
        ms_reviewer_read(reviewer, game);
    return MS_OK;
}

void ms_reviewer_close(ms_reviewer *reviewer) {
    ms_solver_close_analysis(&reviewer->analysis);
    free(reviewer->symbols);
}

/* A chord clicks the hidden neighbours that have no mark. */
static ms_click click_of(const ms_reviewer *reviewer) {
    const ms_move move = reviewer->move;
    if (move.action == MS_ACTION_REVEAL)
        return (ms_click){{move.cell}, 1};
    uint32_t around[MS_MAX_NEIGHBOURS];
    const unsigned count = ms_grid_neighbours(reviewer->settings.grid, move.cell, around);
    ms_click click = {.count = 0};
    for (unsigned i = 0; i < count; i++)
        if (reviewer->symbols[around[i]] == MS_SYMBOL_HIDDEN)
            click.cells[click.count++] = around[i];
    return click;
}

/* Shows what the player knew of the move that was read last, without any reply. Another move
 * follows it, so it opened no mine. */
static void draw_move(ms_reviewer *reviewer) {
    static const char marks[] = {
        [MS_MARK_NONE] = MS_SYMBOL_HIDDEN,
        [MS_MARK_FLAG] = MS_SYMBOL_FLAG,
        [MS_MARK_QUESTION] = MS_SYMBOL_QUESTION,
    };
    const ms_move move = reviewer->move;
    if (move.action == MS_ACTION_FLAG) {
        reviewer->symbols[move.cell] = marks[move.mark];
        return;
    }
    const ms_click safe = click_of(reviewer);
    for (unsigned i = 0; i < safe.count; i++)
        reviewer->symbols[safe.cells[i]] = MS_SYMBOL_UNSEEN;
    /* The settings may promise that the first click opens its neighbours too. */
    uint32_t spared[MS_MAX_SPARED];
    const unsigned count =
        reviewer->is_first_click ? ms_layout_spared(&reviewer->settings, move.cell, spared) : 0;
    for (unsigned i = 0; i < count; i++)
        if (reviewer->symbols[spared[i]] == MS_SYMBOL_HIDDEN)
            reviewer->symbols[spared[i]] = MS_SYMBOL_UNSEEN;
}

/* Shows the numbers that the next move's player saw. Marks open nothing, so they hide nothing. */
static void draw_numbers(ms_reviewer *reviewer, const ms_game *game) {
    const uint32_t seen = ms_game_move_seen(game, reviewer->version + 1);
    if (reviewer->seen_version < seen)
        reviewer->seen_version = seen;
    while (reviewer->seen_version < reviewer->version &&
           ms_game_move(game, reviewer->seen_version + 1).action == MS_ACTION_FLAG)
        reviewer->seen_version++;

    const uint32_t opened = ms_game_summary(game, reviewer->seen_version).opened;
    while (reviewer->opened < opened) {
        ms_opened_cell cells[CELLS_AT_A_TIME];
        const uint32_t left = opened - reviewer->opened;
        const uint32_t count = left < CELLS_AT_A_TIME ? left : CELLS_AT_A_TIME;
        ms_game_opened(game, reviewer->opened, count, cells);
        for (uint32_t i = 0; i < count; i++)
            reviewer->symbols[ms_grid_index(reviewer->settings.grid, cells[i].at)] =
                (char)('0' + cells[i].adjacent);
        reviewer->opened += count;
    }
}

/* A chord opens nothing unless its number equals the flags around it. So its player can count on
 * that number even without having seen it, as in a double click that opens a cell and chords it. */
static void draw_chorded_number(ms_reviewer *reviewer) {
    uint32_t around[MS_MAX_NEIGHBOURS];
    int flags = 0;
    for (unsigned i = ms_grid_neighbours(reviewer->settings.grid, reviewer->move.cell, around);
         i-- > 0;)
        flags += reviewer->symbols[around[i]] == MS_SYMBOL_FLAG;
    reviewer->symbols[reviewer->move.cell] = (char)('0' + flags);
}

/* Other programs never lay a mine under the first reveal, and a start that came with the game's
 * creation was not the player's choice. */
static bool starts_safely(const ms_game *game, uint32_t seen_version) {
    const ms_recording *recording = ms_game_recording(game);
    return (recording && ms_recording_is_of_mouse(recording)) ||
           (seen_version == 0 && ms_game_move_is_batched(game, 1));
}

bool ms_reviewer_read(ms_reviewer *reviewer, const ms_game *game) {
    const ms_summary before = ms_game_summary(game, reviewer->version);
    if (reviewer->seen_version < reviewer->version) {
        draw_move(reviewer);
        draw_numbers(reviewer, game);
    }
    const ms_summary after = ms_game_summary(game, ++reviewer->version);
    reviewer->move = ms_game_move(game, reviewer->version);
    if (reviewer->move.action == MS_ACTION_CHORD)
        draw_chorded_number(reviewer);
    reviewer->think_ms = after.elapsed_ms - before.elapsed_ms;
    reviewer->is_first_click = before.opened == 0;
    reviewer->is_given_start = reviewer->is_first_click && after.status != MS_STATUS_LOST &&
                               starts_safely(game, reviewer->seen_version);
    reviewer->steps += STEPS_A_MOVE;
    return ms_action_opens_cells(reviewer->move.action);
}

static bool is_number(const ms_reviewer *reviewer, uint32_t cell) {
    return reviewer->symbols[cell] >= '0' && reviewer->symbols[cell] <= '8';
}

static bool had_verdict(const ms_reviewer *reviewer, uint32_t cell, ms_verdict verdict) {
    return reviewer->analysis.verdicts && reviewer->analysis.verdicts[cell] == verdict;
}

typedef bool cell_test(const ms_reviewer *reviewer, uint32_t cell);

/* Whether a number next to `cell` shows just how many of its own neighbours pass the test. */
static bool is_beside_number_of(const ms_reviewer *reviewer, uint32_t cell, cell_test *passes) {
    const ms_grid grid = reviewer->settings.grid;
    uint32_t numbers[MS_MAX_NEIGHBOURS];
    for (unsigned n = ms_grid_neighbours(grid, cell, numbers); n-- > 0;) {
        if (!is_number(reviewer, numbers[n]))
            continue;
        uint32_t around[MS_MAX_NEIGHBOURS];
        int passing = 0;
        for (unsigned i = ms_grid_neighbours(grid, numbers[n], around); i-- > 0;)
            passing += passes(reviewer, around[i]);
        if (passing == reviewer->symbols[numbers[n]] - '0')
            return true;
    }
    return false;
}

static bool may_be_mine(const ms_reviewer *reviewer, uint32_t cell) {
    return !is_number(reviewer, cell) && reviewer->symbols[cell] != MS_SYMBOL_UNSEEN &&
           !had_verdict(reviewer, cell, MS_VERDICT_SAFE);
}

static bool is_plain_mine(const ms_reviewer *reviewer, uint32_t cell) {
    return may_be_mine(reviewer, cell) && (had_verdict(reviewer, cell, MS_VERDICT_MINE) ||
                                           is_beside_number_of(reviewer, cell, may_be_mine));
}

static bool is_plainly_safe(const ms_reviewer *reviewer, const ms_click *click) {
    bool safe = true;
    for (const uint32_t *cell = click->cells; safe && cell < click->cells + click->count; cell++)
        safe = had_verdict(reviewer, *cell, MS_VERDICT_SAFE) ||
               (!is_plain_mine(reviewer, *cell) &&
                is_beside_number_of(reviewer, *cell, is_plain_mine));
    return safe;
}

/* Before the first reveal every cell has the same risk, which the settings give. */
static void judge_first_click(const ms_reviewer *reviewer, ms_judgement *judgement) {
    judgement->best = ms_solver_first_choice(&reviewer->settings, reviewer->symbols);
    judgement->mine_probability = judgement->best.mine_probability;
    judgement->verdict = judgement->mine_probability == 0 ? MS_MOVE_SAFE : MS_MOVE_FORCED_GUESS;
}

static ms_move_verdict verdict_of(ms_click_risk risk, ms_choice best) {
    if (risk.mine_probability == 0)
        return MS_MOVE_SAFE;
    if (risk.mine_probability == 1)
        return MS_MOVE_KNOWN_MINE;
    if (best.mine_probability > 0 || risk.unavoidable)
        return MS_MOVE_FORCED_GUESS;
    return MS_MOVE_NEEDLESS_GUESS;
}

ms_result ms_reviewer_judge(ms_reviewer *reviewer, ms_judgement *judgement) {
    *judgement = (ms_judgement){reviewer->version,
                                reviewer->move,
                                MS_MOVE_SAFE,
                                .exact = true,
                                .seen_version = reviewer->seen_version,
                                .think_ms = reviewer->think_ms};
    if (reviewer->is_given_start)
        return MS_OK;
    if (reviewer->is_first_click) {
        judge_first_click(reviewer, judgement);
        return MS_OK;
    }
    ms_analysis *analysis = &reviewer->analysis;
    const ms_click click = click_of(reviewer);
    if (is_plainly_safe(reviewer, &click))
        return MS_OK;

    const ms_position position = {reviewer->settings.grid, reviewer->settings.mines,
                                  reviewer->symbols};
    ms_click_risk risk;
    ms_solver_close_analysis(analysis);
    const ms_result result = ms_solver_analyse_click(&position, &click, analysis, &risk);
    if (result != MS_OK)
        return result;
    reviewer->steps += analysis->steps;
    judgement->verdict = verdict_of(risk, analysis->best);
    judgement->mine_probability = risk.mine_probability;
    judgement->best = analysis->best;
    judgement->exact = risk.exact && (analysis->exact || analysis->best.mine_probability == 0);
    return MS_OK;
}
