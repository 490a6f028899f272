/* Opens and releases the challenge of a call, seals its ids, and words its failures. */
#include "api/challenges/held_challenge.h"

#include "api/log.h"
#include "api/reply/problem.h"

static bool open_challenge(ms_call *call, ms_held_challenge *held) {
    const ms_grant grant = call->grant;
    *held = (ms_held_challenge){
        .store = call->api->store,
        .viewer = {grant.right == MS_RIGHT_OWNER, grant.entry_number, grant.stamp},
    };
    return ms_call_require_store(call) &&
           ms_challenge_require_ok(
               call, ms_play_open_challenge(held->store, &grant.id, held->viewer, &held->stored));
}

void ms_with_challenge(ms_call *call, ms_challenge_handler *handler) {
    ms_held_challenge held;
    if (open_challenge(call, &held))
        handler(call, &held);
    ms_held_challenge_release(&held);
}

bool ms_challenge_require_existing(ms_call *call) {
    ms_held_challenge held;
    const bool opened = open_challenge(call, &held);
    ms_held_challenge_release(&held);
    return opened;
}

ms_held_challenge ms_held_challenge_take(ms_held_challenge *held) {
    const ms_held_challenge taken = *held;
    held->stored = NULL;
    return taken;
}

void ms_held_challenge_release(ms_held_challenge *held) {
    if (held->stored)
        ms_store_release_challenge(held->store, held->stored);
    held->stored = NULL;
}

void ms_held_challenge_id(const ms_held_challenge *held, ms_viewer holder,
                          char text[MS_ID_TEXT_SIZE]) {
    const ms_grant grant = {holder.owner ? MS_RIGHT_OWNER : MS_RIGHT_ENTRY,
                            *ms_stored_challenge_id(held->stored), holder.entry_number,
                            holder.stamp};
    ms_grant_format(held->store, &grant, text);
}

void ms_held_challenge_watch_id(const ms_held_challenge *held, const ms_id *game,
                                char text[MS_ID_TEXT_SIZE]) {
    ms_grant_format(held->store, &(ms_grant){MS_RIGHT_WATCH, .id = *game}, text);
}

bool ms_challenge_require_ok(ms_call *call, ms_result result) {
    switch (result) {
    case MS_NOT_FOUND:
        return ms_problem(call->response, MS_PROBLEM_CHALLENGE_NOT_FOUND,
                          "No challenge has this id. It may have expired or been deleted. If it is "
                          "a game's id, it belongs under /games.");
    case MS_NO_ENTRANT:
        return ms_problem(call->response, MS_PROBLEM_CHALLENGE_NOT_FOUND,
                          "This entry has been removed from its challenge.");
    case MS_ENTRY_NOT_OPEN:
        return ms_problem(call->response, MS_PROBLEM_ID_NOT_ALLOWED,
                          "open_entry is false, so only the owner adds entries. Ask the organiser "
                          "for a link of your own.");
    case MS_CHALLENGE_CLOSED:
        return ms_problem(call->response, MS_PROBLEM_CHALLENGE_CLOSED,
                          "The challenge is closed. Its standings and results can still be read.");
    case MS_NO_GUESS_FAILED:
        return ms_problem(call->response, MS_PROBLEM_NO_GUESS_FAILED,
                          "No board that needs no guess was found this time. Ask again.");
    case MS_FULL:
        ms_log_challenges_full();
        return ms_problem(call->response, MS_PROBLEM_SERVER_FULL,
                          "The server's memory has no room for this. Try again later.");
    case MS_UNAVAILABLE:
        return ms_problem(call->response, MS_PROBLEM_STORE_UNAVAILABLE,
                          "The store is not available. If this was a change, it may have been "
                          "recorded: read the challenge again.");
    default:
        return ms_call_require_ok(call, result);
    }
}

bool ms_challenge_refuse_entry_number(ms_call *call, uint32_t entry_number) {
    return ms_problem(call->response, MS_PROBLEM_ENTRY_NOT_FOUND,
                      "The challenge has no entry %u. It may have been removed.", entry_number);
}

bool ms_challenge_refuse_as_full(ms_call *call, const ms_challenge_settings *settings) {
    const uint32_t most = MS_MAX_ATTEMPTS / settings->boards;
    return ms_problem(
        call->response, MS_PROBLEM_CHALLENGE_FULL,
        "With boards at %u, a challenge takes %u entries at most, and those that were "
        "removed count too.",
        settings->boards, most < MS_MAX_ENTRANTS ? most : MS_MAX_ENTRANTS);
}
