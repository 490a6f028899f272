/* One run of a handler, and the few things that every handler needs.
 *
 * Throughout this folder, a function that takes a call and returns a bool returns false once the
 * call is settled, by a problem or by a move to another lane. The handler then just returns. */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/pool.h"
#include "api/response.h"
#include "api/scratch.h"

enum {
    MS_COST_UNIT = 100, /* Costs are in hundredths of the rate limit's unit. */
    MS_CELLS_PER_COST = 500,
};

struct ms_api {
    ms_store *store;
    ms_api_config config;
    struct ms_rate_limiter *rate_limiter;
    struct ms_metrics *metrics;
    ms_gauges gauges;
    ms_pool streams;
    ms_pool bodies;
    atomic_size_t analysis_bytes; /* Of results that are still being sent. */
};

typedef struct {
    ms_api *api;
    const ms_request *request;
    ms_client client;
    ms_response *response;
    const char *parameter; /* What the route's {name} matched; not terminated. */
    size_t parameter_length;
    uint64_t cost;
    ms_scratch scratch; /* Holds the parsed body, and whatever else lasts for this run. */
} ms_call;

/* The first value of a header or a query parameter, or NULL. Names match in any letter case. */
const char *ms_call_header(const ms_call *call, const char *name);
const char *ms_call_query(const ms_call *call, const char *name);

/* Leaves `*value` as it is where `text` is NULL. `name` is for the problem. */
bool ms_call_read_number(ms_call *call, const char *name, const char *text, uint32_t min,
                         uint32_t max, uint32_t *value);

/* Goes on only if this thread may do the work of `lane`. */
bool ms_call_require_lane(ms_call *call, ms_lane lane);

/* The lane for work on the store, and for work on every cell of a board. */
bool ms_call_require_store(ms_call *call);
bool ms_call_require_board(ms_call *call, ms_grid grid);

/* Reads the id in the path, and goes on only if this thread may use the store. */
bool ms_call_read_id(ms_call *call, ms_id *id);

/* Opens the game that the path names as `response->entry`. */
bool ms_call_open_game(ms_call *call, ms_purpose purpose);

/* Where the open game stands now. */
ms_summary ms_call_game_summary(ms_call *call);

/* Adds the cost of making or analysing a board. */
void ms_call_charge_board(ms_call *call, ms_grid grid);

#endif
