/* AVF, from Minesweeper Arbiter. It has no specification, and its parts lie between runs of filler:
 *
 *     version, 4 bytes of filler, level, for a custom level its size, the mines,
 *     filler, a summary such as [0|...|B28T4.07], filler, the events, the player's name
 *
 * The summary's time is wrong in some real files, so only the events are believed. */
#include "replay/formats.h"

enum {
    LEVEL_OFFSET = 5,
    BEGINNER = 3,
    CUSTOM = 6,
    QUESTION_MARKS_ON = 17,
    EVENT_SIZE = 8,
};

typedef struct {
    uint32_t width;
    uint32_t height;
    uint32_t mines;
} board_size;

static const board_size levels[] = {{8, 8, 10}, {16, 16, 40}, {30, 16, 99}};

static const ms_mouse_action actions[256] = {
    [1] = MS_POINTER_MOVES, [3] = MS_LEFT_DOWN,  [11] = MS_SHIFT_LEFT_DOWN, [5] = MS_LEFT_UP,
    [21] = MS_LEFT_UP,      [9] = MS_RIGHT_DOWN, [17] = MS_RIGHT_UP,        [145] = MS_RIGHT_UP,
    [33] = MS_MIDDLE_DOWN,  [65] = MS_MIDDLE_UP, [193] = MS_MIDDLE_UP,
};

/* Stops two bytes before the summary, at the setting for question marks. The filler can hold a
 * bracket too, but not with a level and a bar after it. */
static void skip_to_summary(ms_reader *in) {
    while (!in->overrun && !(ms_peek(*in, 2) == '[' && ms_peek(*in, 3) >= '0' &&
                             ms_peek(*in, 3) <= '3' && ms_peek(*in, 4) == '|'))
        ms_bytes_skip(in, 1);
}

bool ms_is_avf(ms_reader in) {
    const int level = ms_peek(in, LEVEL_OFFSET);
    if (level < BEGINNER || level > CUSTOM)
        return false;
    skip_to_summary(&in);
    return !in.overrun;
}

static bool read_board(ms_reader *in, ms_mouse *mouse) {
    ms_bytes_skip(in, LEVEL_OFFSET);
    const uint32_t level = ms_take_number(in, 1);
    board_size size;
    if (level >= BEGINNER && level < CUSTOM) {
        size = levels[level - BEGINNER];
    } else {
        size.width = ms_take_number(in, 1) + 1;
        size.height = ms_take_number(in, 1) + 1;
        size.mines = ms_take_number(in, 2);
    }
    ms_reader mines = ms_take_section(in, (size_t)size.mines * 2);
    bool read = ms_check_whole(mouse, in, "board") &&
                ms_mouse_size_board(mouse, size.width, size.height, MS_USUAL_CELL_SIZE);
    while (read && mines.left > 0) {
        const uint32_t row = ms_take_number(&mines, 1);
        read = ms_mouse_add_mine(mouse, ms_take_number(&mines, 1) - 1, row - 1);
    }
    return read && ms_mouse_start(mouse, size.mines);
}

/* The first event is known by being in the first second, with an x that is on the board. Past 512
 * pixels more of the filler would pass for that, so its code has to be a known one too. */
static bool is_first_event(ms_reader in, ms_grid grid) {
    const int most = (int)grid.width * MS_USUAL_CELL_SIZE / 256;
    const int high_x = ms_peek(in, 1);
    if (ms_peek(in, 2) != 1)
        return false;
    return grid.width <= 32 ? high_x <= 1
                            : high_x <= most && actions[ms_take_number(&in, 1)] != MS_NO_EVENT;
}

/* The bytes of an event's numbers are shuffled. Its seconds count from 1, and 0 ends the list. */
static bool read_events(ms_reader *in, ms_mouse *mouse) {
    for (;;) {
        const uint8_t *bytes = ms_bytes_skip(in, EVENT_SIZE);
        if (!bytes)
            return ms_check_whole(mouse, in, "events");
        const int seconds = bytes[6] << 8 | bytes[2];
        if (seconds == 0)
            return true;
        const ms_mouse_event event = {
            .action = actions[bytes[0]],
            .time = (seconds - 1) * 1000 + bytes[4] * 10,
            .x = bytes[1] << 8 | bytes[3],
            .y = bytes[5] << 8 | bytes[7],
        };
        if (event.action == MS_NO_EVENT)
            return ms_refuse_event(mouse, bytes[0]);
        if (!ms_mouse_play(mouse, event))
            return false;
    }
}

bool ms_read_avf(ms_reader in, ms_mouse *mouse) {
    ms_take_arbiter_version(mouse, ms_peek(in, 0));
    if (!read_board(&in, mouse))
        return false;
    skip_to_summary(&in);
    mouse->question_marks = ms_take_number(&in, 2) >> 8 == QUESTION_MARKS_ON;
    ms_skip_past(&in, '|');
    ms_skip_past(&in, ']');
    while (!in.overrun && !is_first_event(in, mouse->grid))
        ms_bytes_skip(&in, 1);
    return read_events(&in, mouse);
}
