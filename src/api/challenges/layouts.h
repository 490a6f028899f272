/* Reads `layouts`, the boards that the owner of a new challenge gives. boards.c writes them. */
#ifndef API_LAYOUTS_H
#define API_LAYOUTS_H

#include "api/request/members.h"
#include "minesweeper/challenge_play.h"

/* It lasts as long as the call's scratch memory. */
typedef struct {
    ms_settings game; /* Only the size and the mines are set. */
    ms_given_board *boards;
    uint32_t count; /* 0 where the body has no `layouts`. */
} ms_layouts;

/* A board that has no `start` gets MS_NO_CELL. */
bool ms_layouts_read(const ms_members *body, ms_layouts *layouts);

/* Gives `start` to each board that has none, and refuses a start that is a mine. */
bool ms_layouts_settle_starts(ms_call *call, ms_layouts *layouts, uint32_t start);

/* Whether the start of every board is a 0. */
bool ms_layouts_start_with_openings(const ms_layouts *layouts);

#endif
