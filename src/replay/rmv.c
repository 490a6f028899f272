/* RMV, from Viennasweeper: a header that gives the length of each section, and then the sections.
 * The header also has the length of the whole file, which real files of version 2 get wrong. */
#include "replay/formats.h"

/* The sections, in their order. */
enum {
    RESULT, /* Only in version 1. */
    PROGRAM,
    PLAYER,
    BOARD,
    EARLY_FLAGS,
    PROPERTIES,
    EXTENSIONS, /* Only in version 2. */
    EVENTS,
    CHECKSUM,
    SECTION_COUNT,
};

/* The events that are not numbered as ms_mouse_action is. The rest, below SHORT_MOVE, say that a
 * cell changed its look. */
enum {
    CLOCK_CHANGE = 0,
    FIRST_LOOK = 9,
    LOST = 15,
    WON = 16,
    ABANDONED = 17,
    SHORT_MOVE = 28,
};

/* Version 1 measures from the corner of the window. */
enum {
    WINDOW_LEFT = 12,
    WINDOW_TOP = 56,
};

static void take_sections(ms_reader *in, uint32_t version, ms_reader sections[SECTION_COUNT]) {
    ms_bytes_skip(in, version == 1 ? 4 : 2 + 4); /* The program's id, and the file's length. */
    uint32_t sizes[SECTION_COUNT] = {0};
    for (int i = 0; i < SECTION_COUNT; i++) {
        if (i != (version == 1 ? EXTENSIONS : RESULT))
            sizes[i] = ms_take_number(in, i == EVENTS ? 4 : 2);
    }
    for (int i = 0; i < SECTION_COUNT; i++)
        sections[i] = ms_take_section(in, sizes[i]);
}

static bool read_properties(ms_reader in, uint32_t version, ms_mouse *mouse, uint32_t *cell_size) {
    mouse->question_marks = ms_take_number(&in, 1) != 0;
    ms_bytes_skip(&in, 1); /* Whether flags were used. */
    const uint32_t mode = ms_take_number(&in, 1);
    if (version == 2) {
        ms_bytes_skip(&in, 1 + 2); /* The level and the 3BV. */
        *cell_size = ms_take_number(&in, 1);
    }
    return ms_check_whole(mouse, &in, "properties") && ms_take_mode(mouse, mode);
}

static bool read_board(ms_reader in, uint32_t cell_size, ms_mouse *mouse) {
    ms_bytes_skip(&in, 4); /* The date. */
    const uint32_t width = ms_take_number(&in, 1);
    const uint32_t height = ms_take_number(&in, 1);
    const uint32_t count = ms_take_number(&in, 2);
    ms_reader mines = ms_take_section(&in, (size_t)count * 2);
    bool read =
        ms_check_whole(mouse, &in, "board") && ms_mouse_size_board(mouse, width, height, cell_size);
    while (read && mines.left > 0) {
        const uint32_t x = ms_take_number(&mines, 1);
        read = ms_mouse_add_mine(mouse, x, ms_take_number(&mines, 1));
    }
    return read && ms_mouse_start(mouse, count);
}

static bool read_early_flags(ms_reader in, ms_mouse *mouse) {
    bool read = true;
    for (uint32_t left = ms_take_number(&in, 2); read && left > 0; left--) {
        ms_mouse_event event = {MS_EARLY_FLAG, .x = ms_take_number(&in, 1)};
        event.x *= mouse->cell_size;
        event.y = (int64_t)ms_take_number(&in, 1) * mouse->cell_size;
        read = ms_check_whole(mouse, &in, "flags") && ms_mouse_play(mouse, event);
    }
    return read;
}

static void take_mouse_event(ms_reader *in, uint32_t version, uint32_t code,
                             ms_mouse_event *event) {
    if (code == SHORT_MOVE) {
        event->action = MS_POINTER_MOVES;
        event->time += ms_take_number(in, 1);
        const uint32_t steps = ms_take_number(in, 1);
        event->x += ms_signed(steps >> 4, 4);
        event->y += ms_signed(steps & 0xf, 4);
        return;
    }
    event->action = (ms_mouse_action)code;
    event->time = ms_take_number(in, 3);
    ms_bytes_skip(in, 1); /* The buttons that are held. */
    event->x = version == 1 ? (int64_t)ms_take_number(in, 2) - WINDOW_LEFT : ms_take_i16(in);
    event->y = version == 1 ? (int64_t)ms_take_number(in, 2) - WINDOW_TOP : ms_take_i16(in);
}

static bool read_events(ms_reader in, uint32_t version, ms_mouse *mouse) {
    /* The recording starts as the first click is released. */
    ms_mouse_event event = {.action = MS_LEFT_DOWN};
    bool read = ms_mouse_play(mouse, event);
    while (read && in.left > 0) {
        const uint32_t code = ms_take_number(&in, 1);
        if (code >= LOST && code <= ABANDONED) {
            mouse->stated_won = code == WON;
            return true;
        }
        if (code == CLOCK_CHANGE || (code >= FIRST_LOOK && code < SHORT_MOVE)) {
            ms_bytes_skip(&in, code == CLOCK_CHANGE ? 4 : 2);
            read = ms_check_whole(mouse, &in, "events");
        } else if (code <= MS_MIDDLE_UP || code == SHORT_MOVE) {
            take_mouse_event(&in, version, code, &event);
            read = ms_check_whole(mouse, &in, "events") && ms_mouse_play(mouse, event);
        } else {
            read = ms_refuse_event(mouse, code);
        }
    }
    return read;
}

bool ms_read_rmv(ms_reader in, ms_mouse *mouse) {
    ms_bytes_skip(&in, strlen("*rmv"));
    const uint32_t version = ms_take_number(&in, 2);
    if (!ms_check_whole(mouse, &in, "header"))
        return false;
    if (version != 1 && version != 2)
        return ms_replay_refuse(
            mouse->replay, "The file is RMV version %u, but only 1 and 2 are supported.", version);
    ms_reader sections[SECTION_COUNT];
    take_sections(&in, version, sections);
    uint32_t cell_size = MS_USUAL_CELL_SIZE;
    return ms_check_whole(mouse, &sections[PROPERTIES], "header") &&
           ms_check_whole(mouse, &sections[EVENTS], "events") &&
           ms_check_whole(mouse, &sections[CHECKSUM], "checksum") &&
           read_properties(sections[PROPERTIES], version, mouse, &cell_size) &&
           read_board(sections[BOARD], cell_size, mouse) &&
           read_early_flags(sections[EARLY_FLAGS], mouse) &&
           read_events(sections[EVENTS], version, mouse);
}
