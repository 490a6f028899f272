/* The moves of a batch that changed nothing, and why. A game does not record such moves, so they
 * are noted as they are made. A reason comes from the board as the player saw it at that move, so
 * it gives no mine away. */
#ifndef MINESWEEPER_IGNORED_H
#define MINESWEEPER_IGNORED_H

#include "minesweeper/game.h"

enum {
    MS_MAX_LISTED_IGNORED = 20
};

typedef enum {
    MS_IGNORED_ALREADY_OPEN,
    MS_IGNORED_MARKED,           /* A reveal of a cell with a mark. */
    MS_IGNORED_ALREADY_MARKED,   /* The cell has the mark that was to be set. */
    MS_IGNORED_NO_MARK,          /* There is none to clear. */
    MS_IGNORED_NOT_OPEN,         /* A chord on a hidden cell. */
    MS_IGNORED_NOTHING_TO_OPEN,  /* A chord with no hidden, unmarked neighbour. */
    MS_IGNORED_WRONG_FLAG_COUNT, /* A chord with more or fewer flags than its number. */
} ms_ignored_reason;

typedef struct {
    uint32_t index; /* The move's place in its batch, from 0. */
    uint32_t cell;
    uint8_t reason; /* An ms_ignored_reason. */
    char symbol;    /* What the cell showed. */
    uint8_t flags;  /* Those around the cell, for a chord. */
} ms_ignored_move;

/* It starts as all zeros. Every move is counted, and the first ones are listed. */
typedef struct {
    uint32_t count;
    ms_ignored_move listed[MS_MAX_LISTED_IGNORED];
} ms_ignored;

static inline uint32_t ms_ignored_listed_count(const ms_ignored *ignored) {
    return ignored->count < MS_MAX_LISTED_IGNORED ? ignored->count : MS_MAX_LISTED_IGNORED;
}

/* Adds a move that has just been played on `game` and has changed nothing. */
void ms_ignored_note(ms_ignored *ignored, const ms_game *game, ms_move move, size_t index);

#endif
