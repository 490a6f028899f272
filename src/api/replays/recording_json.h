/* What a game keeps of the recording that it came from, as the `replay` of a Game or a saved game.
 */
#ifndef API_RECORDING_JSON_H
#define API_RECORDING_JSON_H

#include "api/request/members.h"

/* Writes a comma and the member. */
void ms_put_recording(ms_buffer *out, const ms_recording *recording);

/* Without the member, the recording is this server's own. */
bool ms_recording_read(const ms_members *body, ms_recording *recording);

#endif
