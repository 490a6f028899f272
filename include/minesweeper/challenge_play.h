/* What a client can do with challenges, with no HTTP or JSON in it. The caller has checked that the
 * client's id carries the right to make the call.
 *
 * Every call may fail as the store's calls do, and MS_NOT_FOUND then means the challenge. After
 * MS_BUSY or MS_NEEDS_SEARCH, release the challenge and start again by opening it.
 *
 * A call that takes `added` adds to it the memory that it has taken, on failure too, so that it
 * can be priced. That includes what a game that it has dealt will take by its end. */
#ifndef MINESWEEPER_CHALLENGE_PLAY_H
#define MINESWEEPER_CHALLENGE_PLAY_H

#include "minesweeper/challenge_store.h"
#include "minesweeper/play.h"

/* A board that the owner gives. It has the size and the mines of the settings, and a safe start. */
typedef struct {
    const uint8_t *mines; /* Packed as in bytes.h. */
    uint32_t start;
} ms_given_board;

typedef struct {
    ms_challenge_settings settings; /* Within the limits of challenge.h. */
    const ms_given_board *given;    /* With `given_boards`, one for each board. */
    const ms_label *names;          /* The entrants that the owner makes at once. */
    uint32_t name_count;
} ms_new_challenge;

/* Finds the start for a challenge that is given none, which is the cell that a hint gives before
 * any move. False for lack of memory. */
bool ms_play_choose_start(const ms_settings *game, uint32_t *start);

/* Draws no board, so it needs no search. Fails with MS_FULL, MS_CHALLENGE_FULL or MS_NAME_TAKEN,
 * and after the last `*refused` is the index of a name that repeats an earlier one. */
ms_result ms_play_create_challenge(ms_store *store, const ms_new_challenge *wanted,
                                   ms_stored_challenge **stored, uint32_t *refused, size_t *added);

/* Opens a challenge with every result in it that any server has answered. Fails with MS_NO_ENTRANT
 * where ms_challenge_knows is false. The caller releases it. */
ms_result ms_play_open_challenge(ms_store *store, const ms_id *id, ms_viewer viewer,
                                 ms_stored_challenge **stored);

typedef struct {
    ms_label name;
    const char *idempotency_key; /* NULL for none. */
} ms_new_entry;

/* Makes an entrant, and gives it as `*entrant`. Where the same name and key have made one already,
 * it gives that one, with MS_EXISTS. Fails with MS_ENTRY_NOT_OPEN, MS_CHALLENGE_CLOSED,
 * MS_NAME_TAKEN or MS_CHALLENGE_FULL, or with MS_NO_ENTRANT where it was removed at once. */
ms_result ms_play_enter(ms_store *store, ms_stored_challenge *stored, ms_viewer viewer,
                        ms_new_entry wanted, ms_viewer *entrant, size_t *added);

typedef struct {
    ms_stored_game *game; /* The caller releases it. */
    bool is_new;          /* This call dealt it. Its start alone may have won a given board. */
} ms_dealt;

/* Gives the entrant its game on a board, and deals it if that has not been done. `board_number` is
 * at most the number of boards, and 0 asks for the first one that is not finished. Fails with
 * MS_CHALLENGE_CLOSED, MS_NO_BOARDS_LEFT or MS_NO_ENTRANT, and where the board has to be laid, with
 * MS_NEEDS_SEARCH or MS_NO_GUESS_FAILED. Where the start wins, it may fail with MS_UNREPORTED. */
ms_result ms_play_next(ms_store *store, ms_stored_challenge *stored, ms_viewer entrant,
                       uint32_t board_number, ms_patience patience, ms_dealt *dealt, size_t *added);

/* Finds how many safe cells a row's `game_in_play` has left. False where the game has ended or
 * cannot be opened. It may wait on the journal, so the challenge must not be locked. */
bool ms_play_progress(ms_store *store, const ms_id *game, uint32_t *safe_remaining);

/* Closing a challenge that is closed already is MS_OK, and changes nothing. */
ms_result ms_play_close_challenge(ms_store *store, ms_stored_challenge *stored);

/* Takes the entrant and its results out of the standings, and frees its name. Fails with
 * MS_NO_ENTRANT. */
ms_result ms_play_remove_entrant(ms_store *store, ms_stored_challenge *stored,
                                 uint32_t entry_number);

/* Opens the challenge with the id `rematch_id`. If there is none, it creates it with the settings
 * of `first`, with boards of its own drawing and with open entry, and sets `*is_new`. */
ms_result ms_play_rematch_challenge(ms_store *store, const ms_stored_challenge *first,
                                    const ms_id *rematch_id, ms_stored_challenge **rematch,
                                    bool *is_new, size_t *added);

#endif
