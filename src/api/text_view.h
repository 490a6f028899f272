/* The board for a terminal, in place of JSON. */
#ifndef API_TEXT_VIEW_H
#define API_TEXT_VIEW_H

#include "api/call.h"

/* Reads ?format=, or else Accept. */
bool ms_text_view_wanted(ms_call *call, bool *wanted);

/* Answers with the response's game at `after`: as text if that is wanted, or else by `json`. */
void ms_text_view_answer(ms_response *response, unsigned status, bool wanted, ms_step *const *json);

#endif
