/* EVF, from Metasweeper: a header, the layout at a bit a cell, the events and a checksum. Up to
 * version 3 an event has its own time and place, and in version 4 it has the change since the last.
 *
 * The setting for question marks is not read. The specification and the reference library give it
 * opposite meanings, and real files play correctly only with them off. */
#include "replay/formats.h"

enum {
    WON = 0x80,
    CONVERTED = 0x08,

    END_WITH_CHECKSUM = 0,
    END_WITHOUT_CHECKSUM = 255, /* Up to version 3. */
    OLD_CHECKSUM_SIZE = 32,

    /* The other events of version 4. */
    FIRST_STATUS = 81,
    FIRST_LOOK = 100,
    LAST_LOOK = 121,
    NUMBER_METRIC = 200,
    TEXT_METRIC = 201,
    WAIT = 255,
};

static void skip_texts(ms_reader *in, uint32_t count) {
    for (uint32_t i = 0; i < count && !in->overrun; i++)
        ms_skip_past(in, '\0');
}

/* Passes over the time, the dates, and the names of the program, the player and the device. */
static void skip_description(ms_reader *in, uint32_t version, uint32_t summary) {
    if (version < 4) {
        ms_bytes_skip(in, 3);
        skip_texts(in, version < 2 ? 7 : 8);
        return;
    }
    ms_bytes_skip(in, 4 + 2 + 8 + 8);
    skip_texts(in, summary & CONVERTED ? 6 : 4);
    ms_bytes_skip(in, ms_take_number(in, 2));
}

static bool read_layout(ms_reader *in, ms_mouse *mouse) {
    uint32_t byte = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(mouse->grid); cell++) {
        byte = cell % 8 == 0 ? ms_take_number(in, 1) : byte << 1;
        mouse->layout[cell] = byte >> 7 & 1;
    }
    return ms_check_whole(mouse, in, "board");
}

static bool read_old_events(ms_reader *in, ms_mouse *mouse) {
    for (;;) {
        const uint32_t code = ms_take_number(in, 1);
        if (code == END_WITH_CHECKSUM || code == END_WITHOUT_CHECKSUM) {
            const bool whole = ms_check_whole(mouse, in, "events");
            ms_bytes_skip(in, code == END_WITH_CHECKSUM ? OLD_CHECKSUM_SIZE : 0);
            return whole;
        }
        if (code > MS_MIDDLE_CHANGES)
            return ms_refuse_event(mouse, code);
        ms_mouse_event event = {(ms_mouse_action)code, .time = ms_take_number(in, 3)};
        event.x = ms_take_number(in, 2);
        event.y = ms_take_number(in, 2);
        if (!ms_check_whole(mouse, in, "events") || !ms_mouse_play(mouse, event))
            return false;
    }
}

/* Passes over what follows the time of an event that is not the mouse's. */
static bool skip_other_event(ms_reader *in, ms_mouse *mouse, uint32_t code) {
    if (code < FIRST_STATUS || (code > LAST_LOOK && code != NUMBER_METRIC && code != TEXT_METRIC))
        return ms_refuse_event(mouse, code);
    ms_bytes_skip(in, code >= FIRST_LOOK ? 2 : 0);
    ms_bytes_skip(in, code == NUMBER_METRIC ? 8 : 0);
    skip_texts(in, code == TEXT_METRIC);
    return true;
}

static bool read_events(ms_reader *in, ms_mouse *mouse) {
    skip_texts(in, ms_take_number(in, 2)); /* The names of the metrics. */
    ms_mouse_event event = {0};
    for (uint32_t code; (code = ms_take_number(in, 1)) != END_WITH_CHECKSUM;) {
        event.time += ms_take_number(in, code == WAIT ? 2 : 1);
        if (code <= MS_MIDDLE_CHANGES) {
            event.action = (ms_mouse_action)code;
            event.x += ms_take_i16(in);
            event.y += ms_take_i16(in);
            if (!ms_check_whole(mouse, in, "events") || !ms_mouse_play(mouse, event))
                return false;
        } else if (code != WAIT && !skip_other_event(in, mouse, code)) {
            return false;
        }
    }
    const bool whole = ms_check_whole(mouse, in, "events");
    ms_bytes_skip(in, ms_take_number(in, 2));
    return whole;
}

bool ms_read_evf(ms_reader in, ms_mouse *mouse) {
    const uint32_t version = ms_take_number(&in, 1);
    const uint32_t summary = ms_take_number(&in, 1);
    ms_bytes_skip(&in, version >= 3); /* The settings. */
    const uint32_t height = ms_take_number(&in, 1);
    const uint32_t width = ms_take_number(&in, 1);
    const uint32_t mines = ms_take_number(&in, 2);
    const uint32_t cell_size = ms_take_number(&in, 1);
    const uint32_t mode = ms_take_number(&in, 2);
    ms_bytes_skip(&in, 2); /* The 3BV. */
    /* One byte is a weak signature, and many other kinds of file start with a 0. */
    if (!in.overrun && (mines >= width * height || cell_size == 0))
        return ms_replay_refuse(mouse->replay,
                                "The file starts as EVF does, but its header describes no board. "
                                "It is damaged, or a file of another kind.");
    skip_description(&in, version, summary);
    mouse->stated_won = summary & WON;

    return ms_check_whole(mouse, &in, "header") &&
           ms_mouse_size_board(mouse, width, height, cell_size) && read_layout(&in, mouse) &&
           ms_mouse_start(mouse, mines) && ms_take_mode(mouse, mode) &&
           (version < 4 ? read_old_events(&in, mouse) : read_events(&in, mouse)) &&
           ms_check_whole(mouse, &in, "checksum") &&
           (in.left == 0 ||
            ms_replay_refuse(mouse->replay, "The recording is damaged: %zu bytes follow its end.",
                             in.left));
}
