/* The standings and the results, as one viewer may see them.
 *
 * Nothing may spoil a board. A game's replay shows its mines, and even a bare result says how hard
 * it was. So while a challenge with shared boards is open, a board is secret from everyone but the
 * owner and those who have finished it. */
#include "challenge/order.h"

/* What a viewer may see at one time. */
typedef struct {
    ms_viewer viewer;
    bool closed;
    bool sees_all;
    const ms_entrant *own; /* NULL unless the viewer is an entrant. */
} sight;

static sight sight_of(const ms_challenge *challenge, ms_viewer viewer, int64_t now) {
    const bool closed = ms_challenge_summarise(challenge, now).closed;
    const bool entered = viewer.entry_number > 0 && ms_challenge_knows(challenge, viewer);
    return (sight){
        .viewer = viewer,
        .closed = closed,
        .sees_all = viewer.owner || closed || !challenge->settings.same_boards,
        .own = entered ? ms_entrant_at(challenge, viewer.entry_number) : NULL,
    };
}

static bool sees_board(const sight *seen, uint32_t board_number) {
    return seen->sees_all ||
           (seen->own && ms_kept_attempt_is_finished(ms_attempt_at(seen->own, board_number)));
}

/* The latest game if that is still in play, and else the first that is. The entrant has one. */
static ms_id game_in_play(const ms_entrant *entrant) {
    const ms_kept_attempt *attempts = entrant->attempts.items;
    const ms_kept_attempt *attempt = ms_attempt_at(entrant, entrant->latest_board);
    for (uint32_t i = entrant->finished_in_row; attempt->state != MS_ATTEMPT_IN_PLAY; i++)
        attempt = &attempts[i];
    return attempt->game;
}

static ms_standing standing_of(const ms_challenge *challenge, const sight *seen,
                               uint32_t entry_number) {
    const ms_entrant *entrant = ms_entrant_at(challenge, entry_number);
    ms_standing row = {
        .name = entrant->name.text,
        .entry_number = entry_number,
        .stamp = entrant->stamp,
        .rank = ms_order_rank(challenge, entry_number),
        .finished = entrant->finished,
        .won = entrant->won,
        .opened = entrant->opened,
        .elapsed_ms = entrant->elapsed_ms,
        .shows_id = seen->viewer.owner && entrant->by_owner,
        .shows_solver_wins = seen->sees_all || entrant == seen->own,
        .shows_latest_game = entrant->latest_board > 0 && sees_board(seen, entrant->latest_board),
        .has_game_in_play = entrant->in_play > 0 && !seen->closed,
    };
    if (row.shows_solver_wins)
        row.solver_wins = entrant->solver_wins;
    if (row.shows_latest_game)
        row.latest_game = ms_attempt_at(entrant, entrant->latest_board)->game;
    if (row.has_game_in_play)
        row.game_in_play = game_in_play(entrant);
    return row;
}

uint32_t ms_challenge_standings(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                                uint32_t offset, uint32_t limit, ms_standing *rows) {
    const sight seen = sight_of(challenge, viewer, now);
    uint32_t count = 0;
    for (uint32_t place = offset; place < challenge->listed_count && count < limit; place++)
        rows[count++] = standing_of(challenge, &seen, challenge->by_rank[place]);
    return count;
}

bool ms_challenge_standing(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                           uint32_t entry_number, ms_standing *row) {
    if (!ms_challenge_has_entrant(challenge, entry_number))
        return false;
    const sight seen = sight_of(challenge, viewer, now);
    *row = standing_of(challenge, &seen, entry_number);
    return true;
}

static bool sees_result(const sight *seen, const ms_kept_attempt *attempt) {
    return ms_kept_attempt_is_finished(attempt) && sees_board(seen, attempt->board_number);
}

/* Whether the viewer may see any result of the entrant, as far as its totals tell. */
static bool may_see_results(const sight *seen, const ms_entrant *entrant) {
    return !entrant->removed && entrant->finished > 0 &&
           (seen->sees_all || (seen->own && seen->own->finished > 0));
}

static uint32_t count_results_of(const sight *seen, const ms_entrant *entrant) {
    if (!may_see_results(seen, entrant))
        return 0;
    if (seen->sees_all)
        return entrant->finished;
    uint32_t count = 0;
    const ms_kept_attempt *attempts = entrant->attempts.items;
    for (uint32_t i = 0; i < entrant->attempts.count; i++)
        count += sees_result(seen, &attempts[i]);
    return count;
}

/* The last entrant among those that `entry_number` asks for, where 0 asks for all. */
static uint32_t last_asked_for(const ms_challenge *challenge, uint32_t entry_number) {
    return entry_number == 0 || entry_number > challenge->entrant_count ? challenge->entrant_count
                                                                        : entry_number;
}

uint32_t ms_challenge_count_results(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                                    uint32_t entry_number) {
    const sight seen = sight_of(challenge, viewer, now);
    const uint32_t last = last_asked_for(challenge, entry_number);
    uint32_t count = 0;
    for (uint32_t number = entry_number > 0 ? entry_number : 1; number <= last; number++)
        count += count_results_of(&seen, ms_entrant_at(challenge, number));
    return count;
}

static ms_game_result result_of(const ms_entrant *entrant, uint32_t entry_number,
                                const ms_kept_attempt *attempt) {
    return (ms_game_result){
        .name = entrant->name.text,
        .entry_number = entry_number,
        .board_number = attempt->board_number,
        .won = attempt->state == MS_ATTEMPT_WON,
        .resigned = attempt->resigned,
        .opened = attempt->opened,
        .elapsed_ms = attempt->elapsed_ms,
        .solver = (ms_solver_outcome)attempt->solver,
        .game = attempt->game,
    };
}

uint32_t ms_challenge_results(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                              ms_results_cursor *cursor, uint32_t limit, ms_game_result *rows) {
    const sight seen = sight_of(challenge, viewer, now);
    const uint32_t boards = challenge->settings.boards;
    const uint32_t end = last_asked_for(challenge, cursor->entry_number) * boards;
    if (cursor->entry_number > challenge->entrant_count)
        return 0;
    if (cursor->entry_number > 0 && cursor->place == 0)
        cursor->place = end - boards;

    uint32_t count = 0;
    while (cursor->place < end && count < limit) {
        const uint32_t entry_number = cursor->place / boards + 1;
        const ms_entrant *entrant = ms_entrant_at(challenge, entry_number);
        if (!may_see_results(&seen, entrant)) {
            cursor->place = entry_number * boards;
            continue;
        }
        const ms_kept_attempt *attempt = ms_challenge_step(challenge, &cursor->place);
        if (!sees_result(&seen, attempt))
            continue;
        if (cursor->skip > 0)
            cursor->skip--;
        else
            rows[count++] = result_of(entrant, entry_number, attempt);
    }
    return count;
}
