/* An analysis for a terminal: the board with the solver's findings marked on it, and then notes
 * that say which cell to reveal, and why. */
#ifndef API_ANALYSIS_TEXT_H
#define API_ANALYSIS_TEXT_H

#include "api/call.h"
#include "minesweeper/coach.h"

typedef struct {
    const ms_position *position;
    const ms_analysis *analysis;
    const ms_explanation *explanation; /* May be NULL. */
    uint32_t chosen;                   /* The cell that was asked about, or MS_NO_CELL. */
    bool with_probabilities;
    const char *game_id; /* NULL for a position that is no game's. */
    ms_status game_status;
    bool may_play; /* The notes then end with the command to do so. */
} ms_findings;

/* Answers the call. The reply keeps a byte a cell and its notes, and nothing of `findings`. */
bool ms_answer_analysis_text(ms_call *call, const ms_findings *findings);

#endif
