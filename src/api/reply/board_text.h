/* Draws any board for a terminal. analysis/pasted/view.c reads it back.
 *
 *     game 5f1c...  playing  mines left: 1          The same, compact:
 *        0  1  2  3  4  5  6  7  8  9 10 11                            1 1
 *     0        1  F  *  *  *  *  *  *  *  *        0 1 2 3 4 5 6 7 8 9 0 1
 *     1        2  *  *  *  *  *  *  *  *  *      0     1 F * * * * * * * *
 */
#ifndef API_BOARD_TEXT_H
#define API_BOARD_TEXT_H

#include "api/reply/buffer.h"
#include "minesweeper/game.h"

typedef struct {
    ms_grid grid;
    bool compact;  /* A cell takes two characters, and a column's number is written downwards. */
    bool frontier; /* Each 0 is written, and a game's frontier is listed: see games/frontier.h. */
} ms_text_view;

typedef struct {
    const char *id; /* NULL for a position that is no game's, which has no status either. */
    ms_status status;
    long long mines_left;
} ms_text_title;

/* The title and the numbers of the columns. They fit in an empty buffer. */
void ms_put_board_head(ms_buffer *out, ms_text_view view, ms_text_title title);

/* How many of the rows that `rows` has not yet written fit in `out`. */
uint32_t ms_board_rows_fitting(const ms_buffer *out, ms_text_view view, const ms_list *rows);

/* Writes the next `count` rows, whose cells start at `symbols`. */
void ms_put_board_rows(ms_buffer *out, ms_text_view view, ms_list *rows, uint32_t count,
                       const char *symbols);

#endif
