/* Turns mouse events into moves. Each program's file holds a layout and what the mouse did, in
 * pixels, so the moves come from playing those events as the program did.
 *
 * A reader sizes the board, adds its mines, starts the game, and then plays each event. */
#ifndef REPLAY_MOUSE_H
#define REPLAY_MOUSE_H

#include "minesweeper/replay.h"

/* Those up to MS_MIDDLE_UP are numbered as in RMV, and those up to MS_MIDDLE_CHANGES as in EVF. */
typedef enum {
    MS_NO_EVENT,
    MS_POINTER_MOVES,
    MS_LEFT_DOWN,
    MS_LEFT_UP,
    MS_RIGHT_DOWN,
    MS_RIGHT_UP,
    MS_MIDDLE_DOWN,
    MS_MIDDLE_UP,
    MS_EARLY_FLAG, /* It stood before the recording began. */
    MS_BOTH_DOWN,
    MS_LEFT_CHANGES,
    MS_RIGHT_CHANGES,
    MS_MIDDLE_CHANGES,
    MS_SHIFT_LEFT_DOWN,
    MS_QUESTION_MARKS_SWITCH,
} ms_mouse_action;

typedef struct {
    ms_mouse_action action;
    int64_t time;
    int64_t x; /* In pixels from the board's top left corner. The place may be off the board. */
    int64_t y;
} ms_mouse_event;

/* It starts as all zeros but `replay`. */
typedef struct {
    ms_replay *replay;

    /* A reader sets these where its file has them. */
    ms_recording recording;
    bool question_marks;
    bool left_click_chords; /* On an open cell. */
    bool chord_reveals;     /* A hidden cell, if the left button is the last to go up. */
    bool stated_won;

    ms_grid grid;
    uint32_t cell_size;
    uint8_t *layout;
    bool *questioned; /* A question mark here would protect its cell, so the game gets none. */
    int64_t time;

    bool left;
    bool right;
    bool middle;
    bool shift;      /* It was held as the left button went down. */
    bool armed;      /* Releasing the left button would reveal. */
    bool right_idle; /* The right press that is still held changed nothing. */
} ms_mouse;

/* Each of these returns false once the replay has failed. */
bool ms_mouse_size_board(ms_mouse *mouse, uint32_t width, uint32_t height, uint32_t cell_size);
bool ms_mouse_add_mine(ms_mouse *mouse, uint32_t x, uint32_t y);
bool ms_mouse_start(ms_mouse *mouse, uint32_t stated_mines);
bool ms_mouse_play(ms_mouse *mouse, ms_mouse_event event);

/* Ends the game where the events ended, and frees what the mouse holds. */
void ms_mouse_finish(ms_mouse *mouse);

#endif
