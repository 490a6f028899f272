/* The handlers that routes.c lists, one for each of two files in this folder. */
#ifndef API_REPLAYS_HANDLERS_H
#define API_REPLAYS_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_open_replay;
ms_handler ms_handle_save_replay;

#endif
