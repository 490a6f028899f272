/* Reports the results of dealt games, and finds those that were never reported. */
#include "play/challenges/results.h"

#include "minesweeper/system.h"

enum {
    GAMES_A_SEARCH = 1000 /* In one request. Each may take a trip to the journal. */
};

ms_result ms_results_load_challenge(ms_store *store, const ms_deal *deal) {
    if (!ms_store_has_journal(store))
        return MS_OK;
    ms_stored_challenge *stored = NULL;
    const ms_result result =
        ms_store_open_challenge(store, &deal->challenge, MS_TO_PLAY, ms_system_wall_ms(), &stored);
    ms_store_release_challenge(store, stored);
    return result == MS_BUSY || result == MS_UNAVAILABLE ? result : MS_OK;
}

/* Fills in how and when the game ended. False where it is still in play. A game's own clock may be
 * ahead of the server's, but it has certainly ended by `now`. */
static bool read_ending(ms_stored_game *game, int64_t now, ms_event *event) {
    const ms_view view = ms_stored_game_lock(game);
    const ms_summary summary = ms_game_summary(view.game, view.version);
    const ms_settings *settings = ms_game_settings(view.game);
    const int64_t ended_at = ms_game_created_at(view.game) + summary.elapsed_ms;
    event->at = ended_at < now ? ended_at : now;
    event->won = summary.status == MS_STATUS_WON;
    event->resigned = summary.resigned;
    event->opened = ms_grid_cells(settings->grid) - settings->mines - summary.safe_remaining;
    event->elapsed_ms = summary.elapsed_ms;
    ms_stored_game_unlock(game);
    return ms_status_ended(summary.status);
}

static bool is_unwanted(ms_result result) {
    return result == MS_OUT_OF_TURN || result == MS_CHALLENGE_CLOSED || result == MS_NO_ENTRANT;
}

ms_result ms_results_report(ms_store *store, ms_stored_game *game) {
    const ms_deal *deal = ms_stored_game_deal(game);
    ms_event event = {MS_EVENT_FINISHED, .entry_number = deal->entry_number,
                      .board_number = deal->board_number, .game = *ms_stored_game_id(game)};
    const int64_t now = ms_system_wall_ms();
    if (!read_ending(game, now, &event))
        return MS_OK;
    const ms_result result = ms_store_tell_challenge(store, &deal->challenge, &event, now);
    return result == MS_OK || result == MS_NOT_FOUND || is_unwanted(result) ? MS_OK : MS_UNREPORTED;
}

ms_result ms_results_open_game(ms_store *store, ms_stored_challenge *stored,
                               const ms_attempt *attempt, int64_t now, ms_stored_game **game) {
    ms_event event = {MS_EVENT_FINISHED, .entry_number = attempt->entry_number,
                      .board_number = attempt->board_number, .game = attempt->game};
    ms_stored_game *opened = NULL;
    ms_result result = ms_store_open_game(store, &attempt->game, MS_TO_READ, now, &opened);
    if (result == MS_OK && !read_ending(opened, ms_system_wall_ms(), &event)) {
        *game = opened;
        return MS_OK;
    }
    ms_store_release_game(store, opened);

    /* A game is missing only where its store has lost it, or where an earlier release let it
     * expire. It counts as lost, so that its entrant can go on. No other failure does that. */
    if (result == MS_NOT_FOUND)
        event.at = now;
    else if (result != MS_OK)
        return result;
    result = ms_store_change_challenge(store, stored, &event, now, NULL);
    return result == MS_OUT_OF_TURN ? MS_OK : result;
}

bool ms_play_progress(ms_store *store, const ms_id *game, uint32_t *safe_remaining) {
    const int64_t now = ms_system_wall_ms();
    ms_stored_game *opened = NULL;
    ms_result result = ms_store_open_game(store, game, MS_TO_READ, now, &opened);
    if (result == MS_BUSY) /* Another request has it at the journal, so take it as it stands. */
        result = ms_store_open_game(store, game, MS_TO_PLAY, now, &opened);
    if (result != MS_OK)
        return false;
    const ms_view view = ms_stored_game_lock(opened);
    const ms_summary summary = ms_game_summary(view.game, view.version);
    ms_stored_game_unlock(opened);
    const bool ended = ms_status_ended(summary.status);
    if (ended) /* Its result is missing. If this fails too, the closing brings it in. */
        ms_results_report(store, opened);
    ms_store_release_game(store, opened);
    *safe_remaining = summary.safe_remaining;
    return !ended;
}

/* Goes on with a search, and returns whether it has come to its end. After a failure it stands at
 * the game that failed. A damaged game is passed over, so that it cannot hold up the others. */
static bool look_at_games(ms_store *store, ms_stored_challenge *stored, uint32_t *place,
                          int64_t now) {
    for (int games = 0; games < GAMES_A_SEARCH; games++) {
        ms_attempt attempt;
        uint32_t next_place = *place;
        const bool found =
            ms_challenge_next_in_play(ms_stored_challenge_lock(stored), &next_place, &attempt);
        ms_stored_challenge_unlock(stored);
        if (!found)
            return true;

        ms_stored_game *game = NULL;
        const ms_result result = ms_results_open_game(store, stored, &attempt, now, &game);
        ms_store_release_game(store, game);
        if (result != MS_OK && result != MS_DAMAGED && !is_unwanted(result))
            return false;
        *place = next_place;
    }
    return false;
}

/* Several threads may search at once, each from its own copy of the place. Any thread's place is
 * safe to save. At worst a game is looked at twice. */
void ms_results_search(ms_store *store, ms_stored_challenge *stored, int64_t now) {
    const ms_challenge_summary summary =
        ms_challenge_summarise(ms_stored_challenge_lock(stored), now);
    ms_result_search search = *ms_stored_challenge_search(stored);
    ms_stored_challenge_unlock(stored);
    if (summary.closed != search.after_closing)
        search = (ms_result_search){.after_closing = summary.closed};
    if (summary.settled || search.finished)
        return;

    search.finished = look_at_games(store, stored, &search.place, now);
    if (search.finished && summary.closed) {
        const ms_event settled = {MS_EVENT_SETTLED, .at = now};
        search.finished = ms_store_change_challenge(store, stored, &settled, now, NULL) == MS_OK;
    }
    ms_stored_challenge_lock(stored);
    *ms_stored_challenge_search(stored) = search;
    ms_stored_challenge_unlock(stored);
}
