/* The handlers that routes.c lists, in a group for each file of this folder. */
#ifndef API_CHALLENGES_HANDLERS_H
#define API_CHALLENGES_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_create_challenge;
ms_handler ms_handle_read_challenge;
ms_handler ms_handle_close_challenge;
ms_handler ms_handle_delete_challenge;
ms_handler ms_handle_read_challenge_rematch;
ms_handler ms_handle_create_challenge_rematch;

ms_handler ms_handle_enter;
ms_handler ms_handle_remove_entry;
ms_handler ms_handle_next_board;

ms_handler ms_handle_results;

ms_handler ms_handle_boards;

ms_handler ms_handle_preview_names;

#endif
