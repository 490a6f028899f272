/* The response's `analysis` as JSON, written straight from the solver's arrays. */
#ifndef API_ANALYSIS_JSON_H
#define API_ANALYSIS_JSON_H

#include "api/response.h"

void ms_analysis_json_answer(ms_response *response, bool with_probabilities);

#endif
