/* The readers of the four formats. Each takes a whole file, plays it on `mouse`, and returns false
 * once the replay has failed. None keeps a player's name or a device's id. */
#ifndef REPLAY_FORMATS_H
#define REPLAY_FORMATS_H

#include "replay/cursor.h"
#include "replay/mouse.h"

enum {
    MS_USUAL_CELL_SIZE = 16, /* In pixels. */
    MS_LAST_EVF_VERSION = 4,
};

bool ms_read_avf(ms_reader in, ms_mouse *mouse);
bool ms_read_evf(ms_reader in, ms_mouse *mouse);
bool ms_read_rawvf(ms_reader in, ms_mouse *mouse);
bool ms_read_rmv(ms_reader in, ms_mouse *mouse);

/* These two formats have no signature, and are known by what they hold. */
bool ms_is_avf(ms_reader in);
bool ms_is_rawvf(ms_reader in);

/* Goes on unless the reader has overrun. `part` names what was being read, as in "events". */
static inline bool ms_check_whole(ms_mouse *mouse, const ms_reader *in, const char *part) {
    return !in->overrun ||
           ms_replay_refuse(mouse->replay, "The recording is cut short in its %s.", part);
}

static inline bool ms_refuse_event(ms_mouse *mouse, unsigned code) {
    return ms_replay_refuse(
        mouse->replay, "The recording is damaged: it has an event of the unknown kind %u.", code);
}

/* Takes the hundredths of Arbiter's version, or 0 for another program. Up to 0.44 it had a fault
 * that its recordings depend on. */
static inline void ms_take_arbiter_version(ms_mouse *mouse, int64_t version) {
    mouse->chord_reveals = version >= 1 && version <= 44;
}

/* Takes the mode of play, which EVF and RMV number alike. Modes 7 to 10 move mines to punish or to
 * spare a guess, and their files hold the last layout. */
static inline bool ms_take_mode(ms_mouse *mouse, uint32_t mode) {
    mouse->recording.mines_moved = mode >= 7 && mode <= 10;
    if (mode == 2 || mode > 10)
        return ms_replay_refuse(mouse->replay,
                                "The game was played in mode %u (%s), which has other rules.", mode,
                                mode == 2    ? "cheat"
                                : mode <= 16 ? "chords or flags that repeat by themselves"
                                             : "not a standard one");
    return true;
}

#endif
