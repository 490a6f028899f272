/* A producer that stands in front of a reply's own. It opens the object and writes the position.
 * Then the reply's own object follows, with a comma in place of its opening brace:
 *
 *     {"board":["01*","01*"],"mines":1   ,"exact":true, ... }
 *
 * So a board of a million cells is sent a piece at a time, in a problem too. */
#include "api/analysis/position_echo.h"

#include <stdlib.h>

#include "api/limits/reply_memory.h"
#include "api/reply/problem.h"

typedef struct {
    ms_sent_position position;
    ms_reply_memory memory;
    ms_list rows;
    ms_producer own; /* The reply's own producer, */
    ms_piece whole;  /* or its body where that was given whole, which is short. */
    bool joined;
} echo;

static void write_position(ms_buffer *out, echo *self) {
    const ms_grid grid = self->position.grid;
    ms_list *rows = &self->rows;
    ms_list_open(rows, out, "{\"board\":[");
    for (; rows->written < grid.height; rows->written++) {
        if (ms_buffer_fitting(out, grid.width + sizeof "\"\",") == 0)
            return;
        ms_put(out, rows->written > 0 ? ",\"" : "\"");
        ms_put_bytes(out, &self->position.symbols[(size_t)rows->written * grid.width], grid.width);
        ms_put(out, "\"");
    }
    ms_list_close(rows, out, "]");
    if (self->position.has_mines)
        ms_put_format(out, ",\"mines\":%u", self->position.mines);
}

static ms_flow write_echo(void *state, ms_buffer *out) {
    echo *self = state;
    if (!self->rows.closed) {
        write_position(out, self);
        return MS_FLOW_MORE;
    }
    char *start = out->next;
    ms_flow flow = MS_FLOW_END;
    if (self->own.next)
        flow = self->own.next(self->own.state, out);
    else
        ms_put_bytes(out, self->whole.data, self->whole.size);
    if (!self->joined)
        *start = ',';
    self->joined = true;
    return flow;
}

static void close_echo(void *state) {
    echo *self = state;
    if (self->own.close)
        self->own.close(self->own.state);
    ms_reply_memory_release(&self->memory);
    free(self->position.symbols);
    free(self);
}

/* Whether the reply is a JSON object about the position, and not about the state of the server. */
static bool takes_echo(const ms_response *response) {
    const ms_pairs headers = ms_response_headers(response);
    bool is_json = false;
    for (const ms_pair *header = headers.items; header < headers.items + headers.count; header++)
        is_json |= strcmp(header->name, "Content-Type") == 0 && strstr(header->value, "json");
    return is_json &&
           (response->status == 200 || response->status == 400 || response->status == 422);
}

void ms_echo_position(ms_call *call, ms_sent_position *sent) {
    ms_response *response = call->response;
    ms_reply_memory memory = {0};
    if (!takes_echo(response) || !ms_reply_memory_reserve(call, ms_grid_cells(sent->grid), &memory))
        return;
    echo *self = malloc(sizeof *self); /* The response's own bytes for a state are in use. */
    if (!self) {
        ms_reply_memory_release(&memory);
        ms_problem_no_memory(call->response);
        return;
    }
    *self = (echo){*sent, memory, .own = response->producer, .whole = response->whole};
    sent->symbols = NULL;
    response->whole = (ms_piece){0};
    response->producer = (ms_producer){write_echo, close_echo, self};
}
