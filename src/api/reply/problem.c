/* The table of problems, and the words for each result that the lower parts can fail with. */
#include "api/reply/problem.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/reply/json.h"
#include "minesweeper/system.h"

enum {
    MAX_DETAIL = 600
};

static const struct {
    unsigned status;
    const char *code;
    const char *title;
    const char *retry_after;
} problems[] = {
    [MS_PROBLEM_INVALID_JSON] = {400, "invalid_json", "Invalid JSON", NULL},
    [MS_PROBLEM_INVALID_REQUEST] = {400, "invalid_request", "Invalid request", NULL},
    [MS_PROBLEM_ORIGIN_NOT_ALLOWED] = {403, "origin_not_allowed", "Origin not allowed", NULL},
    [MS_PROBLEM_ID_NOT_ALLOWED] = {403, "id_not_allowed", "Id not allowed", NULL},
    [MS_PROBLEM_HINTS_DISABLED] = {403, "hints_disabled", "Hints disabled", NULL},
    [MS_PROBLEM_GAME_NOT_FOUND] = {404, "game_not_found", "Game not found", NULL},
    [MS_PROBLEM_CHALLENGE_NOT_FOUND] = {404, "challenge_not_found", "Challenge not found", NULL},
    [MS_PROBLEM_ENTRY_NOT_FOUND] = {404, "entry_not_found", "Entry not found", NULL},
    [MS_PROBLEM_NOT_FOUND] = {404, "not_found", "Not found", NULL},
    [MS_PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed", NULL},
    [MS_PROBLEM_GAME_OVER] = {409, "game_over", "Game over", NULL},
    [MS_PROBLEM_GAME_NOT_OVER] = {409, "game_not_over", "Game not over", NULL},
    [MS_PROBLEM_GAME_NOT_STARTED] = {409, "game_not_started", "Game not started", NULL},
    [MS_PROBLEM_GAME_TOO_LONG] = {409, "game_too_long", "Game too long", NULL},
    [MS_PROBLEM_VERSION_CONFLICT] = {409, "version_conflict", "Version conflict", NULL},
    [MS_PROBLEM_TOO_MANY_MARKS] = {409, "too_many_marks", "Too many marks", NULL},
    [MS_PROBLEM_NAME_TAKEN] = {409, "name_taken", "Name taken", NULL},
    [MS_PROBLEM_CHALLENGE_FULL] = {409, "challenge_full", "Challenge full", NULL},
    [MS_PROBLEM_CHALLENGE_CLOSED] = {409, "challenge_closed", "Challenge closed", NULL},
    [MS_PROBLEM_NO_BOARDS_LEFT] = {409, "no_boards_left", "No boards left", NULL},
    [MS_PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large", "Body too large", NULL},
    [MS_PROBLEM_IMPOSSIBLE_POSITION] = {422, "impossible_position", "Impossible position", NULL},
    [MS_PROBLEM_INVALID_REPLAY] = {422, "invalid_replay", "Invalid replay", NULL},
    [MS_PROBLEM_NO_GUESS_FAILED] = {422, "no_guess_failed", "No board without a guess", NULL},
    [MS_PROBLEM_RATE_LIMITED] = {429, "rate_limited", "Rate limited", NULL},
    [MS_PROBLEM_INTERNAL_ERROR] = {500, "internal_error", "Internal error", NULL},
    [MS_PROBLEM_SERVER_FULL] = {503, "server_full", "Server full", "60"},
    [MS_PROBLEM_SERVER_BUSY] = {503, "server_busy", "Server busy", "1"},
    [MS_PROBLEM_STORE_UNAVAILABLE] = {503, "store_unavailable", "Store unavailable", "1"},
};

void ms_problem_recode_bad_requests(ms_response *response, ms_problem_code code) {
    response->bad_request_code = code;
}

bool ms_problem_with(ms_response *response, ms_problem_code code, char *detail, json_t *extra) {
    if (problems[code].status == 400 && response->bad_request_code != 0)
        code = (ms_problem_code)response->bad_request_code;
    json_t *problem = json_pack("{ss si ss}", "title", problems[code].title, "status",
                                (int)problems[code].status, "code", problems[code].code);
    /* Shell scripts cut a member out by its place, so the order of the members is fixed. */
    if (json_object_set_new(problem, "detail", ms_json_mended_string(detail)) != 0 ||
        json_object_update(problem, extra) != 0 ||
        json_object_set_new(problem, "type",
                            json_pack("s+", MS_PROBLEM_TYPE_PREFIX, problems[code].code)) != 0) {
        json_decref(problem);
        problem = NULL;
    }
    json_decref(extra);

    ms_response_reset(response);
    if (problems[code].retry_after)
        ms_response_add_header(response, "Retry-After", problems[code].retry_after);
    ms_json_answer(response, problems[code].status, "application/problem+json", problem);
    return false;
}

bool ms_problem(ms_response *response, ms_problem_code code, const char *detail_format, ...) {
    char detail[MAX_DETAIL];
    va_list arguments;
    va_start(arguments, detail_format);
    (void)vsnprintf(detail, sizeof detail, detail_format, arguments);
    va_end(arguments);
    return ms_problem_with(response, code, detail, json_object());
}

static json_t *standing_of(ms_summary game) {
    return json_pack("{sI ss}", "version", (json_int_t)game.version, "game_status",
                     ms_status_names[game.status]);
}

bool ms_problem_game_over(ms_response *response, ms_summary game) {
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail, "The game is already %s. POST /games starts another.",
                   ms_status_names[game.status]);
    return ms_problem_with(response, MS_PROBLEM_GAME_OVER, detail, standing_of(game));
}

bool ms_problem_game_not_over(ms_response *response, ms_summary game) {
    char detail[] =
        "The game has not ended. It can be reviewed or saved once it is won, lost or resigned.";
    return ms_problem_with(response, MS_PROBLEM_GAME_NOT_OVER, detail, standing_of(game));
}

bool ms_problem_version_conflict(ms_response *response, ms_summary game, const char *cause) {
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail, "%s, but the game is at version %u. Read it again.",
                   cause, game.version);
    return ms_problem_with(response, MS_PROBLEM_VERSION_CONFLICT, detail, standing_of(game));
}

bool ms_problem_no_memory(ms_response *response) {
    ms_system_log("a request failed for lack of memory");
    return ms_problem(response, MS_PROBLEM_INTERNAL_ERROR,
                      "The server ran out of memory. Nothing was changed.");
}

/* The switch has no default, so that the compiler points here when a result is added. */
bool ms_problem_of_result(ms_response *response, ms_result result) {
    switch (result) {
    case MS_NOT_FOUND:
        return ms_problem(response, MS_PROBLEM_GAME_NOT_FOUND,
                          "No game has this id. It may have expired or been deleted. If it is "
                          "a challenge's id, it belongs under /challenges.");
    case MS_NOT_STARTED:
        return ms_problem(response, MS_PROBLEM_GAME_NOT_STARTED,
                          "No cell has been revealed, so there is nothing to resign. Reveal one, "
                          "or leave the game.");
    case MS_DEALT:
        return ms_problem(response, MS_PROBLEM_ID_NOT_ALLOWED,
                          "This game was dealt by a challenge, so it cannot be deleted.");
    case MS_FULL:
        return ms_problem(response, MS_PROBLEM_SERVER_FULL,
                          "The server's memory for games has no room for this. Try again later, "
                          "or with a smaller board.");
    case MS_DISK_FULL:
        return ms_problem(response, MS_PROBLEM_SERVER_FULL,
                          "The server's disk has no room for this. Try again later, when games "
                          "have expired or been deleted.");
    case MS_UNAVAILABLE:
        return ms_problem(response, MS_PROBLEM_STORE_UNAVAILABLE,
                          "The store is not available. If this was a move, it may have been "
                          "recorded: read the game again, or retry with if_version.");
    case MS_UNREPORTED:
        return ms_problem(response, MS_PROBLEM_STORE_UNAVAILABLE,
                          "The game has ended, but the store could not add the result to its "
                          "challenge. Send the same request again.");
    case MS_DAMAGED:
        return ms_problem(response, MS_PROBLEM_STORE_UNAVAILABLE,
                          "The store's copy of this game is damaged.");
    case MS_NO_GUESS_FAILED:
        return ms_problem(response, MS_PROBLEM_NO_GUESS_FAILED,
                          "No board that needs no guess was found from this first cell. Try "
                          "another cell, another seed or fewer mines.");
    case MS_IMPOSSIBLE_POSITION:
        return ms_problem(response, MS_PROBLEM_IMPOSSIBLE_POSITION,
                          "No layout fits both the numbers on the board and the total of mines.");
    case MS_CONTENDED:
        return ms_problem(response, MS_PROBLEM_SERVER_BUSY,
                          "Other players keep marking the first cell to be revealed. Try again.");
    case MS_NO_MEMORY:
        return ms_problem_no_memory(response);
    case MS_OK:
    case MS_NEEDS_SEARCH:
    case MS_BUSY:
    case MS_NO_ENTRANT:
    case MS_ENTRY_NOT_OPEN:
    case MS_NAME_TAKEN:
    case MS_CHALLENGE_FULL:
    case MS_CHALLENGE_CLOSED:
    case MS_NO_BOARDS_LEFT:
    case MS_OUT_OF_TURN:
    case MS_EXISTS:
    case MS_NEEDS_LAYOUT:
    case MS_NOT_BRIEF:
    case MS_OFF_BOARD:
    case MS_LOST_RACE:
    case MS_GAME_OVER:
    case MS_TOO_MANY_MARKS:
    case MS_VERSION_CONFLICT:
        /* These are no problem, or a handler that can get one writes its own, with more facts. */
        break;
    }
    ms_system_log("a handler did not expect result %d; this is a bug", (int)result);
    return ms_problem(response, MS_PROBLEM_INTERNAL_ERROR,
                      "The server met a case that it has no answer for. Nothing was changed.");
}
