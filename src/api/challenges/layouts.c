/* Reads each board as the body of a new game is read, and checks that they belong together. */
#include "api/challenges/layouts.h"

#include <stdlib.h>

#include "api/games/new_game.h"
#include "api/reply/problem.h"
#include "minesweeper/bytes.h"

/* With more, the parsed body could pass its cap. body.c names this limit too. */
enum {
    MAX_LAYOUTS = 2500
};

static bool keep_board(ms_call *call, const ms_new_game *read, ms_layouts *layouts) {
    const ms_settings *game = &read->settings;
    const ms_settings *first = &layouts->game;
    if (layouts->count == 0)
        layouts->game = (ms_settings){.grid = game->grid, .mines = game->mines};
    if (game->grid.width != first->grid.width || game->grid.height != first->grid.height ||
        game->mines != first->mines)
        return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                          "layouts[%u] is %u by %u with %u mines, but must be %u by %u with %u, as "
                          "layouts[0] is.",
                          layouts->count, game->grid.width, game->grid.height, game->mines,
                          first->grid.width, first->grid.height, first->mines);

    const uint32_t cells = ms_grid_cells(game->grid);
    uint8_t *mines = ms_scratch_take(&call->scratch, ms_packed_size(cells));
    if (!mines)
        return ms_problem_no_memory(call->response);
    ms_pack(read->layout, cells, mines);
    layouts->boards[layouts->count++] =
        (ms_given_board){mines, read->has_start ? read->start : MS_NO_CELL};
    return true;
}

static bool read_next_board(ms_call *call, json_t *value, ms_layouts *layouts) {
    static const char *const names[] = {"layout", "start", NULL};
    ms_members item = {.call = call, .parent = "layouts", .index = (long)layouts->count};
    if (!ms_members_open(&item, value, names))
        return false;
    if (!ms_members_get(&item, "layout"))
        return ms_members_refuse(&item, "layout", "an array of strings, one for each row");
    ms_new_game read;
    const bool kept = ms_new_game_from(&item, NULL, &read) && keep_board(call, &read, layouts);
    free(read.layout);
    return kept;
}

bool ms_layouts_read(const ms_members *body, ms_layouts *layouts) {
    *layouts = (ms_layouts){0};
    const json_t *list = ms_members_get(body, "layouts");
    const size_t count = json_array_size(list);
    if (!list)
        return true;
    if (count < 1 || count > MAX_LAYOUTS)
        return ms_members_refuse(body, "layouts",
                                 "an array of 1 to %d boards, each with a layout and a start",
                                 MAX_LAYOUTS);
    layouts->boards = ms_scratch_take(&body->call->scratch, count * sizeof *layouts->boards);
    if (!layouts->boards)
        return ms_problem_no_memory(body->call->response);
    for (size_t i = 0; i < count; i++) {
        if (!read_next_board(body->call, json_array_get(list, i), layouts))
            return false;
    }
    return true;
}

bool ms_layouts_settle_starts(ms_call *call, ms_layouts *layouts, uint32_t start) {
    for (uint32_t i = 0; i < layouts->count; i++) {
        ms_given_board *board = &layouts->boards[i];
        if (board->start == MS_NO_CELL)
            board->start = start;
        const ms_point at = ms_grid_point(layouts->game.grid, board->start);
        if (ms_packed_has_mine(board->mines, board->start))
            return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                              "layouts[%u] starts at x %u, y %u, which is a mine. Give it a start "
                              "that is safe.",
                              i, at.x, at.y);
    }
    return true;
}

bool ms_layouts_start_with_openings(const ms_layouts *layouts) {
    for (const ms_given_board *board = layouts->boards; board < layouts->boards + layouts->count;
         board++) {
        uint32_t around[MS_MAX_NEIGHBOURS];
        for (unsigned i = ms_grid_neighbours(layouts->game.grid, board->start, around); i-- > 0;) {
            if (ms_packed_has_mine(board->mines, around[i]))
                return false;
        }
    }
    return true;
}
