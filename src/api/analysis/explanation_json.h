/* The members that ?explain=true adds to an analysis, written a piece at a time. */
#ifndef API_EXPLANATION_JSON_H
#define API_EXPLANATION_JSON_H

#include "api/reply/buffer.h"
#include "minesweeper/coach.h"

typedef struct {
    ms_list numbers;
    ms_list mine_cells;
    ms_list safe_cells;
    ms_list consequences;
} ms_step_lists;

/* The lists start as zeros, and say how much has been written. */
typedef struct {
    ms_explanation *explanation;
    ms_list wrong_flags;
    ms_list steps;
    ms_step_lists step;
} ms_explanation_json;

/* Each list ends in NULL, which is also the name of MS_PATTERN_NONE. */
extern const char *const ms_rule_names[];
extern const char *const ms_pattern_names[];

/* Writes the member `explanation` after a comma, if there are steps. False while there is more to
 * write. */
bool ms_write_explanation(ms_buffer *out, ms_grid grid, ms_explanation_json *json);

/* The same, after `wrong_flags` and any `explanation_limit`. */
bool ms_write_findings(ms_buffer *out, ms_grid grid, ms_explanation_json *json);

#endif
