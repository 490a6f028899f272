/* GET /challenges/{id}/boards: the boards that all entrants share, as a body for POST /challenges.
 * Each has a line of its own, so that a published file is easy to compare and to cut.
 *
 * A board never changes once it is laid, so the reply is written from the challenge itself. Boards
 * that are laid while it is being sent may or may not be in it. */
#include "api/challenges/handlers.h"
#include "api/challenges/held_challenge.h"
#include "api/reply/problem.h"
#include "api/request/query.h"
#include "minesweeper/bytes.h"

typedef struct {
    ms_held_challenge held;
    ms_grid grid;
    uint32_t last_number;  /* Of the boards that were asked for. */
    ms_shared_board board; /* The one that is being written. */
    bool has_board;
    ms_list rows;
} board_file;

/* Moves on to the first board from this number on, if there is one. */
static void find_board(board_file *self, uint32_t board_number) {
    const ms_challenge *challenge = ms_stored_challenge_lock(self->held.stored);
    self->has_board = ms_challenge_board_from(challenge, board_number, &self->board) &&
                      self->board.board_number <= self->last_number;
    ms_stored_challenge_unlock(self->held.stored);
    self->rows = (ms_list){0};
}

/* False while there is more of the board to write. */
static bool write_board(ms_buffer *out, board_file *self) {
    const ms_grid grid = self->grid;
    ms_list *rows = &self->rows;
    ms_list_open(rows, out, "\n{\"layout\":[");
    for (; rows->written < grid.height; rows->written++) {
        if (ms_buffer_fitting(out, grid.width + sizeof ",\"\"") == 0)
            return false;
        ms_put(out, rows->written > 0 ? ",\"" : "\"");
        for (uint32_t x = 0; x < grid.width; x++) {
            const uint32_t cell = ms_grid_index(grid, (ms_point){x, rows->written});
            ms_put_char(out, ms_packed_has_mine(self->board.mines, cell) ? 'X' : '.');
        }
        ms_put(out, "\"");
    }
    ms_put(out, "],\"start\":");
    ms_put_point(out, ms_grid_point(grid, self->board.start));
    ms_put(out, "}}");
    return true;
}

static ms_flow write_boards(void *state, ms_buffer *out) {
    board_file *self = state;
    while (self->has_board) {
        if (!write_board(out, self))
            return MS_FLOW_MORE;
        find_board(self, self->board.board_number + 1);
        ms_put(out, self->has_board ? "," : "\n");
    }
    ms_put(out, "]}\n");
    return MS_FLOW_END;
}

static void close_boards(void *state) {
    board_file *self = state;
    ms_held_challenge_release(&self->held);
}

static void answer_boards(ms_call *call, ms_held_challenge *held) {
    const ms_challenge_settings *settings = ms_stored_challenge_settings(held->stored);
    uint32_t offset = 0;
    uint32_t limit = MS_MAX_BOARDS;
    if (!ms_query_number(call, "offset", 0, MS_MAX_BOARDS, &offset) ||
        !ms_query_number(call, "limit", 1, MS_MAX_BOARDS, &limit))
        return;
    if (!settings->same_boards) {
        ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                   "same_boards is false, so each entry has boards of its own. The watch_id of "
                   "each result reads that game's layout.");
        return;
    }

    ms_response *response = call->response;
    board_file *self = MS_RESPONSE_STATE(response, board_file);
    *self = (board_file){ms_held_challenge_take(held), settings->game.grid,
                         .last_number = offset + limit};
    find_board(self, offset + 1);
    call->cost += ms_price(MS_WORK_ROWS, limit < settings->boards ? limit : settings->boards);
    ms_response_start(response, 200, "application/json");
    ms_put(&response->body, "{\"layouts\":[");
    ms_response_produce(response, (ms_producer){write_boards, close_boards, self});
}

void ms_handle_boards(ms_call *call) {
    ms_with_challenge(call, answer_boards);
}
