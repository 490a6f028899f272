/* The cells of a board, one byte each:
 *
 *     bit   6 5    4     3 2 1 0
 *          cover  mine   count of neighbouring mines
 *
 * The cover is an ms_mark while the cell is hidden, and MS_CELL_OPEN once it is revealed. */
#ifndef GAME_BOARD_H
#define GAME_BOARD_H

#include "game/cell_list.h"
#include "minesweeper/game.h"

enum {
    MS_CELL_COUNT = 0x0f,
    MS_CELL_MINE = 0x10,
    MS_CELL_COVER_SHIFT = 5,
    MS_CELL_OPEN = 3,
};

typedef struct {
    ms_grid grid;
    uint8_t *cells;
} ms_board;

static inline unsigned ms_cell_cover(uint8_t cell) {
    return cell >> MS_CELL_COVER_SHIFT;
}

static inline uint8_t ms_cell_with_cover(uint8_t cell, unsigned cover) {
    return (uint8_t)((cell & (MS_CELL_COUNT | MS_CELL_MINE)) | cover << MS_CELL_COVER_SHIFT);
}

/* Safe, with no mine around it. A mine whose own count is 0 is not a zero. */
static inline bool ms_cell_is_zero(uint8_t cell) {
    return (cell & (MS_CELL_COUNT | MS_CELL_MINE)) == 0;
}

/* What a player sees in the cell while the game has this status. */
char ms_cell_symbol(uint8_t cell, ms_status status);

/* These put the mines and their counts on the board, and take them off. Both keep the marks. */
void ms_board_lay(ms_board *board, const uint8_t *layout);
void ms_board_unlay(ms_board *board);

/* Writes the cells that a reveal or a chord opens before any cascade, and returns their number. */
unsigned ms_board_targets(const ms_board *board, ms_move move, uint32_t out[MS_MAX_NEIGHBOURS]);

/* Opens the targets and, through every 0, all that they touch, appending each cell to `opened`.
 * It stops part way if memory runs out, or with MS_NOT_BRIEF if the list grows past `most_opened`.
 * `opened` then tells the caller which cells to cover again. */
ms_result ms_board_open(ms_board *board, const uint32_t *targets, unsigned count,
                        ms_cell_list *opened, uint32_t most_opened);

/* Counts the openings and the 3BV of a board whose mines are laid. */
ms_stats ms_board_stats(const ms_board *board);

#endif
