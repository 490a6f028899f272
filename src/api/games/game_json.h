/* A game and its moves as JSON. They grow with the board, so they are written straight from the
 * game, a piece at a time. The caller has the game locked. */
#ifndef API_GAME_JSON_H
#define API_GAME_JSON_H

#include "api/reply/buffer.h"
#include "minesweeper/game_store.h"
#include "minesweeper/rights.h"

/* What happened between two versions, and how much of it has been written. */
typedef struct {
    ms_summary before;
    ms_summary after;
    char *board;         /* The symbols at `after` if they were drawn beforehand, or else NULL. */
    uint32_t board_from; /* The cell that they start at. Those before it have been written. */
    ms_list cells;       /* Those that were opened. */
    ms_list rows;        /* Of the board. */
    ms_list layout;
} ms_changes;

/* What a Game says of its ids and its rights to one caller. */
typedef struct {
    char id[MS_ID_TEXT_SIZE];
    char watch_id[MS_ID_TEXT_SIZE];
    bool read_only;
    const ms_deal *deal;
} ms_game_access;

/* Writes the symbols of `count` cells from cell `first`, as they were after the changes. */
void ms_draw_after(const ms_game *game, const ms_changes *changes, uint32_t first, uint32_t count,
                   char *symbols);

/* The parts that a saved game has too. The first writes members with no comma around them, the
 * second leaves its object open, and the third writes a comma and a member, a piece at a time. */
void ms_put_settings(ms_buffer *out, const ms_settings *settings);
void ms_put_move(ms_buffer *out, ms_grid grid, ms_move move);
bool ms_write_layout(ms_buffer *out, const ms_game *game, ms_changes *changes);

/* A Game, an Outcome and a recorded move each begin with one of these heads. */
void ms_put_game_head(ms_buffer *out, const ms_game *game, const ms_game_access *access,
                      ms_summary now);
void ms_put_outcome_head(ms_buffer *out, const ms_changes *changes);

/* Adds to the head of an Outcome the members that answer a batch with `since`. */
void ms_put_repeats(ms_buffer *out, const ms_batch_outcome *outcome);

/* Moves `changes` on to the one move that follows them, and writes that move's head. */
void ms_put_next_move_head(ms_buffer *out, const ms_game *game, ms_changes *changes);

/* These write the rest of the object, to its closing brace: the whole board for a Game, and the
 * cells that were opened for the other two, or both for an Outcome that is to have its board. Each
 * returns false while there is more to write, and is not called again once it has returned true. */
bool ms_write_board(ms_buffer *out, const ms_game *game, ms_changes *changes);
bool ms_write_revealed(ms_buffer *out, const ms_game *game, ms_changes *changes);
bool ms_write_revealed_and_board(ms_buffer *out, const ms_game *game, ms_changes *changes);

/* A cursor that writes recorded moves one after another, for a page of history or for a stream. It
 * reads them from the game, so however far behind it is, nothing is queued for it. */
typedef struct {
    /* The texts before and after each move. The first is told the move's version. */
    void (*put_before)(ms_buffer *out, uint32_t version, bool first);
    const char *after;

    ms_changes move; /* To start, set `move.after` to the version that the reader has. */
    bool in_move;
    bool has_written;
} ms_move_list;

/* Writes the moves up to `last_version`. False while there are more. */
bool ms_write_moves(ms_buffer *out, const ms_game *game, ms_move_list *list, uint32_t last_version);

#endif
