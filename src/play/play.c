/* Creates games and makes moves, laying the mines when a first reveal needs them. */
#include "minesweeper/play.h"

#include <stdlib.h>

#include "minesweeper/no_guess.h"
#include "minesweeper/system.h"
#include "play/challenges/results.h"

enum {
    /* While a layout is being made, another player can flag the cell that it was made for. The
     * first reveal is then a later move of the batch, which needs a layout of its own. */
    MAX_LAYOUTS_A_BATCH = 4,

    BRIEF_WORK = 20000, /* About 0.2 ms. */
};

/* A brief search is tried only where it nearly always succeeds: on a board with no grade that is
 * not narrow, and no larger or denser than expert. One that gives up is wasted. If that were
 * common, the boards that are quick to find would also come up more often than the others. */
static bool suits_brief_search(const ms_settings *settings) {
    const ms_grid grid = settings->grid;
    const uint32_t cells = ms_grid_cells(grid);
    return settings->logic == MS_LOGIC_NONE && grid.width >= 8 && grid.height >= 8 &&
           cells <= 30 * 16 && settings->mines <= cells * 21 / 100;
}

static ms_result search_briefly(const ms_settings *settings, uint32_t first, ms_rng *rng,
                                uint8_t *layout) {
    const ms_result result = ms_no_guess_search(settings, first, rng, BRIEF_WORK, layout);
    return result == MS_NO_GUESS_FAILED ? MS_NEEDS_SEARCH : result;
}

ms_result ms_play_make_layout(const ms_settings *settings, uint32_t first, ms_patience patience,
                              uint8_t **layout) {
    if (settings->no_guess && patience == MS_BRIEF_SEARCH && !suits_brief_search(settings))
        return MS_NEEDS_SEARCH;
    *layout = malloc(ms_grid_cells(settings->grid));
    if (!*layout)
        return MS_NO_MEMORY;

    ms_rng rng = ms_rng_from_seed(settings->seed);
    if (!settings->seeded)
        ms_system_random(&rng, sizeof rng);
    if (settings->no_guess)
        return patience == MS_BRIEF_SEARCH ? search_briefly(settings, first, &rng, *layout)
                                           : ms_no_guess_lay(settings, first, &rng, *layout);
    ms_layout_lay(settings, first, &rng, *layout);
    return MS_OK;
}

/* The first reveal is made before the store sees the game, so there is nothing to take back. */
static ms_result create_with_layout(ms_store *store, const ms_new_game *wanted,
                                    const uint8_t *layout, ms_stored_game **stored) {
    const int64_t now = ms_system_wall_ms();
    ms_game *game = ms_game_new(&wanted->settings, wanted->deal ? NULL : wanted->layout, now);
    if (!game)
        return MS_NO_MEMORY;
    const ms_move start = {MS_ACTION_REVEAL, .cell = wanted->start};
    ms_game_set_batched(game, true);
    const ms_result result = wanted->has_start ? ms_game_play(game, start, layout, now) : MS_OK;
    if (result == MS_OK)
        return ms_store_create_game(store, game, wanted->id, wanted->deal, stored);
    ms_game_free(game);
    return result;
}

ms_result ms_play_create(ms_store *store, const ms_new_game *wanted, ms_patience patience,
                         ms_stored_game **stored) {
    uint8_t *layout = NULL;
    ms_result result = MS_OK;
    if (wanted->has_start && !wanted->layout)
        result = ms_play_make_layout(&wanted->settings, wanted->start, patience, &layout);
    if (result == MS_OK)
        result = create_with_layout(store, wanted, layout ? layout : wanted->layout, stored);
    free(layout);
    return result;
}

static ms_result make_moves(ms_store *store, ms_stored_game *stored, ms_batch batch,
                            ms_patience patience, ms_batch_outcome *outcome) {
    ms_result result = ms_store_play(store, stored, &batch, ms_system_wall_ms(), outcome);
    for (int layouts = 0; result == MS_NEEDS_LAYOUT; layouts++) {
        if (layouts == MAX_LAYOUTS_A_BATCH)
            return MS_CONTENDED;
        uint8_t *layout = NULL;
        batch.layout_cell = batch.moves[outcome->reached].cell;
        result = ms_play_make_layout(ms_stored_game_settings(stored), batch.layout_cell, patience,
                                     &layout);
        batch.layout = layout;
        if (result == MS_OK)
            result = ms_store_play(store, stored, &batch, ms_system_wall_ms(), outcome);
        free(layout);
    }
    return result;
}

/* Each of these answers tells the client how the game stands. */
static bool shows_ending(ms_result result, const ms_batch_outcome *outcome) {
    return (result == MS_OK || result == MS_GAME_OVER || result == MS_VERSION_CONFLICT) &&
           ms_status_ended(outcome->after.status);
}

ms_result ms_play_moves(ms_store *store, ms_stored_game *stored, ms_batch batch,
                        ms_patience patience, ms_batch_outcome *outcome) {
    const ms_deal *deal = ms_stored_game_deal(stored);
    if (!deal)
        return make_moves(store, stored, batch, patience, outcome);

    ms_result result = ms_results_load_challenge(store, deal);
    if (result == MS_OK)
        result = make_moves(store, stored, batch, patience, outcome);
    const ms_result reported =
        shows_ending(result, outcome) ? ms_results_report(store, stored) : MS_OK;
    return reported == MS_OK ? result : reported;
}
