/* POST /games/{id}/reveal, /chord, /flag and /resign, and POST /games/{id}/moves for a batch of
 * them. A single move is played as a batch of one. */
#include <inttypes.h>
#include <stdio.h>

#include "api/games/game_reply.h"
#include "api/games/handlers.h"
#include "api/games/held_game.h"
#include "api/limits/billing.h"
#include "api/names.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "api/request/query.h"

enum {
    MAX_BATCH = 10000,
    MARK_BYTES = 16, /* With the move that takes the mark off again. */
};

/* A cell or a move that a reply gave can be sent back as it came. The members of a whole move pass
 * only beside its action, so that `version` written for `if_version` is still refused. */
static bool is_added_by_replies(const json_t *move, const char *name) {
    static const char *const to_a_cell[] = {
        "adjacent", "mine", "mine_probability", "reason", "win_probability", "marked",
        "steps",    NULL,
    };
    static const char *const to_a_move[] = {
        "version", "status",  "flags", "safe_remaining", "elapsed_ms", "revealed", "layout",
        "stats",   "verdict", "best",  "exact",          "resigned",   "think_ms", "seen_version",
        "batched", NULL,
    };
    return ms_members_is_listed(name, to_a_cell) ||
           (json_object_get(move, "action") && ms_members_is_listed(name, to_a_move));
}

/* A cell that no board has is refused here. One that only this board lacks is left for the store to
 * refuse, since a rematch may have been deleted and made again in another size. */
static bool read_cell(const ms_members *members, uint32_t *cell) {
    const ms_grid grid = ms_call_game_grid(members->call);
    *cell = ms_members_cell_or_none(members, grid);
    return *cell != MS_NO_CELL ||
           ms_members_cell_or_none(members, (ms_grid){MS_MAX_SIDE, MS_MAX_SIDE}) != MS_NO_CELL ||
           ms_members_cell(members, grid, cell);
}

static bool read_move(const ms_members *members, ms_action action, ms_move *move) {
    int mark = action == MS_ACTION_FLAG ? MS_MARK_FLAG : MS_MARK_NONE;
    if (action != MS_ACTION_FLAG && ms_members_get(members, "mark"))
        return ms_members_refuse(members, "mark", "left out unless action is flag");
    if (action == MS_ACTION_RESIGN) {
        /* With a cell, the move was probably meant to be another, and a resignation is final. */
        const char *stray = ms_members_get(members, "x") ? "x" : "y";
        *move = (ms_move){.action = action};
        return !ms_members_get(members, stray) ||
               ms_members_refuse(members, stray, "left out where action is resign");
    }
    if (!read_cell(members, &move->cell) ||
        !ms_members_choice(members, "mark", ms_mark_names, &mark))
        return false;
    move->action = action;
    move->mark = (ms_mark)mark;
    return true;
}

static bool read_condition(const ms_members *body, ms_batch *batch) {
    int64_t version = 0;
    if (!ms_members_integer(body, "if_version", 0, MS_MAX_JSON_INTEGER, &version))
        return false;
    batch->conditional = ms_members_get(body, "if_version") != NULL;
    batch->if_version = (uint64_t)version;
    return !batch->conditional || !batch->seen ||
           ms_members_refuse(body, "if_version", "left out of a batch that has since");
}

/* `*version` keeps its value where the member is absent. */
static bool read_since(const ms_members *members, uint32_t *version) {
    int64_t value = *version;
    const bool read = ms_members_integer(members, "since", 0, INT32_MAX, &value);
    *version = (uint32_t)value;
    return read;
}

/* A move's own `since` is the version that its author saw. It defaults to the batch's. */
static bool read_seen(const ms_members *move, const ms_batch *batch, uint32_t *seen) {
    if (!seen)
        return !ms_members_get(move, "since") ||
               ms_members_refuse(move, "since", "left out unless the batch has one too");
    seen[move->index] = batch->since;
    return read_since(move, &seen[move->index]);
}

static bool read_batch(const ms_members *body, ms_batch *batch) {
    static const char *const names[] = {"action", "x", "y", "mark", "since", NULL};
    const json_t *list = ms_members_get(body, "moves");
    const size_t count = json_array_size(list);
    if (!json_is_array(list) || count > MAX_BATCH)
        return ms_members_refuse(body, "moves", "an array of at most %d moves", MAX_BATCH);
    int common_action = MS_REQUIRED;
    if (ms_members_get(body, "action") &&
        !ms_members_choice(body, "action", ms_action_names, &common_action))
        return false;
    const bool resent = ms_members_get(body, "since") != NULL;
    ms_move *moves = ms_scratch_take(&body->call->scratch, count * sizeof *moves);
    uint32_t *seen = resent ? ms_scratch_take(&body->call->scratch, count * sizeof *seen) : NULL;
    if (!moves || (resent && !seen))
        return ms_problem_no_memory(body->call->response);
    *batch = (ms_batch){.moves = moves, .count = count, .seen = seen};
    if (!read_since(body, &batch->since))
        return false;

    for (size_t i = 0; i < count; i++) {
        ms_members move = {.call = body->call,
                           .parent = "moves",
                           .index = (long)i,
                           .ignores = is_added_by_replies};
        if (!ms_members_open(&move, json_array_get(list, i), names))
            return false;
        /* `best` is a cell to reveal. Any other cell could as well be a mine to flag. */
        int action = common_action == MS_REQUIRED && ms_members_get(&move, "reason")
                         ? MS_ACTION_REVEAL
                         : common_action;
        if (!ms_members_choice(&move, "action", ms_action_names, &action) ||
            !read_move(&move, (ms_action)action, &moves[i]) || !read_seen(&move, batch, seen))
            return false;
    }
    return true;
}

/* Reads the cell of one move again, this time to say what is wrong with it. */
static bool refuse_cell(const ms_members *body, size_t index) {
    const json_t *list = ms_members_get(body, "moves");
    const ms_members in_list = {body->call, json_array_get(list, index), "moves",
                                .index = (long)index};
    uint32_t cell;
    return ms_members_cell(list ? &in_list : body, ms_call_game_grid(body->call), &cell);
}

static bool refuse_version(ms_response *response, const ms_batch *batch, ms_summary game) {
    uint32_t latest = batch->since;
    for (size_t i = 0; batch->seen && i < batch->count; i++)
        latest = batch->seen[i] > latest ? batch->seen[i] : latest;
    char cause[96] = "A cell was chosen as the first click, which needs a board with no open cell";
    if (batch->conditional)
        (void)snprintf(cause, sizeof cause, "if_version is %" PRIu64, batch->if_version);
    else if (latest > game.version)
        (void)snprintf(cause, sizeof cause, "since is %u", latest);
    return ms_problem_version_conflict(response, game, cause);
}

static bool refuse_batch(const ms_members *body, ms_result result, const ms_batch *batch,
                         const ms_batch_outcome *outcome) {
    ms_call *call = body->call;
    switch (result) {
    case MS_OFF_BOARD:
        return refuse_cell(body, outcome->reached);
    case MS_GAME_OVER:
        return ms_problem_game_over(call->response, outcome->before);
    case MS_VERSION_CONFLICT:
        return refuse_version(call->response, batch, outcome->before);
    case MS_TOO_MANY_MARKS: {
        const uint32_t limit = ms_game_mark_limit(ms_call_game_grid(call));
        if (batch->count == 1)
            return ms_problem(call->response, MS_PROBLEM_TOO_MANY_MARKS,
                              "This game has recorded its %u marks, so mark must be none.", limit);
        return ms_problem(
            call->response, MS_PROBLEM_TOO_MANY_MARKS,
            "moves[%zu] passes this game's limit of %u marks, so its mark must be none.",
            outcome->reached, limit);
    }
    default:
        return ms_call_require_ok(call, result);
    }
}

/* A dealt game is kept for weeks. Dealing has paid for as many moves as it has cells, which is more
 * than ordinary play takes. Only marks can take it far past that, so those are then paid for. */
static uint32_t count_unpaid_marks(ms_call *call, const ms_batch *batch) {
    if (!ms_stored_game_deal(call->game) ||
        ms_call_game_summary(call).version + batch->count <= ms_grid_cells(ms_call_game_grid(call)))
        return 0;
    uint32_t count = 0;
    for (size_t i = 0; i < batch->count; i++)
        count += batch->moves[i].mark != MS_MARK_NONE;
    return count;
}

static void play_and_answer(ms_call *call, const ms_members *body, ms_batch batch,
                            bool says_applied) {
    ms_format format;
    bool with_board = false;
    const uint32_t unpaid = count_unpaid_marks(call, &batch);
    if (!read_condition(body, &batch) || !ms_format_read(call, &format) ||
        !ms_query_boolean(call, "board", &with_board) ||
        (unpaid > 0 && !ms_billing_admit_growth(call, MS_GROWTH_BY_PLAYING)))
        return;
    call->cost += ms_price(MS_WORK_MOVES, batch.count);
    if (format == MS_FORMAT_TEXT || with_board)
        call->cost += ms_price(MS_WORK_SENT_CELLS, ms_grid_cells(ms_call_game_grid(call)));

    ms_store *store = call->api->store;
    ms_batch_outcome outcome = {0};
    const ms_result result =
        ms_play_moves(store, call->game, batch, ms_call_patience(call), &outcome);
    call->cost += ms_price(MS_WORK_SEARCHED_CHANGES, outcome.searched);
    if (result != MS_OK) {
        refuse_batch(body, result, &batch, &outcome);
        return;
    }
    const uint32_t recorded = outcome.after.version - outcome.before.version;
    ms_billing_charge_growth(call, MS_GROWTH_BY_PLAYING,
                             (size_t)MARK_BYTES * (unpaid < recorded ? unpaid : recorded));
    /* With a journal, a game can leave memory at any time, so a move keeps nothing there. */
    if (!ms_store_has_journal(store))
        call->cost += ms_price_of_keeping(outcome.bytes, outcome.idle_ms);
    ms_answer_outcome(call, format, &batch, &outcome, says_applied);
}

static bool open_game_and_body(ms_call *call, const char *const *names, ms_ignores *ignores,
                               ms_members *body) {
    return ms_call_open_game(call, MS_TO_PLAY) &&
           ms_call_require_board(call, ms_call_game_grid(call)) &&
           ms_body_read_ignoring(call, names, ignores, body);
}

/* Were it ignored, a recorded flag that is sent to /reveal would set its mine off. */
static bool check_action(const ms_members *body, ms_action of_route) {
    int action = (int)of_route;
    return ms_members_choice(body, "action", ms_action_names, &action) &&
           (action == (int)of_route ||
            ms_members_refuse(body, "action", "%s on this route, or be left out",
                              ms_action_names[of_route]));
}

static void handle_move(ms_call *call, ms_action action) {
    static const char *const click_names[] = {"x", "y", "if_version", "action", NULL};
    static const char *const flag_names[] = {"x", "y", "mark", "if_version", "action", NULL};
    ms_members body;
    ms_move move;
    if (!open_game_and_body(call, action == MS_ACTION_FLAG ? flag_names : click_names,
                            is_added_by_replies, &body) ||
        !check_action(&body, action))
        return;
    if (read_move(&body, action, &move))
        play_and_answer(call, &body, (ms_batch){.moves = &move, .count = 1}, false);
}

void ms_handle_reveal(ms_call *call) {
    handle_move(call, MS_ACTION_REVEAL);
}

void ms_handle_chord(ms_call *call) {
    handle_move(call, MS_ACTION_CHORD);
}

void ms_handle_flag(ms_call *call) {
    handle_move(call, MS_ACTION_FLAG);
}

void ms_handle_resign(ms_call *call) {
    handle_move(call, MS_ACTION_RESIGN);
}

void ms_handle_batch(ms_call *call) {
    static const char *const names[] = {"moves", "action", "if_version", "since", NULL};
    ms_members body;
    ms_batch batch;
    if (!open_game_and_body(call, names, NULL, &body))
        return;
    if (read_batch(&body, &batch))
        play_and_answer(call, &body, batch, true);
}
