/* The handlers that routes.c lists, in a group for each file of this folder. Each one answers its
 * call, or sends it to another lane. */
#ifndef API_HANDLERS_H
#define API_HANDLERS_H

#include "api/call.h"

typedef void ms_handler(ms_call *call);

ms_handler ms_handle_create_game;
ms_handler ms_handle_read_game;
ms_handler ms_handle_delete_game;

ms_handler ms_handle_create_rematch;
ms_handler ms_handle_read_rematch;

ms_handler ms_handle_reveal;
ms_handler ms_handle_chord;
ms_handler ms_handle_flag;
ms_handler ms_handle_batch;

ms_handler ms_handle_history;

ms_handler ms_handle_events;

ms_handler ms_handle_hint;
ms_handler ms_handle_analysis;

ms_handler ms_handle_review;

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

ms_handler ms_handle_page;
ms_handler ms_handle_page_file;
ms_handler ms_handle_docs;
ms_handler ms_handle_spec_yaml;
ms_handler ms_handle_spec_json;

ms_handler ms_handle_health;

ms_handler ms_handle_metrics;

#endif
