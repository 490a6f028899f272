/* The API as a function from a request to a response, with no socket in sight:
 *
 *     ms_response *response = ms_response_new();
 *     while (!ms_api_handle(api, &request, response))
 *         request.lane = ms_response_lane(response);      (on a thread of that lane)
 *     do piece = ms_response_next(response); while (piece.flow == MS_FLOW_MORE);
 *     ms_response_free(response);
 *
 * The reply to a move needs no allocation, so a recorded move can always be answered. */
#ifndef MINESWEEPER_API_H
#define MINESWEEPER_API_H

#include <stdatomic.h>

#include "minesweeper/address.h"
#include "minesweeper/game_store.h"

enum {
    MS_API_MAX_BODY = 2 << 20,
    MS_API_MAX_LISTED = 32, /* Trusted proxies, and origins. */
};

/* A lane is a kind of thread that handlers run on. Each may do all that the earlier ones may. */
typedef enum {
    MS_LANE_NETWORK, /* Other connections wait on this thread: short work only. */
    MS_LANE_JOURNAL, /* May wait on the journal. */
    MS_LANE_BULK,    /* May take milliseconds: a large board or a large body. */
    MS_LANE_SOLVER,  /* May take a second. */
    MS_LANE_COUNT,
} ms_lane;

/* Why the transport could not deliver a request. The API only words the refusal. */
typedef enum {
    MS_FAULT_NONE,
    MS_FAULT_BODY_TOO_LARGE,
    MS_FAULT_TOO_MANY_BODIES,
    MS_FAULT_QUEUE_FULL,
    MS_FAULT_NO_MEMORY,
} ms_fault;

/* A header, or a parameter of the query. */
typedef struct {
    const char *name;
    const char *value; /* Never NULL. */
} ms_pair;

typedef struct {
    const ms_pair *items;
    size_t count;
} ms_pairs;

/* Who is asking: the peer, or the client that a trusted proxy speaks for. */
typedef struct {
    ms_address address;
    uint64_t key; /* What the limits count it under. */
    bool rate_limited;
} ms_client;

/* A request lasts until its response is freed, but its body only until it is answered. */
typedef struct {
    const char *method;
    const char *path;
    bool path_had_escapes; /* As it was sent. Those of letters, digits and -._~ are decoded. */
    ms_pairs query;
    ms_pairs headers;
    const char *body;
    size_t body_size;
    ms_client client;    /* From ms_api_identify. */
    int64_t received_us; /* By ms_system_steady_us. */
    ms_lane lane;
    ms_fault fault;

    /* Called from any thread, until the response is freed, to end an MS_FLOW_WAIT. */
    void (*wake)(void *context);
    void *wake_context;
} ms_request;

typedef enum {
    MS_FLOW_END,
    MS_FLOW_MORE,
    MS_FLOW_WAIT,   /* Ask again once woken, or sooner for a piece that keeps the line alive. */
    MS_FLOW_BROKEN, /* The body cannot be finished, so the connection must be closed. */
} ms_flow;

typedef struct {
    const char *data; /* Lasts until the next piece. */
    size_t size;
    ms_flow flow; /* What follows it. */

    /* Unless this is 0, the next piece is not to be asked for until ms_system_steady_us reaches it.
     */
    int64_t not_before_us;
} ms_piece;

/* Each is *, or an origin as a browser spells it, whose port may be *. */
typedef struct {
    char items[MS_API_MAX_LISTED][256];
    size_t count;
} ms_origins;

typedef struct {
    uint32_t rate_limit; /* Units a minute for each client; 0 for no limit. */
    bool exempt_loopback;
    ms_network trusted_proxies[MS_API_MAX_LISTED];
    size_t trusted_proxy_count;
    ms_origins cors_origins;
    ms_origins embed_origins; /* The sites that may put the page in a frame. */
    bool access_log;
    size_t max_streams;
} ms_api_config;

/* What the transport keeps up to date for /metrics. */
typedef struct {
    atomic_size_t connections;
    atomic_size_t queued[MS_LANE_COUNT];
} ms_gauges;

typedef struct ms_api ms_api;
typedef struct ms_response ms_response;

/* Copies `config`; `store` outlives the API. NULL for lack of memory. */
ms_api *ms_api_new(ms_store *store, const ms_api_config *config);
void ms_api_free(ms_api *api);
ms_gauges *ms_api_gauges(ms_api *api);

/* Finds out who is asking, from the address of the connection and the headers of the request. */
ms_client ms_api_identify(const ms_api *api, ms_address peer, ms_pairs headers);

/* Takes memory for a request's body from the budget for all bodies, or gives it back. */
bool ms_api_take_body_memory(ms_api *api, ms_client client, size_t bytes);
void ms_api_give_back_body_memory(ms_api *api, ms_client client, size_t bytes);

/* Charges the client for a body that has grown from `before` to `after` bytes. */
void ms_api_charge_for_body(ms_api *api, ms_client client, size_t before, size_t after);

/* True once `response` has its status and headers. False where the work belongs on another lane:
 * nothing has changed, and the call is to be made again there. */
bool ms_api_handle(ms_api *api, const ms_request *request, ms_response *response);

/* Follows a false from ms_api_handle on a worker. True where the request has to wait for a game
 * that another request is loading. `wake` is then called once, from any thread, when it is worth
 * handling the request again, and until then the response must be left alone. */
bool ms_api_await_store(ms_api *api, ms_response *response, void (*wake)(void *context),
                        void *context);

/* NULL for lack of memory. */
ms_response *ms_response_new(void);
void ms_response_free(ms_response *response);

/* Where an unanswered request is to go. */
ms_lane ms_response_lane(const ms_response *response);

unsigned ms_response_status(const ms_response *response);
ms_pairs ms_response_headers(const ms_response *response);

/* The next piece of the body. It is short work on any lane. */
ms_piece ms_response_next(ms_response *response);

#endif
