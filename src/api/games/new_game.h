/* Reads the body of POST /games, and settles what its members say together. */
#ifndef API_NEW_GAME_H
#define API_NEW_GAME_H

#include "api/request/members.h"
#include "minesweeper/play.h"

/* A request with no members gets the settings `kept`, or the defaults if that is NULL. The caller
 * frees `layout`, on failure too. */
bool ms_new_game_read(ms_call *call, const ms_settings *kept, ms_new_game *wanted);

/* The same, from members that are open already: the body's, or those of a challenge's `game` or
 * of one of its `layouts`. For `game` beside those, `given` has their size and their mines, with
 * which the members must agree. It is otherwise NULL. */
bool ms_new_game_from(const ms_members *body, const ms_settings *given, ms_new_game *wanted);

#endif
