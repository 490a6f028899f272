/* Gives an entrant its next game. Dealing creates the game under a random id, then records that id
 * in the challenge, and only then answers. Whoever loses a race to record, or crashes before it,
 * leaves a game that no client has heard of. */
#include <stdlib.h>
#include <string.h>

#include "minesweeper/bytes.h"
#include "minesweeper/system.h"
#include "play/challenges/follow_hints.h"
#include "play/challenges/results.h"

/* At worst, with one mine on the largest board, one layout in 25 is not won by its start. So only
 * a search for boards that need no guess, which leaves some layouts out, could use up these. */
enum {
    MAX_DRAWS = 2000
};

/* One call of ms_play_next. */
typedef struct {
    ms_store *store;
    ms_stored_challenge *stored;
    const ms_challenge_settings *settings;
    ms_patience patience;
    size_t added;
} dealer;

typedef struct {
    uint8_t *layout;
    uint32_t start;
    ms_solver_outcome solver;
} board;

/* Fails with MS_NO_MEMORY. */
static ms_result try_start(const ms_settings *settings, const board *drawn, bool *wins) {
    ms_game *game = ms_game_new(settings, drawn->layout, 0);
    if (!game)
        return MS_NO_MEMORY;
    const ms_result result =
        ms_game_play(game, (ms_move){MS_ACTION_REVEAL, .cell = drawn->start}, NULL, 0);
    *wins = ms_game_summary(game, ms_game_version(game)).status == MS_STATUS_WON;
    ms_game_free(game);
    return result;
}

/* Draws layouts until the start does not win one. Settings that can give nothing else are refused
 * at creation, but a stored challenge may have them, and then takes the first. */
static ms_result draw(const ms_challenge_settings *settings, board *drawn) {
    const ms_settings *game = &settings->game;
    drawn->start = settings->start;
    for (int draws = 0; draws < MAX_DRAWS; draws++) {
        uint8_t *layout = NULL;
        bool wins = false;
        ms_result result = ms_play_make_layout(game, drawn->start, MS_FULL_SEARCH, &layout);
        if (result == MS_OK) {
            memcpy(drawn->layout, layout, ms_grid_cells(game->grid));
            result = try_start(game, drawn, &wins);
        }
        free(layout);
        if (result != MS_OK || !wins || ms_layout_is_always_won(game, drawn->start))
            return result;
    }
    return MS_NO_GUESS_FAILED;
}

/* This takes too long for any lock to be held. */
static ms_result play_solver(const dealer *self, board *laid) {
    if (self->patience == MS_BRIEF_SEARCH)
        return MS_NEEDS_SEARCH;
    return ms_follow_hints(&self->settings->game, laid->layout, laid->start, MS_FOLLOW_HINTS_STEPS,
                           &laid->solver);
}

static ms_result lay(const dealer *self, board *laid) {
    const ms_result result =
        self->patience == MS_BRIEF_SEARCH ? MS_NEEDS_SEARCH : draw(self->settings, laid);
    return result == MS_OK ? play_solver(self, laid) : result;
}

/* Fails with MS_OUT_OF_TURN where the board has not been laid. */
static ms_result read_shared_board(const dealer *self, uint32_t board_number, board *found) {
    ms_shared_board shared;
    const bool any =
        ms_challenge_board_from(ms_stored_challenge_lock(self->stored), board_number, &shared);
    ms_stored_challenge_unlock(self->stored);
    if (!any || shared.board_number != board_number)
        return MS_OUT_OF_TURN;
    ms_unpack(shared.mines, ms_grid_cells(self->settings->game.grid), found->layout);
    found->start = shared.start;
    found->solver = shared.solver;
    return shared.solver_has_played ? MS_OK : play_solver(self, found);
}

/* Where several requests lay the same board at once, the first to record its layout decides. */
static ms_result find_board(dealer *self, uint32_t board_number, board *found) {
    if (!self->settings->same_boards)
        return lay(self, found);
    ms_result result = read_shared_board(self, board_number, found);
    if (result != MS_OUT_OF_TURN)
        return result;
    result = lay(self, found);
    if (result != MS_OK)
        return result;

    uint8_t mines[MS_MAX_CHALLENGE_CELLS / 8];
    ms_pack(found->layout, ms_grid_cells(self->settings->game.grid), mines);
    const ms_event event = {MS_EVENT_LAID, .at = ms_system_wall_ms(), .board_number = board_number,
                            .mines = mines, .solver = found->solver};
    result = ms_store_change_challenge(self->store, self->stored, &event, event.at, &self->added);
    return result == MS_OUT_OF_TURN ? read_shared_board(self, board_number, found) : result;
}

static ms_result create_game(const dealer *self, const ms_attempt *attempt, const board *laid,
                             ms_stored_game **game) {
    const ms_deal deal = {.challenge = *ms_stored_challenge_id(self->stored),
                          .entry_number = attempt->entry_number,
                          .board_number = attempt->board_number,
                          .hints_allowed = self->settings->hints_allowed,
                          .kept_until = ms_stored_challenge_kept_until(self->stored)};
    const ms_new_game wanted = {.settings = self->settings->game,
                                .layout = laid->layout,
                                .has_start = true,
                                .start = laid->start,
                                .deal = &deal};
    return ms_play_create(self->store, &wanted, MS_BRIEF_SEARCH, game);
}

static bool is_game_of_attempt(const dealer *self, const ms_attempt *attempt, const ms_id *game) {
    ms_attempt now;
    const bool found = ms_challenge_attempt(ms_stored_challenge_lock(self->stored),
                                            attempt->entry_number, attempt->board_number, &now);
    ms_stored_challenge_unlock(self->stored);
    return found && memcmp(&now.game, game, sizeof *game) == 0;
}

/* A game is withdrawn only where it is certain not to be the attempt's. A record that met an outage
 * may still have arrived, and one that is refused as a repeat may be this very one. */
static ms_result record_deal(dealer *self, const ms_attempt *attempt, const board *laid,
                             const ms_id *game) {
    const ms_event event = {MS_EVENT_DEALT,        ms_system_wall_ms(),    attempt->entry_number,
                            attempt->board_number, .solver = laid->solver, .game = *game};
    const ms_result result =
        ms_store_change_challenge(self->store, self->stored, &event, event.at, &self->added);
    const bool dealt = result != MS_NOT_FOUND && is_game_of_attempt(self, attempt, game);
    if (dealt)
        self->added += ms_dealt_game_bytes(self->settings->game.grid);
    else if (result != MS_OK && result != MS_UNAVAILABLE)
        ms_store_withdraw_game(self->store, game, event.at);
    return result;
}

/* Leaves `*game` NULL where another request has dealt the board first. */
static ms_result deal(dealer *self, const ms_attempt *attempt, ms_stored_game **game) {
    uint8_t *layout = malloc(ms_grid_cells(self->settings->game.grid));
    board laid = {.layout = layout};
    ms_stored_game *created = NULL;
    ms_result result = layout ? find_board(self, attempt->board_number, &laid) : MS_NO_MEMORY;
    if (result == MS_OK)
        result = create_game(self, attempt, &laid, &created);
    if (result == MS_OK)
        result = record_deal(self, attempt, &laid, ms_stored_game_id(created));
    if (result == MS_OK) /* Its start alone may have won a given board. */
        result = ms_results_report(self->store, created);
    free(layout);

    if (result == MS_OK)
        *game = created;
    else
        ms_store_release_game(self->store, created);
    return result == MS_OUT_OF_TURN ? MS_OK : result;
}

static ms_result find_attempt(const dealer *self, ms_viewer entrant, uint32_t board_number,
                              int64_t now, ms_attempt *attempt) {
    const ms_challenge *challenge = ms_stored_challenge_lock(self->stored);
    ms_result result = MS_OK;
    if (!ms_challenge_has_entrant(challenge, entrant.entry_number))
        result = MS_NO_ENTRANT;
    else if (ms_challenge_summarise(challenge, now).closed)
        result = MS_CHALLENGE_CLOSED;
    else if (!ms_challenge_attempt(challenge, entrant.entry_number, board_number, attempt) ||
             attempt->state == MS_ATTEMPT_WON || attempt->state == MS_ATTEMPT_LOST)
        result = MS_NO_BOARDS_LEFT;
    ms_stored_challenge_unlock(self->stored);
    return result;
}

/* A pass that ends with no game has moved an attempt on, to dealt or to finished. No attempt ever
 * moves back, so the loop ends. */
ms_result ms_play_next(ms_store *store, ms_stored_challenge *stored, ms_viewer entrant,
                       uint32_t board_number, ms_patience patience, ms_dealt *dealt,
                       size_t *added) {
    dealer self = {store, stored, ms_stored_challenge_settings(stored), patience, 0};
    *dealt = (ms_dealt){0};
    ms_result result = MS_OK;
    while (result == MS_OK && !dealt->game) {
        const int64_t now = ms_system_wall_ms();
        ms_attempt attempt;
        result = find_attempt(&self, entrant, board_number, now, &attempt);
        if (result != MS_OK)
            break;
        dealt->is_new = attempt.state == MS_ATTEMPT_NOT_DEALT;
        result = dealt->is_new ? deal(&self, &attempt, &dealt->game)
                               : ms_results_open_game(store, stored, &attempt, now, &dealt->game);
    }
    *added += self.added;
    return result;
}
