/* Follows the buttons, counts the clicks, and makes the moves that they stand for. */
#include "replay/mouse.h"

#include <stdlib.h>

bool ms_mouse_size_board(ms_mouse *mouse, uint32_t width, uint32_t height, uint32_t cell_size) {
    if (width < 1 || width > MS_MAX_SIDE || height < 1 || height > MS_MAX_SIDE)
        return ms_replay_refuse(mouse->replay,
                                "The recording's board is %u by %u, but each side must be 1 to %d.",
                                width, height, MS_MAX_SIDE);
    if (cell_size == 0)
        return ms_replay_refuse(mouse->replay, "The recording's cells are 0 pixels wide.");
    mouse->grid = (ms_grid){width, height};
    mouse->cell_size = cell_size;
    mouse->layout = calloc(ms_grid_cells(mouse->grid), sizeof *mouse->layout);
    mouse->questioned = calloc(ms_grid_cells(mouse->grid), sizeof *mouse->questioned);
    if (!mouse->layout || !mouse->questioned)
        mouse->replay->result = MS_NO_MEMORY;
    return mouse->replay->result == MS_OK;
}

bool ms_mouse_add_mine(ms_mouse *mouse, uint32_t x, uint32_t y) {
    if (x >= mouse->grid.width || y >= mouse->grid.height)
        return ms_replay_refuse(mouse->replay, "The recording has a mine outside its board.");
    mouse->layout[ms_grid_index(mouse->grid, (ms_point){x, y})] = 1;
    return true;
}

bool ms_mouse_start(ms_mouse *mouse, uint32_t stated_mines) {
    ms_settings settings = {.grid = mouse->grid, .first_click = MS_FIRST_CLICK_ANY};
    for (uint32_t cell = 0; cell < ms_grid_cells(mouse->grid); cell++)
        settings.mines += mouse->layout[cell];
    if (settings.mines != stated_mines)
        return ms_replay_refuse(mouse->replay,
                                "The recording says that it has %u mines, but its board has %u.",
                                stated_mines, settings.mines);
    if (settings.mines == ms_grid_cells(mouse->grid))
        return ms_replay_refuse(mouse->replay, "The recording's board has no safe cell.");
    ms_replay_begin(mouse->replay, &settings, mouse->layout);
    return mouse->replay->result == MS_OK;
}

static uint32_t cell_at(const ms_mouse *mouse, ms_mouse_event event) {
    const int64_t x = event.x / mouse->cell_size;
    const int64_t y = event.y / mouse->cell_size;
    if (event.x < 0 || event.y < 0 || x >= mouse->grid.width || y >= mouse->grid.height)
        return MS_NO_CELL;
    return ms_grid_index(mouse->grid, (ms_point){(uint32_t)x, (uint32_t)y});
}

/* It is 0 off the board. */
static char symbol_at(const ms_mouse *mouse, uint32_t cell) {
    const ms_game *game = mouse->replay->game;
    char symbol = 0;
    if (cell != MS_NO_CELL)
        ms_game_draw(game, ms_game_version(game), cell, 1, &symbol);
    return symbol;
}

static void make_move(ms_mouse *mouse, ms_action action, ms_mark mark, uint32_t cell) {
    if (cell != MS_NO_CELL)
        ms_replay_move(mouse->replay, (ms_move){action, mark, cell}, mouse->time, false,
                       MS_SEEN_UNSTATED);
}

/* Returns whether the player saw a change. */
static bool change_mark(ms_mouse *mouse, uint32_t cell) {
    const char symbol = symbol_at(mouse, cell);
    if (symbol == MS_SYMBOL_FLAG) {
        mouse->questioned[cell] = mouse->question_marks;
        make_move(mouse, MS_ACTION_FLAG, MS_MARK_NONE, cell);
    } else if (symbol != MS_SYMBOL_HIDDEN) {
        return false;
    } else if (mouse->questioned[cell]) {
        mouse->questioned[cell] = false;
    } else {
        make_move(mouse, MS_ACTION_FLAG, MS_MARK_FLAG, cell);
    }
    return true;
}

/* A right press that changed nothing was only the start of this chord, and so no click. */
static void chord(ms_mouse *mouse, uint32_t cell) {
    mouse->recording.double_clicks++;
    mouse->recording.right_clicks -= mouse->right_idle;
    mouse->right_idle = false;
    make_move(mouse, MS_ACTION_CHORD, MS_MARK_NONE, cell);
}

static void press_right(ms_mouse *mouse, uint32_t cell) {
    mouse->right = true;
    if (mouse->left)
        return;
    mouse->recording.right_clicks++;
    mouse->right_idle = !change_mark(mouse, cell);
}

/* A chord fires as the first of its two buttons goes up, and the second then does nothing. */
static void release_left(ms_mouse *mouse, uint32_t cell) {
    const bool clicks = mouse->left && mouse->armed;
    const char symbol = symbol_at(mouse, cell);
    const bool on_number = symbol >= '0' && symbol <= '8';
    if (mouse->right || mouse->shift || (clicks && on_number && mouse->left_click_chords)) {
        chord(mouse, cell);
    } else if (clicks) {
        mouse->recording.left_clicks++;
        make_move(mouse, MS_ACTION_REVEAL, MS_MARK_NONE, cell);
    }
    mouse->left = mouse->armed = mouse->right_idle = mouse->shift = false;
}

static void release_right(ms_mouse *mouse, uint32_t cell) {
    mouse->armed = mouse->chord_reveals && symbol_at(mouse, cell) == MS_SYMBOL_HIDDEN;
    if (mouse->left)
        chord(mouse, cell);
    mouse->right = mouse->right_idle = mouse->shift = false;
}

/* Some events say only that a button changed. */
static ms_mouse_action spelt_out(const ms_mouse *mouse, ms_mouse_action action) {
    if (action == MS_LEFT_CHANGES)
        return mouse->left ? MS_LEFT_UP : MS_LEFT_DOWN;
    if (action == MS_RIGHT_CHANGES)
        return mouse->right ? MS_RIGHT_UP : MS_RIGHT_DOWN;
    if (action == MS_MIDDLE_CHANGES)
        return mouse->middle ? MS_MIDDLE_UP : MS_MIDDLE_DOWN;
    return action;
}

static void act(ms_mouse *mouse, ms_mouse_action action, uint32_t cell) {
    switch (action) {
    case MS_LEFT_DOWN:
    case MS_SHIFT_LEFT_DOWN:
        mouse->left = mouse->armed = true;
        mouse->shift |= action == MS_SHIFT_LEFT_DOWN;
        break;
    case MS_LEFT_UP:
        release_left(mouse, cell);
        break;
    case MS_RIGHT_DOWN:
        press_right(mouse, cell);
        break;
    case MS_RIGHT_UP:
        release_right(mouse, cell);
        break;
    case MS_MIDDLE_DOWN:
        mouse->middle = true;
        break;
    case MS_MIDDLE_UP:
        mouse->middle = false;
        chord(mouse, cell);
        break;
    case MS_BOTH_DOWN:
        mouse->left = mouse->right = true;
        break;
    case MS_EARLY_FLAG:
        mouse->recording.right_clicks++;
        make_move(mouse, MS_ACTION_FLAG, MS_MARK_FLAG, cell);
        break;
    case MS_QUESTION_MARKS_SWITCH:
        mouse->question_marks = !mouse->question_marks;
        break;
    default:
        break;
    }
}

bool ms_mouse_play(ms_mouse *mouse, ms_mouse_event event) {
    mouse->time = event.time;
    if (event.action != MS_POINTER_MOVES && ms_replay_takes_moves(mouse->replay))
        act(mouse, spelt_out(mouse, event.action), cell_at(mouse, event));
    return mouse->replay->result == MS_OK;
}

void ms_mouse_finish(ms_mouse *mouse) {
    ms_replay *replay = mouse->replay;
    free(mouse->layout);
    free(mouse->questioned);
    ms_replay_finish(replay, &mouse->recording, mouse->time);
    if (replay->result == MS_OK && mouse->stated_won &&
        ms_game_summary(replay->game, ms_game_version(replay->game)).status != MS_STATUS_WON)
        ms_replay_refuse(replay, "The recording says that the game was won, but its clicks do not "
                                 "win it. It is cut short, or was played by other rules.");
}
