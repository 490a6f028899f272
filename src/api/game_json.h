/* A game and its moves as JSON. They grow with the board, so they are written straight from the
 * game and never built as a tree. All read the response's `entry`, `before` and `after`. */
#ifndef API_GAME_JSON_H
#define API_GAME_JSON_H

#include "api/response.h"

extern ms_step *const ms_game_steps[];
extern ms_step *const ms_outcome_steps[];
extern ms_step *const ms_batch_outcome_steps[];

/* The steps of one recorded move, the one that follows `after`. */
#define MS_RECORDED_MOVE_STEPS ms_write_move_head, MS_CHANGES_STEPS

/* The members that an Outcome and a recorded move end with, and the closing brace. */
#define MS_CHANGES_STEPS ms_write_revealed, ms_write_layout, ms_write_close

ms_step ms_write_move_head;
ms_step ms_write_revealed;
ms_step ms_write_layout;
ms_step ms_write_close;
ms_step ms_write_newline;

/* Opens an object with the members x and y. */
void ms_put_point(ms_response *response, ms_point at);

#endif
