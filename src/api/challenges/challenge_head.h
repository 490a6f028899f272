/* Writes what a reply says of a challenge itself, ahead of its standings or its results. */
#ifndef API_CHALLENGE_HEAD_H
#define API_CHALLENGE_HEAD_H

#include "api/challenges/held_challenge.h"

/* Opens a JSON object, and leaves it open. */
void ms_put_challenge_members(ms_buffer *out, const ms_held_challenge *held,
                              ms_challenge_summary summary);

/* A few whole lines. */
void ms_put_challenge_text(ms_buffer *out, const ms_held_challenge *held,
                           ms_challenge_summary summary);

#endif
