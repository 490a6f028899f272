/* Tells the formats apart, and names the kinds of file that people mistake for them. */
#include "replay/formats.h"

typedef bool format_reader(ms_reader in, ms_mouse *mouse);

static void read_as(ms_replay *replay, ms_reader in, ms_recording_format format,
                    format_reader *read) {
    ms_mouse mouse = {.replay = replay, .recording = {.format = (uint8_t)format}};
    read(in, &mouse);
    ms_mouse_finish(&mouse);
}

/* MBF is a width, a height, a count of mines, and two bytes for each mine. */
static bool is_board_file(ms_reader in) {
    const uint32_t width = ms_take_number(&in, 1);
    const uint32_t height = ms_take_number(&in, 1);
    const uint32_t mines = ms_take_number(&in, 2);
    return !in.overrun && mines < width * height && in.left == (size_t)mines * 2;
}

/* EVF starts with its version alone, and an early AVF may start with the same byte. */
static void read_evf_or_early_avf(ms_replay *replay, ms_reader in) {
    read_as(replay, in, MS_RECORDING_EVF, ms_read_evf);
    if (replay->result != MS_DAMAGED || !ms_is_avf(in))
        return;
    ms_game_free(replay->game);
    *replay = (ms_replay){.now = replay->now};
    read_as(replay, in, MS_RECORDING_AVF, ms_read_avf);
}

void ms_replay_read_file(ms_replay *replay, const uint8_t *bytes, size_t size) {
    const ms_reader in = {bytes, size, false};
    if (size == 0)
        ms_replay_refuse(replay, "The file is empty.");
    else if (ms_starts_with(in, "*rmv"))
        read_as(replay, in, MS_RECORDING_RMV, ms_read_rmv);
    else if (is_board_file(in) && !ms_is_avf(in))
        ms_replay_refuse(replay, "The file is an MBF board, which holds mines but no moves.");
    else if (ms_starts_with(in, "\x11\x4d"))
        ms_replay_refuse(replay, "The file is an MVF recording from Minesweeper Clone, which is "
                                 "not supported. It opens once it is converted to RAWVF.");
    else if (ms_peek(in, 0) <= MS_LAST_EVF_VERSION)
        read_evf_or_early_avf(replay, in);
    else if (ms_is_rawvf(in))
        read_as(replay, in, MS_RECORDING_RAWVF, ms_read_rawvf);
    else if (ms_is_avf(in))
        read_as(replay, in, MS_RECORDING_AVF, ms_read_avf);
    else
        ms_replay_refuse(replay,
                         "The file is not a recording in AVF, RMV, EVF, RAWVF or this server's "
                         "JSON, or it is cut short in its header. MVF is not supported.");
}
