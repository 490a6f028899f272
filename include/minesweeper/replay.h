/* Makes an ended game from a recording of one. It does no I/O and reads no clock.
 *
 * A replay keeps its first failure, and every later call on it does nothing. So a caller may check
 * once, at the end. */
#ifndef MINESWEEPER_REPLAY_H
#define MINESWEEPER_REPLAY_H

#include "minesweeper/game.h"

enum {
    MS_MAX_REPLAY_MOVES = 10000, /* Clicks that changed nothing are no moves. */
    MS_REPLAY_FAULT_SIZE = 240,
};

/* It starts as all zeros but `now`. The caller frees `game`, on failure too. */
typedef struct {
    int64_t now; /* The game's time of creation. */
    ms_game *game;
    ms_result result; /* MS_OK, MS_NO_MEMORY, or MS_DAMAGED with its cause in `fault`. */
    char fault[MS_REPLAY_FAULT_SIZE];
} ms_replay;

/* Reads a file of AVF, RMV, EVF or RAWVF, which it knows by its content. */
void ms_replay_read_file(ms_replay *replay, const uint8_t *bytes, size_t size);

/* These three make the game from moves instead. Times are milliseconds on any one clock. A move
 * that changes nothing, or comes after the end, is dropped. A game that has not ended by the last
 * call is resigned at that time. */
void ms_replay_begin(ms_replay *replay, const ms_settings *settings, const uint8_t *layout);
void ms_replay_move(ms_replay *replay, ms_move move, int64_t time, bool batched, uint32_t seen);
void ms_replay_finish(ms_replay *replay, const ms_recording *recording, int64_t time);

/* Whether nothing has failed, and the game has begun and not ended. */
bool ms_replay_takes_moves(const ms_replay *replay);

/* Fails with MS_DAMAGED, and returns false. */
bool ms_replay_refuse(ms_replay *replay, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
