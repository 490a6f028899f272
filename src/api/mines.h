/* Chooses the layout for a game's first reveal. No lock is held meanwhile. */
#ifndef API_MINES_H
#define API_MINES_H

#include "api/call.h"

/* On success the caller frees `*layout`. */
bool ms_mines_lay(ms_call *call, const ms_settings *settings, uint32_t first, uint8_t **layout);

#endif
