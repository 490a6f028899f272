/* Reports the results of dealt games, and finds those that were never reported. */
#include "play/challenges/results.h"

#include "minesweeper/system.h"

enum {
    ROUND_EVERY_MS = 10000,

    /* How many games are looked at, each of which may take a trip to the journal. */
    GAMES_A_REQUEST = 1000,
    GAMES_A_TIDY = 500,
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

/* Fills in how and when the game ended. False where it is still in play. */
static bool read_ending(ms_stored_game *game, ms_event *event) {
    const ms_view view = ms_stored_game_lock(game);
    const ms_summary summary = ms_game_summary(view.game, view.version);
    const ms_settings *settings = ms_game_settings(view.game);
    event->at = ms_game_created_at(view.game) + summary.elapsed_ms;
    event->won = summary.status == MS_STATUS_WON;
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
    if (!read_ending(game, &event))
        return MS_OK;
    const ms_result result =
        ms_store_tell_challenge(store, &deal->challenge, &event, ms_system_wall_ms());
    return result == MS_OK || result == MS_NOT_FOUND || is_unwanted(result) ? MS_OK : MS_UNREPORTED;
}

ms_result ms_results_open_game(ms_store *store, ms_stored_challenge *stored,
                               const ms_attempt *attempt, int64_t now, ms_stored_game **game) {
    ms_event event = {MS_EVENT_FINISHED, .entry_number = attempt->entry_number,
                      .board_number = attempt->board_number, .game = attempt->game};
    ms_stored_game *opened = NULL;
    ms_result result = ms_store_open_game(store, &attempt->game, MS_TO_READ, now, &opened);
    if (result == MS_OK && !read_ending(opened, &event)) {
        *game = opened;
        return MS_OK;
    }
    ms_store_release_game(store, opened);

    /* Only the store's word that there is no such game makes it lost, and no other failure does.
     * When it went is not known, so it is dated now. One that is first missed after the closing may
     * have outlived the challenge, and so does not count. */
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
    ms_store_release_game(store, opened);
    *safe_remaining = summary.safe_remaining;
    return !ms_status_ended(summary.status);
}

/* Looks at games until the round is over, which is MS_OK, or `*games_left` runs out, which is
 * MS_BUSY. After a failure the round stands at the game that failed. A damaged game is passed over,
 * so that it cannot hold up the others. */
static ms_result look_at_games(ms_store *store, ms_stored_challenge *stored, ms_round *round,
                               int64_t now, unsigned *games_left) {
    for (; *games_left > 0; --*games_left) {
        ms_attempt attempt;
        uint32_t place = round->place;
        const bool found =
            ms_challenge_next_in_play(ms_stored_challenge_lock(stored), &place, &attempt);
        ms_stored_challenge_unlock(stored);
        if (!found)
            return MS_OK;

        ms_stored_game *game = NULL;
        const ms_result result = ms_results_open_game(store, stored, &attempt, now, &game);
        ms_store_release_game(store, game);
        if (result != MS_OK && result != MS_DAMAGED && !is_unwanted(result))
            return result;
        round->place = place;
    }
    return MS_BUSY;
}

/* Begins a round, or goes on with the one under way. Several threads may do so at once: each works
 * on a copy, and whichever copy is kept is true. */
static ms_result go_round(ms_store *store, ms_stored_challenge *stored, int64_t now,
                          unsigned *games_left) {
    const bool closed = ms_challenge_summarise(ms_stored_challenge_lock(stored), now).closed;
    ms_round round = *ms_stored_challenge_round(stored);
    ms_stored_challenge_unlock(stored);
    if (!round.under_way || closed != round.after_closing)
        round = (ms_round){.began_at = now, .after_closing = closed};

    ms_result result = look_at_games(store, stored, &round, now, games_left);
    if (result == MS_OK && closed) {
        const ms_event settled = {MS_EVENT_SETTLED, .at = now};
        result = ms_store_change_challenge(store, stored, &settled, now, NULL);
    }
    round.under_way = result != MS_OK && result != MS_OUT_OF_TURN;

    ms_stored_challenge_lock(stored);
    *ms_stored_challenge_round(stored) = round;
    ms_stored_challenge_unlock(stored);
    return result;
}

void ms_results_settle(ms_store *store, ms_stored_challenge *stored, int64_t now) {
    unsigned games_left = GAMES_A_REQUEST;
    (void)go_round(store, stored, now, &games_left);
}

typedef struct {
    ms_store *store;
    int64_t now;
    unsigned games_left;
} tidying;

/* Rounds come well within a game's time to live, so a result is found before its game expires. */
static bool is_round_due(const tidying *tidy, ms_stored_challenge *stored) {
    const int64_t half_life = ms_store_ttl_ms(tidy->store) / 2;
    const int64_t every_ms = half_life < ROUND_EVERY_MS ? half_life : ROUND_EVERY_MS;
    const ms_challenge *challenge = ms_stored_challenge_lock(stored);
    const ms_round *round = ms_stored_challenge_round(stored);
    const bool due = ms_challenge_awaits_results(challenge) &&
                     (round->under_way || tidy->now - round->began_at >= every_ms ||
                      ms_challenge_summarise(challenge, tidy->now).closed);
    ms_stored_challenge_unlock(stored);
    return due;
}

static bool tidy_challenge(void *context, ms_stored_challenge *visited) {
    tidying *tidy = context;
    if (!is_round_due(tidy, visited))
        return true;
    ms_stored_challenge *stored = NULL; /* Opening it fetches what other servers have dealt. */
    ms_result result = ms_store_open_challenge(tidy->store, ms_stored_challenge_id(visited),
                                               MS_TO_READ, tidy->now, &stored);
    if (result == MS_OK)
        result = go_round(tidy->store, stored, tidy->now, &tidy->games_left);
    ms_store_release_challenge(tidy->store, stored);
    tidy->games_left -= tidy->games_left > 0; /* The challenge itself took a trip too. */
    return tidy->games_left > 0 && result != MS_UNAVAILABLE;
}

void ms_play_tidy(ms_store *store, int64_t now) {
    ms_store_tidy(store, now);
    ms_store_visit_challenges(store, now, tidy_challenge, &(tidying){store, now, GAMES_A_TIDY});
}
