/* The frontier of a board is its numbers that have a hidden neighbour with no flag. This lists them
 * under the text view, for a reader who cannot tell which cells of a drawing touch:
 *
 *     (5,8)=2, 1 flagged: (4,7) (4,8) (4,9)
 *
 * It only repeats what the board shows, and makes no deduction. */
#ifndef API_FRONTIER_H
#define API_FRONTIER_H

#include "api/games/game_json.h"

/* Goes on with the list of the board after `changes`, where `list->written` counts the cells that
 * have been looked at. False while there is more to write. The caller has the game locked. */
bool ms_write_frontier(ms_buffer *out, const ms_game *game, const ms_changes *changes,
                       ms_list *list);

#endif
