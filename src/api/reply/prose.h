/* The words that replies for a terminal share. */
#ifndef API_PROSE_H
#define API_PROSE_H

#include "api/call.h"

#define MS_TEXT_TYPE "text/plain; charset=utf-8"

enum {
    MS_LONGEST_COMMAND = 512
};

typedef struct {
    char text[24];
} ms_phrase;

/* "(3, 4)", with x first. */
ms_phrase ms_phrase_cell(ms_grid grid, uint32_t cell);

/* "12.5%", or "about 12.5%". A chance that is not certain is never rounded to 0% or 100%. */
ms_phrase ms_phrase_chance(double probability, bool exact);

/* Ends the paragraph that began at `start`, and breaks it into lines that fit 80 columns. */
void ms_end_paragraph(ms_buffer *out, char *start);

/* Starts a line with a curl command for a `route` of the game in the call's path, up to the end of
 * its URL. It asks for text as this call did, and adds `query`, which is empty or starts with &. */
void ms_put_game_command(ms_buffer *out, const ms_call *call, const char *route, const char *query);

#endif
