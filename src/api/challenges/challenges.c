/* POST /challenges, and the routes about a challenge as a whole: reading, closing and deleting it,
 * and its rematch. */
#include "api/challenges/handlers.h"
#include "api/challenges/new_challenge.h"
#include "api/challenges/standings.h"
#include "api/limits/billing.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "minesweeper/system.h"

enum {
    DEFAULT_PAGE_ROWS = 100,
    MAX_PAGE_ROWS = 1000,
};

static bool read_query(ms_call *call, ms_table_query *query) {
    return ms_table_query_read(call, DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS, query);
}

static bool prepare_page(ms_call *call) {
    ms_table_query query;
    return read_query(call, &query) && ms_standings_prepare(call, &query);
}

static void answer_created(ms_call *call, ms_held_challenge *held, size_t added) {
    char id[MS_ID_LENGTH + 1];
    ms_id_format(ms_stored_challenge_id(held->stored), id);
    call->cost += ms_price(MS_WORK_CHALLENGES, 1);
    ms_billing_charge_growth(call, MS_GROWTH_BY_ENTERING, added);
    ms_answer_standings(call, 201, held);
    ms_location_add(call, "challenges", id);
}

static bool check_shows_owner_id(ms_call *call, ms_table_format format) {
    return format != MS_TABLE_CSV ||
           ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "CSV has no place for owner_id, which would be lost. Create the challenge as "
                      "json or text, and then read it as csv with that id.");
}

void ms_handle_create_challenge(ms_call *call) {
    ms_table_query query;
    ms_new_challenge wanted;
    ms_name_list names;
    if (!read_query(call, &query) || !check_shows_owner_id(call, query.format) ||
        !ms_new_challenge_read(call, &wanted, &names) || !ms_call_require_store(call) ||
        !ms_billing_admit_growth(call, MS_GROWTH_BY_ENTERING) ||
        !ms_standings_prepare(call, &(ms_table_query){query.format, .limit = names.count}))
        return;

    ms_held_challenge held = {.store = call->api->store, .viewer.owner = true};
    uint32_t refused = 0;
    size_t added = 0;
    const ms_result result =
        ms_play_create_challenge(held.store, &wanted, &held.stored, &refused, &added);
    if (result == MS_NAME_TAKEN)
        ms_names_refuse_repeat(call, &names, refused);
    else if (result == MS_CHALLENGE_FULL)
        ms_challenge_refuse_as_full(call, &wanted.settings);
    else if (ms_challenge_require_ok(call, result))
        answer_created(call, &held, added);
}

static void read_challenge(ms_call *call, ms_held_challenge *held) {
    if (prepare_page(call))
        ms_answer_standings(call, 200, held);
}

void ms_handle_read_challenge(ms_call *call) {
    ms_with_challenge(call, read_challenge);
}

/* A setting that was sent and ignored would mislead. */
static bool read_empty_body(ms_call *call) {
    static const char *const none[] = {NULL};
    ms_members body;
    return ms_body_read(call, none, &body);
}

static void close_challenge(ms_call *call, ms_held_challenge *held) {
    if (read_empty_body(call) && prepare_page(call) &&
        ms_challenge_require_ok(call, ms_play_close_challenge(held->store, held->stored)))
        ms_answer_standings(call, 200, held);
}

void ms_handle_close_challenge(ms_call *call) {
    ms_with_challenge(call, close_challenge);
}

void ms_handle_delete_challenge(ms_call *call) {
    if (ms_call_require_store(call) &&
        ms_challenge_require_ok(call, ms_store_delete_challenge(call->api->store, &call->grant.id,
                                                                ms_system_wall_ms())))
        ms_response_start(call->response, 204, NULL);
}

/* From here on the call is about the rematch, in which no id of the first challenge has any right.
 * Gives MS_NOT_FOUND where there is none yet. */
static ms_result open_rematch(ms_call *call, const ms_held_challenge *first,
                              ms_held_challenge *rematch) {
    *rematch = (ms_held_challenge){.store = first->store};
    call->grant = (ms_grant){.right = MS_RIGHT_VISIT};
    ms_rematch_id(first->store, ms_stored_challenge_id(first->stored), &call->grant.id);
    return ms_play_open_challenge(first->store, &call->grant.id, rematch->viewer, &rematch->stored);
}

static void read_rematch(ms_call *call, ms_held_challenge *first) {
    if (!prepare_page(call))
        return;
    ms_held_challenge rematch;
    const ms_result result = open_rematch(call, first, &rematch);
    if (result == MS_NOT_FOUND)
        ms_problem(call->response, MS_PROBLEM_CHALLENGE_NOT_FOUND,
                   "This challenge has no rematch yet. An entrant or the owner can POST here.");
    else if (ms_challenge_require_ok(call, result))
        ms_answer_standings(call, 200, &rematch);
}

void ms_handle_read_challenge_rematch(ms_call *call) {
    ms_with_challenge(call, read_rematch);
}

static void create_rematch(ms_call *call, ms_held_challenge *first) {
    if (!read_empty_body(call) || !prepare_page(call))
        return;
    ms_held_challenge rematch;
    bool is_new = false;
    size_t added = 0;
    ms_result result = open_rematch(call, first, &rematch);
    if (result == MS_NOT_FOUND) {
        if (!ms_new_challenge_check_drawable(call, ms_stored_challenge_settings(first->stored)) ||
            !ms_billing_admit_growth(call, MS_GROWTH_BY_ENTERING))
            return;
        result = ms_play_rematch_challenge(first->store, first->stored, &call->grant.id,
                                           &rematch.stored, &is_new, &added);
    }
    if (!ms_challenge_require_ok(call, result))
        return;
    if (is_new)
        answer_created(call, &rematch, added);
    else
        ms_answer_standings(call, 200, &rematch);
}

void ms_handle_create_challenge_rematch(ms_call *call) {
    ms_with_challenge(call, create_rematch);
}
