/* Charges a client for a reply piece by piece, as it is sent, and slows the reply down if the
 * client is taking too much at once. A client that hangs up has paid for what it got. */
#ifndef API_METER_H
#define API_METER_H

#include "api/state.h"

/* It starts as all zeros but for the first three members. With no `api`, the reply is free. */
typedef struct {
    ms_api *api;
    const ms_client *client;
    const ms_stored_game *game; /* The game that the reply is written from, or NULL. */

    uint64_t bytes;
    uint64_t pieces;
    uint64_t cpu_us;
    uint64_t charged;
    uint64_t booked;
    bool unfinished;
    size_t held_bytes;
    int64_t piece_began_cpu_us;
} ms_meter;

/* These two go around the writing of each piece. The second sets its `not_before_us`. */
void ms_meter_begin_piece(ms_meter *meter);
void ms_meter_end_piece(ms_meter *meter, ms_piece *piece);

void ms_meter_close(ms_meter *meter);

#endif
