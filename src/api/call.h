/* A call is one run of a handler. It holds the request, the response, and the game that is open.
 *
 * A handler that meets work too long for its thread names a lane and returns, with nothing
 * changed. It is then run again from the start, as a new call, on a thread of that lane.
 *
 * Throughout src/api, a function that takes a call and returns a bool returns false once the call
 * is settled, either by a problem or by being sent to another lane. The handler then just returns:
 *
 *     if (!ms_call_open_game(call, MS_TO_READ) || !ms_format_read(call, &format))
 *         return; */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/limits/prices.h"
#include "api/reply/response.h"
#include "api/request/path.h"
#include "api/request/scratch.h"
#include "api/state.h"
#include "minesweeper/play.h"
#include "minesweeper/rights.h"

typedef struct {
    ms_api *api;
    const ms_request *request;
    ms_response *response;
    ms_stored_game
        *game;         /* The open game. It is released as the call ends, unless a reply took it. */
    uint64_t cost;     /* Charged to the client if the call is answered. */
    ms_scale scale;    /* Of the work that the call has been let in for. */
    bool body_is_form; /* Its values are then all strings, whatever their members want. */
    struct json_t *tool_arguments; /* The body, already parsed, where an MCP tool makes the call. */
    ms_parameters parameters;
    ms_grant grant; /* What the {id} in the path stands for. Its right has been checked. */

    /* What follows is not cleared between calls. */
    char watch_id[MS_ID_TEXT_SIZE]; /* The grant as text, if its right is MS_RIGHT_WATCH. */
    ms_scratch scratch; /* Holds the parsed body, and whatever else lasts for this call. */
} ms_call;

/* A handler answers its call, or has it run again later. */
typedef void ms_handler(ms_call *call);

void ms_call_begin(ms_call *call, ms_api *api, const ms_request *request, ms_response *response);
void ms_call_end(ms_call *call);

/* These ask whether this thread may do the work of `lane`, use the store, or work on every cell of
 * a board. If it may not, they send the call to a lane that may, and return false. */
bool ms_call_require_lane(ms_call *call, ms_lane lane);
bool ms_call_require_store(ms_call *call);
bool ms_call_require_board(ms_call *call, ms_grid grid);

/* Sends the call to the back of its lane's queue, so that other clients get a turn during long
 * work. The response is kept, so the next run finds its producer and can go on from that one's
 * state. */
void ms_call_take_another_turn(ms_call *call);

/* Whether this thread has the time for a full search for a no-guess layout. */
ms_patience ms_call_patience(const ms_call *call);

/* Goes on after MS_OK. MS_NEEDS_SEARCH sends the call to the solver's lane, MS_BUSY has it run
 * again once its game or challenge is free, and any other result is answered as a problem. */
bool ms_call_require_ok(ms_call *call, ms_result result);

/* Releases the open game before the call ends. */
void ms_call_close_game(ms_call *call);

#endif
