/* Reads the id in a path, and explains why one is refused. A refusal never shows another id. */
#include "api/grant.h"

#include <ctype.h>

#include "api/challenges/held_challenge.h"
#include "api/reply/problem.h"

static const char *name_of(unsigned rights) {
    switch (rights) {
    case MS_RIGHT_PLAY:
        return "the game's own id";
    case MS_RIGHT_WATCH:
        return "a game's watch id";
    case MS_RIGHT_VISIT:
        return "the challenge's own id";
    case MS_RIGHT_ENTRY:
        return "the id of an entry";
    case MS_RIGHT_OWNER:
        return "a challenge's owner_id";
    default:
        return "the id of an entry, or the challenge's owner_id";
    }
}

static bool refuse_malformed(ms_call *call, bool wants_game, ms_span given) {
    if (!wants_game)
        return ms_problem(call->response, MS_PROBLEM_CHALLENGE_NOT_FOUND,
                          "This is not the id of a challenge, of an entry or of an owner. Check "
                          "that all of it was copied.");
    return ms_problem(call->response, MS_PROBLEM_GAME_NOT_FOUND,
                      "\"%.*s\" is not a game's id. Use the id that POST /games gave.",
                      given.length < MS_MAX_ID_LENGTH ? (int)given.length : MS_MAX_ID_LENGTH,
                      given.text);
}

static bool refuse(ms_call *call, unsigned rights) {
    const char *given = name_of(call->grant.right);
    const bool wants_game = rights & MS_GAME_RIGHTS;
    const bool names_game = call->grant.right & MS_GAME_RIGHTS;
    if (wants_game && !names_game)
        return ms_problem(call->response, MS_PROBLEM_GAME_NOT_FOUND,
                          "This is %s, and belongs under /challenges. There, POST "
                          "/challenges/{id}/next gives an entry its game.",
                          given);
    if (names_game && !wants_game)
        return ms_problem(call->response, MS_PROBLEM_CHALLENGE_NOT_FOUND,
                          "This is %s, and belongs under /games.", given);
    /* Any 32 digits read as a challenge's own id, so a weak id may really be an unknown one. */
    if (!names_game && !ms_challenge_require_existing(call))
        return false;
    return ms_problem(call->response, MS_PROBLEM_ID_NOT_ALLOWED,
                      "This is %s, but the request takes %s.", given, name_of(rights));
}

bool ms_grant_check(ms_call *call, unsigned rights) {
    const bool wants_game = rights & MS_GAME_RIGHTS;
    const ms_span given = ms_parameters_get(&call->parameters, "id");
    if (!ms_grant_parse(call->api->store, given.text, given.length,
                        wants_game ? MS_RIGHT_PLAY : MS_RIGHT_VISIT, &call->grant))
        return refuse_malformed(call, wants_game, given);
    if (!(call->grant.right & rights))
        return refuse(call, rights);

    if (call->grant.right == MS_RIGHT_WATCH) {
        for (size_t i = 0; i < given.length; i++)
            call->watch_id[i] = (char)tolower((unsigned char)given.text[i]);
        call->watch_id[given.length] = '\0';
    }
    return true;
}
