/* A challenge in memory. An entrant is one block, with room for all its attempts, so dealing and
 * finishing allocate nothing:
 *
 *     entrants[entry_number - 1] ──> | totals | attempt 1 | attempt 2 | ... | name |
 *     boards[board_number - 1]   ──> | solver | a bit for each cell |
 *
 * An entrant that is removed keeps its block, since a reply may still be writing its name. */
#ifndef CHALLENGE_STATE_H
#define CHALLENGE_STATE_H

#include "minesweeper/challenge_events.h"

/* What the allocator adds to each block, on average. */
enum {
    MS_BLOCK_OVERHEAD = 16
};

typedef struct {
    ms_id game;
    int64_t elapsed_ms;
    uint16_t opened;
    uint8_t state;  /* An ms_attempt_state. */
    uint8_t solver; /* An ms_solver_outcome. */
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
    ms_kept_attempt attempts[];
} ms_entrant;

typedef struct {
    uint8_t solver; /* An ms_solver_outcome. */
    uint8_t mines[];
} ms_laid_board;

struct ms_challenge {
    ms_challenge_settings settings;
    int64_t created_at;
    int64_t closes_at;
    bool closed_early;
    bool settled;
    uint32_t in_play;
    size_t bytes;

    uint32_t entrant_count; /* With those that were removed. */
    uint32_t listed_count;  /* Without them. It is the length of the two orders. */
    uint32_t capacity;      /* Of these three arrays. */
    ms_entrant **entrants;
    uint16_t *by_rank; /* Entry numbers: see order.h. */
    uint16_t *by_name;

    ms_laid_board *boards[]; /* Only with `same_boards`. The title follows them. */
};

/* The number is one that was given out. */
static inline ms_entrant *ms_entrant_at(const ms_challenge *challenge, uint32_t entry_number) {
    return challenge->entrants[entry_number - 1];
}

static inline bool ms_kept_attempt_is_finished(const ms_kept_attempt *attempt) {
    return attempt->state == MS_ATTEMPT_WON || attempt->state == MS_ATTEMPT_LOST;
}

#endif
