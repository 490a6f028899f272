/* What every handler under /games/{id} needs: the game that the path names. */
#ifndef API_HELD_GAME_H
#define API_HELD_GAME_H

#include "api/call.h"

/* A game that a reply keeps open for as long as it is being written. */
typedef struct {
    ms_store *store;
    ms_stored_game *stored;
} ms_held_game;

/* Opens the game of the grant, as `call->game`, if the client may do work of its size. */
bool ms_call_open_game(ms_call *call, ms_purpose purpose);

/* Writes the id by which the caller may know the open game. A reply shows no other as its `id`. */
void ms_call_name_game(const ms_call *call, char text[MS_ID_TEXT_SIZE]);

/* The size of the open game, and where it stands now. */
ms_grid ms_call_game_grid(const ms_call *call);
ms_summary ms_call_game_summary(ms_call *call);

/* Hands the open game over to the reply, which releases it as it closes. */
ms_held_game ms_call_take_game(ms_call *call);
void ms_held_game_release(ms_held_game *held);

#endif
