/* A game as text for a terminal: a line of status, and the board with its columns and rows
 * numbered. The caller has the game locked. */
#ifndef API_GAME_TEXT_H
#define API_GAME_TEXT_H

#include "api/games/game_json.h"

/* The line of status and the numbers of the columns. They fit in an empty buffer. */
void ms_put_text_head(ms_buffer *out, const ms_game *game, const char *id, ms_summary now,
                      bool compact);

/* The rows of the board after `changes`. False while there are more to write. */
bool ms_write_text_rows(ms_buffer *out, const ms_game *game, ms_changes *changes, bool compact);

#endif
