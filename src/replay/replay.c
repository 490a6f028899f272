/* Plays the moves of a recording by the rules, at their recorded times. */
#include "minesweeper/replay.h"

#include <stdarg.h>
#include <stdio.h>

bool ms_replay_refuse(ms_replay *replay, const char *format, ...) {
    if (replay->result != MS_OK)
        return false;
    replay->result = MS_DAMAGED;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(replay->fault, sizeof replay->fault, format, arguments);
    va_end(arguments);
    return false;
}

static ms_summary summary_of(const ms_replay *replay) {
    return ms_game_summary(replay->game, ms_game_version(replay->game));
}

bool ms_replay_takes_moves(const ms_replay *replay) {
    return replay->result == MS_OK && replay->game && !ms_status_ended(summary_of(replay).status);
}

void ms_replay_begin(ms_replay *replay, const ms_settings *settings, const uint8_t *layout) {
    if (replay->result != MS_OK)
        return;
    replay->game = ms_game_new(settings, layout, replay->now);
    if (!replay->game)
        replay->result = MS_NO_MEMORY;
}

/* A review takes the settings' word for the cells that the first reveal spared. */
static bool check_first_reveal(ms_replay *replay, uint32_t cell) {
    uint32_t spared[MS_MAX_SPARED];
    for (unsigned i = ms_layout_spared(ms_game_settings(replay->game), cell, spared); i-- > 0;) {
        uint8_t mine;
        ms_game_layout(replay->game, spared[i], 1, &mine);
        if (mine)
            return ms_replay_refuse(replay, "The layout has a mine where first_click allows none.");
    }
    return true;
}

void ms_replay_move(ms_replay *replay, ms_move move, int64_t time, bool batched, uint32_t seen) {
    if (!ms_replay_takes_moves(replay))
        return;
    const ms_summary before = summary_of(replay);
    ms_game_set_batched(replay->game, batched);
    ms_game_set_seen(replay->game, seen);
    const ms_result result = ms_game_play(replay->game, move, NULL, time);
    const ms_summary after = summary_of(replay);

    if (result == MS_NOT_STARTED)
        ms_replay_refuse(replay, "The recording ends before any cell is revealed.");
    else if (result == MS_TOO_MANY_MARKS)
        ms_replay_refuse(replay,
                         "The recording sets or clears more than %u marks, which is the limit on "
                         "its board.",
                         ms_game_mark_limit(ms_game_settings(replay->game)->grid));
    else if (result != MS_OK)
        replay->result = result;
    else if (after.version > MS_MAX_REPLAY_MOVES)
        ms_replay_refuse(replay, "The recording has more than the limit of %d moves.",
                         MS_MAX_REPLAY_MOVES);
    else if (after.elapsed_ms > MS_MAX_RECORDED_MS)
        ms_replay_refuse(replay, "The recording lasts longer than the limit of 30 years.");
    else if (before.opened == 0 && after.opened > 0)
        check_first_reveal(replay, move.cell);
}

void ms_replay_finish(ms_replay *replay, const ms_recording *recording, int64_t time) {
    ms_replay_move(replay, (ms_move){.action = MS_ACTION_RESIGN}, time, false, MS_SEEN_UNSTATED);
    if (replay->result == MS_OK)
        ms_game_set_recording(replay->game, recording);
}
