/* Reads the body of POST /analysis: a position as `board` or as `text`, and its `mines`. */
#ifndef API_POSITION_H
#define API_POSITION_H

#include "api/call.h"

typedef struct {
    ms_grid grid;
    char *symbols;
    bool has_mines;
    uint32_t mines;
    bool
        from_text; /* The symbols were read from `text`. This may hold though `mines` is refused. */
    bool looks_spaced; /* `board` seems to have spaces between its cells, which count as zeros. */
} ms_sent_position;

/* The caller frees `symbols`, on failure too. */
bool ms_position_read(ms_call *call, ms_sent_position *sent);

#endif
