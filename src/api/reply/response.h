/* A response is a status, some headers and a body. It knows no endpoint.
 *
 * A body that is known at once is given whole. Any other comes from a producer, which writes one
 * piece at a time as the socket drains, and owns whatever it writes from:
 *
 *     history_page *self = MS_RESPONSE_STATE(response, history_page);
 *     *self = (history_page){...};
 *     ms_response_start(response, 200, "application/json");
 *     ms_response_produce(response, (ms_producer){write_page, close_page, self});
 *
 * The state and the buffer are part of the response, so none of this allocates or can fail. */
#ifndef API_RESPONSE_H
#define API_RESPONSE_H

#include <stdalign.h>

#include "api/limits/meter.h"
#include "api/reply/buffer.h"
#include "minesweeper/api.h"

enum {
    MS_MAX_HEADERS = 16,
    MS_STATE_SIZE = 512,
};

typedef struct {
    /* Writes as much as fits in `out`, and says what follows. It is short work, and never waits. */
    ms_flow (*next)(void *state, ms_buffer *out);

    /* Called once, however the reply ends. May be NULL. */
    void (*close)(void *state);
    void *state;
} ms_producer;

struct ms_response {
    unsigned status; /* 0 until the request is answered. */
    ms_lane lane;
    bool awaits_store;         /* The one that `waiter` names. */
    unsigned bad_request_code; /* 0, or what ms_problem_recode_bad_requests was given. */
    size_t header_count;
    ms_buffer header_texts;
    ms_producer producer;
    ms_meter meter;
    ms_piece whole; /* The body, where it was given whole. */
    ms_buffer body; /* A handler may write the start of the body here, before the producer. */

    /* What follows is not cleared between uses. */
    ms_waiter waiter;
    uint64_t paid[2]; /* By ms_scale: what the runs of the request's handler have been charged. */
    ms_pair headers[MS_MAX_HEADERS];
    alignas(max_align_t) char state[MS_STATE_SIZE];
    char header_bytes[256];
    char body_bytes[MS_PIECE_SIZE];
};

/* The response's bytes for a producer's state. A type that is too large for them does not compile.
 */
#define MS_RESPONSE_STATE(response, type)                                                          \
    ((void)sizeof(char[sizeof(type) <= MS_STATE_SIZE ? 1 : -1]), (void *)(response)->state)

/* Closes the producer, and forgets all that a handler gave the response. */
void ms_response_reset(ms_response *response);

/* Answers the request, with a reply that no cache may keep. `content_type` may be NULL. */
void ms_response_start(ms_response *response, unsigned status, const char *content_type);

/* Neither string is copied. */
void ms_response_add_header(ms_response *response, const char *name, const char *value);

/* The same, for a short value that is made up for this response. */
void ms_response_format_header(ms_response *response, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets the producer, and closes any earlier one. */
void ms_response_produce(ms_response *response, ms_producer producer);

/* Gives the whole body, which is not copied. `release` gets it at the end, and may be NULL. */
void ms_response_give(ms_response *response, const void *bytes, size_t size,
                      void (*release)(void *bytes));

#endif
