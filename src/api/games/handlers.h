/* The handlers that routes.c lists, in a group for each file of this folder. */
#ifndef API_GAMES_HANDLERS_H
#define API_GAMES_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_create_game;
ms_handler ms_handle_read_game;
ms_handler ms_handle_delete_game;

ms_handler ms_handle_create_rematch;
ms_handler ms_handle_read_rematch;

ms_handler ms_handle_reveal;
ms_handler ms_handle_chord;
ms_handler ms_handle_flag;
ms_handler ms_handle_resign;
ms_handler ms_handle_batch;

ms_handler ms_handle_history;

ms_handler ms_handle_events;

#endif
