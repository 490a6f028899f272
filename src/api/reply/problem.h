/* Errors, as RFC 9457 problem details. Each function answers the request with one, and returns
 * false. */
#ifndef API_PROBLEM_H
#define API_PROBLEM_H

#include <jansson.h>

#include "api/reply/response.h"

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
    MS_PROBLEM_GAME_NOT_STARTED,
    MS_PROBLEM_GAME_TOO_LONG,
    MS_PROBLEM_VERSION_CONFLICT,
    MS_PROBLEM_TOO_MANY_MARKS,
    MS_PROBLEM_NAME_TAKEN,
    MS_PROBLEM_CHALLENGE_FULL,
    MS_PROBLEM_CHALLENGE_CLOSED,
    MS_PROBLEM_NO_BOARDS_LEFT,
    MS_PROBLEM_BODY_TOO_LARGE,
    MS_PROBLEM_IMPOSSIBLE_POSITION,
    MS_PROBLEM_INVALID_REPLAY,
    MS_PROBLEM_NO_GUESS_FAILED,
    MS_PROBLEM_RATE_LIMITED,
    MS_PROBLEM_INTERNAL_ERROR,
    MS_PROBLEM_SERVER_FULL,
    MS_PROBLEM_SERVER_BUSY,
    MS_PROBLEM_STORE_UNAVAILABLE,
} ms_problem_code;

/* The detail may quote any bytes that a client sent. */
bool ms_problem(ms_response *response, ms_problem_code code, const char *detail_format, ...)
    __attribute__((format(printf, 3, 4)));

/* `extra` holds further members, and is released. NULL stands for a lack of memory. */
bool ms_problem_with(ms_response *response, ms_problem_code code, char *detail, json_t *extra);

/* From now on, a problem of status 400 gets this code instead. It is for a body that is a file, in
 * which a wrong member is a fault of the file. */
void ms_problem_recode_bad_requests(ms_response *response, ms_problem_code code);

/* These also say where the game stands. */
bool ms_problem_game_over(ms_response *response, ms_summary game);
bool ms_problem_game_not_over(ms_response *response, ms_summary game);
bool ms_problem_version_conflict(ms_response *response, ms_summary game, const char *cause);

bool ms_problem_no_memory(ms_response *response);

/* Words the failure of a call to the store, to play/ or to the solver. */
bool ms_problem_of_result(ms_response *response, ms_result result);

#endif
