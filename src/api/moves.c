/* Reveals, chords, flags, and batches of them. */
#include <stdlib.h>

#include "api/body.h"
#include "api/game_json.h"
#include "api/handlers.h"
#include "api/mines.h"
#include "api/names.h"
#include "api/problem.h"
#include "api/text_view.h"
#include "minesweeper/system.h"

enum {
    MAX_BATCH = 10000,
    /* Another player's mark can change which move of a batch is the first reveal. */
    MAX_LAYOUTS = 4,
    KEPT_BYTES_PER_COST = 25, /* For an hour: about what it cost to create them. */
};

static ms_grid grid_of(const ms_call *call) {
    return ms_entry_settings(call->response->entry)->grid;
}

static bool read_move(const ms_members *members, ms_action action, ms_move *move) {
    int mark = action == MS_ACTION_FLAG ? MS_MARK_FLAG : MS_MARK_NONE;
    if (action != MS_ACTION_FLAG && ms_members_get(members, "mark"))
        return ms_members_refuse(members, "mark", "left out unless action is flag");
    if (!ms_members_cell(members, grid_of(members->call), &move->cell) ||
        !ms_members_choice(members, "mark", ms_mark_names, &mark))
        return false;
    move->action = action;
    move->mark = (ms_mark)mark;
    return true;
}

static bool read_condition(const ms_members *body, ms_turn *turn) {
    int64_t version = 0;
    if (!ms_members_integer(body, "if_version", 0, MS_MAX_JSON_INTEGER, &version))
        return false;
    turn->conditional = ms_members_get(body, "if_version") != NULL;
    turn->if_version = (uint64_t)version;
    return true;
}

static bool read_batch(const ms_members *body, ms_turn *turn) {
    static const char *const names[] = {"action", "x", "y", "mark", NULL};
    const json_t *list = ms_members_get(body, "moves");
    const size_t count = json_array_size(list);
    if (!json_is_array(list) || count > MAX_BATCH)
        return ms_members_refuse(body, "moves", "an array of at most %d moves", MAX_BATCH);
    ms_move *moves = ms_scratch_take(&body->call->scratch, count * sizeof *moves);
    if (!moves)
        return ms_problem_unless_ok(body->call, MS_NO_MEMORY);

    for (size_t i = 0; i < count; i++) {
        ms_members move = {.call = body->call, .parent = "moves", .index = (long)i};
        int action = MS_REQUIRED;
        if (!ms_members_open(&move, json_array_get(list, i), names) ||
            !ms_members_choice(&move, "action", ms_action_names, &action) ||
            !read_move(&move, (ms_action)action, &moves[i]))
            return false;
    }
    *turn = (ms_turn){.moves = moves, .count = count};
    return true;
}

static bool refuse_turn(ms_call *call, ms_result result, const ms_turn *turn,
                        const ms_turn_outcome *outcome) {
    switch (result) {
    case MS_GAME_OVER:
        return ms_problem_game_over(call, outcome->before);
    case MS_VERSION_CONFLICT:
        return ms_problem_version_conflict(call, outcome->before, turn->if_version);
    case MS_NEEDS_LAYOUT:
        return ms_problem(call, MS_PROBLEM_SERVER_BUSY,
                          "Other players keep marking the first cell to be revealed. Try again.");
    case MS_TOO_MANY_MARKS: {
        const uint32_t limit = ms_game_mark_limit(grid_of(call));
        if (turn->count == 1)
            return ms_problem(call, MS_PROBLEM_TOO_MANY_MARKS,
                              "This game has recorded its %u marks, so mark must be none.", limit);
        return ms_problem(
            call, MS_PROBLEM_TOO_MANY_MARKS,
            "moves[%zu] passes this game's limit of %u marks, so its mark must be none.",
            outcome->reached, limit);
    }
    default:
        return ms_problem_unless_ok(call, result);
    }
}

/* Where the journal has turned out to hold another history, the game is loaded afresh. */
static ms_result play_turn(ms_call *call, const ms_turn *turn, ms_turn_outcome *outcome) {
    ms_store *store = call->api->store;
    ms_entry **entry = &call->response->entry;
    const int64_t now = ms_system_wall_ms();
    ms_result result = ms_store_play(store, *entry, turn, now, outcome);
    if (result != MS_DAMAGED)
        return result;

    ms_entry *outdated = *entry;
    result = ms_store_open(store, ms_entry_id(outdated), MS_TO_READ, now, entry);
    if (result != MS_OK)
        return result;
    /* The moves were checked against the old board, and only a forged store has another. */
    const ms_grid grid = ms_entry_settings(outdated)->grid;
    ms_store_release(store, outdated);
    if (grid.width != grid_of(call).width || grid.height != grid_of(call).height)
        return MS_DAMAGED;
    return ms_store_play(store, *entry, turn, now, outcome);
}

/* The store says when a move needs a layout. That is made here, with no lock held. */
static bool play(ms_call *call, ms_turn turn, ms_turn_outcome *outcome) {
    ms_result result = play_turn(call, &turn, outcome);
    for (int layouts = 0; result == MS_NEEDS_LAYOUT && layouts < MAX_LAYOUTS; layouts++) {
        uint8_t *layout = NULL;
        turn.layout_cell = turn.moves[outcome->reached].cell;
        if (!ms_mines_lay(call, ms_entry_settings(call->response->entry), turn.layout_cell,
                          &layout))
            return false;
        turn.layout = layout;
        result = play_turn(call, &turn, outcome);
        free(layout);
    }
    return result == MS_OK || refuse_turn(call, result, &turn, outcome);
}

static void play_and_answer(ms_call *call, const ms_members *body, ms_turn turn,
                            ms_step *const *steps) {
    bool text;
    ms_turn_outcome outcome;
    if (!read_condition(body, &turn) || !ms_text_view_wanted(call, &text))
        return;
    call->cost = turn.count + (text ? ms_grid_cells(grid_of(call)) / MS_CELLS_PER_COST : 0);
    if (!play(call, turn, &outcome))
        return;

    /* Otherwise a move an hour would keep any amount of memory from the other clients. */
    call->cost += outcome.kept_byte_hours / KEPT_BYTES_PER_COST;
    ms_response *response = call->response;
    response->before = outcome.before;
    response->after = outcome.after;
    response->applied = outcome.reached;
    ms_text_view_answer(response, 200, text, steps);
}

static bool open_game_and_body(ms_call *call, const char *const *names, ms_members *body) {
    return ms_call_open_game(call, MS_TO_PLAY) && ms_call_require_board(call, grid_of(call)) &&
           ms_body_read(call, names, body);
}

static void handle_move(ms_call *call, ms_action action) {
    static const char *const click_names[] = {"x", "y", "if_version", NULL};
    static const char *const flag_names[] = {"x", "y", "mark", "if_version", NULL};
    ms_members body;
    ms_move move;
    if (open_game_and_body(call, action == MS_ACTION_FLAG ? flag_names : click_names, &body) &&
        read_move(&body, action, &move))
        play_and_answer(call, &body, (ms_turn){.moves = &move, .count = 1}, ms_outcome_steps);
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

void ms_handle_batch(ms_call *call) {
    static const char *const names[] = {"moves", "if_version", NULL};
    ms_members body;
    ms_turn turn;
    if (open_game_and_body(call, names, &body) && read_batch(&body, &turn))
        play_and_answer(call, &body, turn, ms_batch_outcome_steps);
}
