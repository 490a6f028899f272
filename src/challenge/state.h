/* A challenge in memory. An attempt takes its memory when its board is dealt, so finishing a game
 * allocates nothing:
 *
 *     entrants[entry_number - 1] ──> | totals | name |
 *                                        └──> an attempt for each board that it was dealt
 *
 * An entrant that is removed keeps its memory, since a reply may still be writing its name. */
#ifndef CHALLENGE_STATE_H
#define CHALLENGE_STATE_H

#include "challenge/board_list.h"
#include "minesweeper/challenge_events.h"

/* What the allocator adds to each block, on average. */
enum {
    MS_BLOCK_OVERHEAD = 16
};

typedef struct {
    uint16_t board_number;
    uint16_t opened;
    uint8_t state;  /* An ms_attempt_state. */
    uint8_t solver; /* An ms_solver_outcome. */
    bool resigned;
    ms_id game;
    int64_t elapsed_ms;
} ms_kept_attempt;

typedef struct {
    ms_label name;
    int64_t elapsed_ms;
    uint32_t stamp;
    uint32_t opened;
    uint32_t won;
    uint32_t finished;
    uint32_t solver_wins;
    uint32_t in_play;
    uint32_t latest_board;    /* The one that was dealt last, or 0. */
    uint32_t finished_in_row; /* Every board up to this one is finished. */
    bool by_owner;
    bool removed;
    ms_board_list attempts; /* Of ms_kept_attempt. */
} ms_entrant;

typedef struct {
    uint16_t board_number;
    uint16_t start;
    uint8_t solver; /* An ms_solver_outcome. */
    bool solver_has_played;
    uint8_t *mines; /* A bit for each cell. */
} ms_laid_board;

struct ms_challenge {
    ms_challenge_settings settings;
    int64_t created_at;
    int64_t closes_at;
    bool closed_early;
    bool settled;
    size_t bytes;

    uint32_t entrant_count; /* With those that were removed. */
    uint32_t listed_count;  /* Without them. It is the length of the two orders. */
    uint32_t capacity;      /* Of these three arrays. */
    ms_entrant **entrants;
    uint16_t *by_rank; /* Entry numbers: see order.h. */
    uint16_t *by_name;

    ms_board_list boards; /* Of ms_laid_board, and only with `same_boards`. */
    char title[];
};

/* The number is one that was given out. */
static inline ms_entrant *ms_entrant_at(const ms_challenge *challenge, uint32_t entry_number) {
    return challenge->entrants[entry_number - 1];
}

/* NULL where the entrant has not been dealt this board. */
static inline ms_kept_attempt *ms_attempt_at(const ms_entrant *entrant, uint32_t board_number) {
    return ms_board_list_find(&entrant->attempts, board_number);
}

/* Takes NULL too. */
static inline bool ms_kept_attempt_is_finished(const ms_kept_attempt *attempt) {
    return attempt && attempt->state != MS_ATTEMPT_IN_PLAY;
}

/* A place counts all the attempts that there could be, by entrant and then by board. This moves
 * `*place` past the next attempt of the entrant at that place, and returns it. Where that entrant
 * has no more, it moves on to the next entrant and returns NULL. */
const ms_kept_attempt *ms_challenge_step(const ms_challenge *challenge, uint32_t *place);

#endif
