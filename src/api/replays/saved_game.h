/* Reads this server's own JSON, which save.c writes. */
#ifndef API_SAVED_GAME_H
#define API_SAVED_GAME_H

#include "api/call.h"
#include "minesweeper/replay.h"

/* Plays the call's body on `replay`. A wrong member answers the call, but a failure of the replay
 * is left in it. */
bool ms_saved_game_read(ms_call *call, ms_replay *replay);

#endif
