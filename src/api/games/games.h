/* The steps of creating a game that POST /games shares with a rematch. */
#ifndef API_GAMES_H
#define API_GAMES_H

#include "api/call.h"
#include "api/request/format.h"

/* Goes on if the client and this thread may create such a game, and adds its price. */
bool ms_games_admit_new(ms_call *call, const ms_new_game *wanted);

/* Answers 201 with the call's open game, which has just been created. */
void ms_games_answer_created(ms_call *call, ms_format format);

#endif
