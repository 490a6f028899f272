/* An analysis as JSON. It grows with the board, so it is written straight from the solver's
 * arrays, a piece at a time. */
#ifndef API_ANALYSIS_JSON_H
#define API_ANALYSIS_JSON_H

#include "api/analysis/explanation_json.h"

/* The lists start as zeros, and say how much has been written. */
typedef struct {
    ms_analysis analysis;
    ms_grid grid;
    bool with_probabilities;
    ms_list safe_cells;
    ms_list mine_cells;
    ms_list probabilities;
    ms_explanation_json coach; /* Its explanation is NULL where none was asked for. */
} ms_analysis_json;

/* False while there is more to write. */
bool ms_write_analysis(ms_buffer *out, ms_analysis_json *json);

/* Writes seven decimals. A chance that is not certain is never rounded to 0 or 1. */
void ms_put_probability(ms_buffer *out, double probability);

/* Writes the member `best`, after a comma. */
void ms_put_best(ms_buffer *out, ms_grid grid, const ms_choice *best);

#endif
