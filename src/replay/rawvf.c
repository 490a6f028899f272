/* RAWVF, the text that several programs write and that the other formats can be converted to:
 *
 *     Width: 3             lines of Key: value
 *     Height: 1
 *     Board:
 *     00*                  a line for each row
 *     0.00 lc 1 1 (8 8)    seconds, the event, perhaps a column and a row, and the pixels
 *
 * Programs disagree on whether columns count from 0 or 1, so only the pixels are read. A line that
 * is no mouse event is skipped. */
#include <strings.h>

#include "replay/formats.h"

enum {
    MAX_DIGITS = 9,
    NOT_STATED = -1,
};

typedef struct {
    int64_t width;
    int64_t height;
    int64_t mines;
    int64_t cell_size;
    int64_t version; /* The program's, in thousandths. */
    bool from_arbiter;
} header;

static const char *const event_names[] = {
    [MS_POINTER_MOVES] = "mv", [MS_LEFT_DOWN] = "lc",       [MS_LEFT_UP] = "lr",
    [MS_RIGHT_DOWN] = "rc",    [MS_RIGHT_UP] = "rr",        [MS_MIDDLE_DOWN] = "mc",
    [MS_MIDDLE_UP] = "mr",     [MS_SHIFT_LEFT_DOWN] = "sc", [MS_QUESTION_MARKS_SWITCH] = "mt",
};

static bool is_blank(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static void skip_blanks(ms_reader *in) {
    while (is_blank(ms_peek(*in, 0)))
        ms_bytes_skip(in, 1);
}

/* Takes the text up to either of two bytes, without the blanks around it, and passes that byte. */
static inline ms_reader take_until(ms_reader *in, int stop, int other_stop) {
    skip_blanks(in);
    size_t size = 0;
    for (int byte; (byte = ms_peek(*in, size)) >= 0 && byte != stop && byte != other_stop;)
        size++;
    ms_reader text = ms_take_section(in, size);
    ms_bytes_skip(in, in->left > 0);
    while (text.left > 0 && is_blank(ms_peek(text, text.left - 1)))
        text.left--;
    return text;
}

/* The next line that is not blank. It is empty at the end of the file. */
static ms_reader take_line(ms_reader *in) {
    return take_until(in, '\n', '\r');
}

static bool is_word(ms_reader text, const char *word) {
    const size_t size = strlen(word);
    return text.left == size &&
           strncasecmp((const char *)ms_bytes_skip(&text, size), word, size) == 0;
}

/* Takes a decimal number, rounded to thousandths. False where none comes next. */
static bool take_thousandths(ms_reader *in, int64_t *value) {
    skip_blanks(in);
    const bool negative = ms_peek(*in, 0) == '-';
    ms_bytes_skip(in, negative);
    int64_t units = 0; /* Ten-thousandths. */
    int digits = 0;
    for (; digits <= MAX_DIGITS && is_digit(ms_peek(*in, 0)); digits++)
        units = units * 10 + (int64_t)(ms_take_number(in, 1) - '0') * 10000;
    if (ms_peek(*in, 0) == '.' || ms_peek(*in, 0) == ',') {
        ms_bytes_skip(in, 1);
        for (int64_t scale = 1000; is_digit(ms_peek(*in, 0)); scale /= 10)
            units += (ms_take_number(in, 1) - '0') * scale;
    }
    *value = (negative ? -1 : 1) * ((units + 5) / 10);
    return digits >= 1 && digits <= MAX_DIGITS;
}

/* Rounds down, so that a place just left of the board is not on it. */
static bool take_integer(ms_reader *in, int64_t *value) {
    const bool taken = take_thousandths(in, value);
    *value = (*value < 0 ? *value - 999 : *value) / 1000;
    return taken;
}

bool ms_is_rawvf(ms_reader in) {
    if (ms_starts_with(in, "RawVF"))
        return true;
    while (in.left > 0) {
        if (is_word(take_line(&in), "Board:"))
            return true;
    }
    return false;
}

static bool read_count(ms_mouse *mouse, ms_reader text, const char *name, int64_t *value) {
    return (take_integer(&text, value) && *value >= 0 && text.left == 0) ||
           ms_replay_refuse(mouse->replay, "The recording's %s is not a count.", name);
}

static bool read_setting(ms_mouse *mouse, ms_reader key, ms_reader value, header *stated) {
    if (is_word(key, "Width"))
        return read_count(mouse, value, "Width", &stated->width);
    if (is_word(key, "Height"))
        return read_count(mouse, value, "Height", &stated->height);
    if (is_word(key, "Mines"))
        return read_count(mouse, value, "Mines", &stated->mines);
    if (is_word(key, "SquareSize"))
        return read_count(mouse, value, "SquareSize", &stated->cell_size);
    if (is_word(key, "Mode") && is_word(value, "cheat"))
        return ms_take_mode(mouse, 2);
    if (is_word(key, "Level") && is_word(value, "marathon"))
        return ms_replay_refuse(mouse->replay, "The game is a marathon, which has other rules.");

    if (is_word(key, "Marks") || is_word(key, "QuestionMarks"))
        mouse->question_marks = is_word(value, "on");
    else if (is_word(key, "SuperClick"))
        mouse->left_click_chords = is_word(value, "on");
    else if (is_word(key, "Status"))
        mouse->stated_won = is_word(value, "won");
    else if (is_word(key, "Program"))
        stated->from_arbiter = is_word(value, "Minesweeper Arbiter");
    else if (is_word(key, "Version"))
        take_thousandths(&value, &stated->version);
    return true;
}

static bool read_header(ms_reader *in, ms_mouse *mouse, header *stated) {
    for (ms_reader line; !is_word(line = take_line(in), "Board:");) {
        if (in->left == 0)
            return ms_replay_refuse(mouse->replay, "The recording is cut short in its header.");
        const ms_reader key = take_until(&line, ':', ':');
        if (!read_setting(mouse, key, take_line(&line), stated))
            return false;
    }
    if (stated->width == NOT_STATED || stated->height == NOT_STATED)
        return ms_replay_refuse(mouse->replay, "The recording's header has no Width or no Height.");
    ms_take_arbiter_version(mouse, stated->from_arbiter ? stated->version / 10 : 0);
    return ms_mouse_size_board(mouse, (uint32_t)stated->width, (uint32_t)stated->height,
                               (uint32_t)stated->cell_size);
}

static bool read_board(ms_reader *in, ms_mouse *mouse, int64_t stated_mines) {
    const ms_grid grid = mouse->grid;
    uint32_t mines = 0;
    for (uint32_t y = 0; y < grid.height; y++) {
        ms_reader row = take_line(in);
        if (row.left < grid.width && in->left == 0)
            return ms_replay_refuse(mouse->replay, "The recording is cut short in its board.");
        if (row.left != grid.width)
            return ms_replay_refuse(mouse->replay,
                                    "Row %u of the recording's board has %zu cells, but its Width "
                                    "is %u.",
                                    y + 1, row.left, grid.width);
        for (uint32_t x = 0; x < grid.width; x++) {
            if (ms_take_number(&row, 1) == '*')
                mines += ms_mouse_add_mine(mouse, x, y);
        }
    }
    return ms_mouse_start(mouse, stated_mines == NOT_STATED ? mines : (uint32_t)stated_mines);
}

static ms_mouse_action action_named(ms_reader name) {
    for (size_t i = 0; i < sizeof event_names / sizeof *event_names; i++) {
        if (event_names[i] && is_word(name, event_names[i]))
            return (ms_mouse_action)i;
    }
    return MS_NO_EVENT;
}

static bool take_place(ms_reader *line, ms_mouse_event *event) {
    ms_skip_past(line, '(');
    if (!take_integer(line, &event->x) || !take_integer(line, &event->y))
        return false;
    ms_skip_past(line, ')');
    return !line->overrun;
}

static bool read_event(ms_reader line, ms_mouse *mouse) {
    if (is_word(line, "Board:") && ms_replay_takes_moves(mouse->replay))
        return ms_replay_refuse(mouse->replay, "The recording's board is replaced during play, "
                                               "so the game had other rules.");
    ms_mouse_event event = {0};
    if (!take_thousandths(&line, &event.time))
        return true;
    event.action = action_named(take_until(&line, ' ', '\t'));
    if (event.action == MS_NO_EVENT)
        return true;
    if (event.action != MS_QUESTION_MARKS_SWITCH && !take_place(&line, &event))
        return ms_replay_refuse(mouse->replay,
                                "The recording is cut short or damaged: its event %s at %.3f s has "
                                "no place in pixels.",
                                event_names[event.action], (double)event.time / 1000);
    return ms_mouse_play(mouse, event);
}

bool ms_read_rawvf(ms_reader in, ms_mouse *mouse) {
    header stated = {NOT_STATED, NOT_STATED, NOT_STATED, .cell_size = MS_USUAL_CELL_SIZE};
    bool read = read_header(&in, mouse, &stated) && read_board(&in, mouse, stated.mines);
    while (read && in.left > 0)
        read = read_event(take_line(&in), mouse);
    return read;
}
