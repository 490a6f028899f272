/* Reads the body of POST /challenges. */
#ifndef API_NEW_CHALLENGE_H
#define API_NEW_CHALLENGE_H

#include "api/challenges/name_list.h"
#include "minesweeper/challenge_play.h"

/* `wanted` points into `names`. */
bool ms_new_challenge_read(ms_call *call, ms_new_challenge *wanted, ms_name_list *names);

/* Goes on unless every board that is drawn by these settings would be won as it is dealt. */
bool ms_new_challenge_check_drawable(ms_call *call, const ms_challenge_settings *settings);

#endif
