/* The handlers that routes.c lists, in a group for each file of this folder. */
#ifndef API_ANALYSIS_HANDLERS_H
#define API_ANALYSIS_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_hint;
ms_handler ms_handle_analysis;

ms_handler ms_handle_review;

ms_handler ms_handle_puzzles;

#endif
