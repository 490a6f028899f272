/* A response writes its body one piece at a time, as the socket drains, into a buffer of its own.
 *
 * The body is a list of steps. A step starts with at least MS_STEP_ROOM bytes free and with the
 * game, if there is one, locked. A step that writes a long list stops when the piece is full, and
 * is called again for the next piece with its place kept in `cursor`. */
#ifndef API_RESPONSE_H
#define API_RESPONSE_H

#include <string.h>

#include "minesweeper/api.h"
#include "minesweeper/solver.h"

enum {
    MS_PIECE_SIZE = 12 << 10,
    MS_STEP_ROOM = 4200, /* The widest row of the text view. */
    MS_MAX_HEADERS = 12,
};

typedef enum {
    MS_STEP_DONE,
    MS_STEP_FULL,
    MS_STEP_WAIT,
    MS_STEP_REPEAT, /* Go back to the step at `loop`. */
    MS_STEP_STOP,
} ms_step_result;

typedef ms_step_result ms_step(ms_response *response);

struct ms_response {
    ms_api *api;
    unsigned status; /* 0 until the request is answered. */
    ms_lane lane;
    ms_field headers[MS_MAX_HEADERS];
    size_t header_count;
    char header_text[64]; /* For the one header whose value is made up for this response. */

    ms_step *const *step; /* The rest of a list that ends in NULL. */
    ms_step *const *loop;
    uint32_t cursor; /* 0 as each step starts. */

    /* What the steps write from. The response owns all of it. */
    ms_entry *entry;
    ms_view view;
    ms_summary before; /* The moves to report lead from `before` to `after`. */
    ms_summary after;
    uint32_t last_version; /* Of a page of moves. */
    size_t applied;
    ms_watcher watcher; /* In use where it has a `wake`. */
    ms_client client;   /* Of a stream. */
    ms_summary paid;    /* How far a stream's client has been charged. */
    ms_analysis analysis;
    ms_grid analysis_grid;
    size_t analysis_bytes;

    ms_piece constant; /* A whole body that needs no writing. */
    size_t size;
    char piece[MS_PIECE_SIZE];
};

/* Lets go of all that a handler gave the response. */
void ms_response_reset(ms_response *response);

/* Answers the request. `content_type` and `steps` may be NULL. */
void ms_response_start(ms_response *response, unsigned status, const char *content_type,
                       ms_step *const *steps);

/* Neither string is copied. */
void ms_response_add_header(ms_response *response, const char *name, const char *value);

static inline size_t ms_response_room(const ms_response *response) {
    return sizeof response->piece - response->size;
}

/* Copies `text` to `out`, unterminated, and returns its end. */
static inline char *ms_copy_text(char *out, const char *text) {
    return mempcpy(out, text, strlen(text));
}

/* Each of these appends to the piece, in which the caller knows that there is room. */
static inline void ms_put(ms_response *response, const char *text) {
    response->size =
        (size_t)(ms_copy_text(&response->piece[response->size], text) - response->piece);
}

void ms_put_number(ms_response *response, uint64_t number);
void ms_put_format(ms_response *response, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* As a JSON string, with '?' for each byte that is not UTF-8. Up to six bytes for one. */
void ms_put_string(ms_response *response, const char *text);

#endif
