/* Tells a client how its `text` was read, whatever else the reply says. */
#ifndef API_POSITION_ECHO_H
#define API_POSITION_ECHO_H

#include "api/analysis/position.h"

/* Adds `board`, and `mines` if they are known, to the analysis or the problem that the call has
 * been answered with. It may take `sent->symbols` over, and then sets them to NULL. */
void ms_echo_position(ms_call *call, ms_sent_position *sent);

#endif
