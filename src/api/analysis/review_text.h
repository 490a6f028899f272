/* A page of a review for a terminal: its totals, and a table of the moves that were not safe. */
#ifndef API_REVIEW_TEXT_H
#define API_REVIEW_TEXT_H

#include "api/call.h"
#include "minesweeper/coach.h"

typedef struct {
    ms_summary end;
    uint32_t since;
    uint32_t next_since;
    uint32_t counts[MS_MOVE_VERDICT_COUNT];
    double survival;
    bool exact;
    bool mines_moved;
    uint32_t zini;            /* 0 where the board is too large. */
    ms_judgement last_unsafe; /* The page's last move that was not safe. Else its version is 0. */
} ms_review_totals;

/* All that comes before the table's rows. It fits in an empty buffer. */
void ms_put_review_head(ms_buffer *out, const ms_call *call, const ms_review_totals *totals);

/* A row of the table, or nothing for a safe move. */
void ms_put_review_row(ms_buffer *out, ms_grid grid, const ms_judgement *move);

#endif
