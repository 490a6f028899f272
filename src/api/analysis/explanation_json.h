/* The members that ?explain=true adds to an analysis, written a piece at a time. */
#ifndef API_EXPLANATION_JSON_H
#define API_EXPLANATION_JSON_H

#include "api/reply/buffer.h"
#include "minesweeper/coach.h"

/* The lists start as zeros, and say how much has been written. */
typedef struct {
    ms_explanation *explanation;
    ms_list wrong_flags;
    ms_list steps;
    struct {
        ms_list numbers;
        ms_list mine_cells;
        ms_list safe_cells;
    } step;
} ms_explanation_json;

/* Each member follows a comma. False while there is more to write. */
bool ms_write_explanation(ms_buffer *out, ms_grid grid, ms_explanation_json *json);

#endif
