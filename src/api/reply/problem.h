/* Errors, as RFC 9457 problem details. Each function answers the call and returns false. */
#ifndef API_PROBLEM_H
#define API_PROBLEM_H

#include <jansson.h>

#include "api/call.h"

typedef enum {
    MS_PROBLEM_INVALID_JSON,
    MS_PROBLEM_INVALID_REQUEST,
    MS_PROBLEM_ORIGIN_NOT_ALLOWED,
    MS_PROBLEM_ID_NOT_ALLOWED,
    MS_PROBLEM_HINTS_DISABLED,
    MS_PROBLEM_GAME_NOT_FOUND,
    MS_PROBLEM_CHALLENGE_NOT_FOUND,
    MS_PROBLEM_ENTRY_NOT_FOUND,
    MS_PROBLEM_NOT_FOUND,
    MS_PROBLEM_METHOD_NOT_ALLOWED,
    MS_PROBLEM_GAME_OVER,
    MS_PROBLEM_GAME_NOT_OVER,
    MS_PROBLEM_VERSION_CONFLICT,
    MS_PROBLEM_TOO_MANY_MARKS,
    MS_PROBLEM_NAME_TAKEN,
    MS_PROBLEM_CHALLENGE_FULL,
    MS_PROBLEM_CHALLENGE_CLOSED,
    MS_PROBLEM_NO_BOARDS_LEFT,
    MS_PROBLEM_BODY_TOO_LARGE,
    MS_PROBLEM_IMPOSSIBLE_POSITION,
    MS_PROBLEM_NO_GUESS_FAILED,
    MS_PROBLEM_RATE_LIMITED,
    MS_PROBLEM_INTERNAL_ERROR,
    MS_PROBLEM_SERVER_FULL,
    MS_PROBLEM_SERVER_BUSY,
    MS_PROBLEM_STORE_UNAVAILABLE,
} ms_problem_code;

/* The detail may quote any bytes that a client sent. */
bool ms_problem(ms_call *call, ms_problem_code code, const char *detail_format, ...)
    __attribute__((format(printf, 3, 4)));

/* `extra` holds further members, and is released. NULL stands for a lack of memory. */
bool ms_problem_with(ms_call *call, ms_problem_code code, char *detail, json_t *extra);

/* These also say where the game stands. */
bool ms_problem_game_over(ms_call *call, ms_summary game);
bool ms_problem_game_not_over(ms_call *call, ms_summary game);
bool ms_problem_version_conflict(ms_call *call, ms_summary game, uint64_t if_version);

/* For whatever needs the key that ids are sealed under, while the store has none. */
bool ms_problem_no_key(ms_call *call);

/* Returns true, and answers nothing, for MS_OK. Two results are no problem, and settle the call in
 * another way: MS_NEEDS_SEARCH sends it to the solver, and MS_BUSY has it wait for its game. */
bool ms_problem_unless_ok(ms_call *call, ms_result result);

#endif
