/* The routes about one entry of a challenge: making it, removing it, and dealing it a board. */
#include "api/challenges/handlers.h"
#include "api/challenges/labels.h"
#include "api/challenges/standings.h"
#include "api/games/game_reply.h"
#include "api/games/games.h"
#include "api/games/held_game.h"
#include "api/limits/billing.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "api/request/query.h"

/* A name that is there already adds nothing, and may be that of a request which is repeated. */
static bool admit_entry(ms_call *call, ms_held_challenge *held, ms_label name) {
    const bool taken = ms_challenge_find_name(ms_stored_challenge_lock(held->stored), name) > 0;
    ms_stored_challenge_unlock(held->stored);
    return taken || ms_billing_admit_growth(call, MS_GROWTH_BY_ENTERING);
}

static void enter(ms_call *call, ms_held_challenge *held) {
    static const char *const names[] = {"name", NULL};
    ms_members body;
    ms_label name;
    if (!ms_body_read(call, names, &body) || !ms_name_read(&body, &name) ||
        !admit_entry(call, held, name))
        return;

    const char *key = ms_header_get(call, "Idempotency-Key");
    const ms_new_entry wanted = {name, key && *key ? key : NULL};
    ms_viewer entrant;
    size_t added = 0;
    const ms_result result =
        ms_play_enter(held->store, held->stored, held->viewer, wanted, &entrant, &added);
    ms_billing_charge_growth(call, MS_GROWTH_BY_ENTERING, added);
    if (result == MS_NAME_TAKEN)
        ms_problem(call->response, MS_PROBLEM_NAME_TAKEN,
                   "The name \"%.*s\" is in use. Choose one that differs by more than capitals and "
                   "spaces.",
                   (int)name.length, name.text);
    else if (result == MS_CHALLENGE_FULL)
        ms_challenge_refuse_as_full(call, ms_stored_challenge_settings(held->stored));
    else if (result == MS_EXISTS)
        ms_answer_entry(call, 200, held, entrant);
    else if (ms_challenge_require_ok(call, result))
        ms_answer_entry(call, 201, held, entrant);
}

void ms_handle_enter(ms_call *call) {
    ms_with_challenge(call, enter);
}

static void remove_entry(ms_call *call, ms_held_challenge *held) {
    uint32_t entry_number = 0;
    if (!ms_path_number(call, "entry_number", 1, MS_MAX_ENTRANTS, &entry_number))
        return;
    const ms_result result = ms_play_remove_entrant(held->store, held->stored, entry_number);
    if (result == MS_NO_ENTRANT)
        ms_challenge_refuse_entry_number(call, entry_number);
    else if (ms_challenge_require_ok(call, result))
        ms_response_start(call->response, 204, NULL);
}

void ms_handle_remove_entry(ms_call *call) {
    ms_with_challenge(call, remove_entry);
}

static void answer_dealt(ms_call *call, ms_dealt dealt, ms_format format) {
    call->game = dealt.game;
    const uint32_t cells = ms_grid_cells(ms_call_game_grid(call));
    call->cost += ms_price(dealt.is_new ? MS_WORK_BOARD_CELLS : MS_WORK_SENT_CELLS, cells);
    if (dealt.is_new)
        ms_games_answer_created(call, format);
    else
        ms_answer_game(call, 200, format);
}

/* A board that was dealt has been paid for, so its entrant can always come back to it. */
static bool admit_dealing(ms_call *call, ms_held_challenge *held, uint32_t board_number) {
    ms_attempt attempt;
    const bool is_new = ms_challenge_attempt(ms_stored_challenge_lock(held->stored),
                                             held->viewer.entry_number, board_number, &attempt) &&
                        attempt.state == MS_ATTEMPT_NOT_DEALT;
    ms_stored_challenge_unlock(held->stored);
    return !is_new || ms_billing_admit_growth(call, MS_GROWTH_BY_PLAYING);
}

static void deal(ms_call *call, ms_held_challenge *held) {
    static const char *const names[] = {"board_number", NULL};
    const ms_challenge_settings *settings = ms_stored_challenge_settings(held->stored);
    ms_format format;
    ms_members body;
    int64_t board_number = 0;
    if (!ms_format_read(call, &format) || !ms_body_read(call, names, &body) ||
        !ms_members_integer(&body, "board_number", 1, settings->boards, &board_number) ||
        !ms_billing_admit_board(call, settings->game.grid) ||
        !admit_dealing(call, held, (uint32_t)board_number))
        return;

    ms_dealt dealt;
    size_t added = 0;
    const ms_result result =
        ms_play_next(held->store, held->stored, held->viewer, (uint32_t)board_number,
                     ms_call_patience(call), &dealt, &added);
    ms_billing_charge_growth(call, MS_GROWTH_BY_PLAYING, added);
    if (result == MS_NO_BOARDS_LEFT && board_number > 0)
        ms_problem(call->response, MS_PROBLEM_NO_BOARDS_LEFT,
                   "This entry has finished board %u, and no board is dealt twice.",
                   (unsigned)board_number);
    else if (result == MS_NO_BOARDS_LEFT)
        ms_problem(call->response, MS_PROBLEM_NO_BOARDS_LEFT,
                   "This entry has finished every board.");
    else if (ms_challenge_require_ok(call, result))
        answer_dealt(call, dealt, format);
}

void ms_handle_next_board(ms_call *call) {
    ms_with_challenge(call, deal);
}
