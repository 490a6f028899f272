/* How a call ended. Unless its declaration says otherwise, a call that fails changes nothing. */
#ifndef MINESWEEPER_RESULT_H
#define MINESWEEPER_RESULT_H

typedef enum {
    MS_OK,
    MS_NO_MEMORY,

    /* The rules. */
    MS_NEEDS_LAYOUT, /* The move is the first reveal, and no layout came with it. */
    MS_OFF_BOARD,    /* The move is on a cell that the board does not have. */
    MS_GAME_OVER,
    MS_NOT_STARTED, /* The move resigns a game that has had no reveal. */
    MS_TOO_MANY_MARKS,
    MS_NOT_BRIEF, /* The move is long work, and the game was told to keep its moves brief. */

    /* The solver. */
    MS_IMPOSSIBLE_POSITION,
    MS_NO_GUESS_FAILED,

    /* Challenges. */
    MS_NO_ENTRANT,     /* None has that number, or it was removed. */
    MS_ENTRY_NOT_OPEN, /* Only the owner may add entrants. */
    MS_NAME_TAKEN,
    MS_CHALLENGE_FULL,
    MS_CHALLENGE_CLOSED,
    MS_NO_BOARDS_LEFT,
    MS_OUT_OF_TURN, /* The event does not follow from those before it, as when it came already. */

    /* The store and its journals. */
    MS_NOT_FOUND,
    MS_EXISTS, /* The id is in use, so nothing was created. */
    MS_DEALT,  /* The game belongs to a challenge, so it cannot be deleted. */
    MS_VERSION_CONFLICT,
    MS_LOST_RACE, /* Another server appended first. The store then tries again by itself. */
    MS_FULL,      /* The budget for memory is used up. */
    MS_DISK_FULL,
    MS_UNAVAILABLE,
    MS_DAMAGED,
    MS_BUSY, /* The caller has to wait and start again: see store.h. */

    /* Play. */
    MS_NEEDS_SEARCH, /* The layout takes a search, and the caller would not wait for one. */
    MS_UNREPORTED,   /* A dealt game has ended, but its challenge could not record that. */
    MS_CONTENDED,    /* Other players kept changing which move was the first reveal. */
} ms_result;

#endif
