/* Collects a tool's result in memory, and sends it a piece at a time. */
#include "api/mcp/tool_result.h"

#include <stdlib.h>

#include "api/limits/reply_memory.h"

enum {
    MAX_BYTES = 512 << 10,
    PARTS = 6,
};

typedef struct {
    char *bytes;
    ms_reply_memory memory;
    ms_span parts[PARTS]; /* What is still to be sent of each. */
} result_reply;

bool ms_tool_result_open(ms_tool_result *result) {
    *result = (ms_tool_result){0};
    result->stream = open_memstream(&result->bytes, &result->size);
    return result->stream != NULL;
}

void ms_tool_result_discard(ms_tool_result *result) {
    (void)fclose(result->stream);
    free(result->bytes);
}

/* It also brings `bytes` and `size` up to date. */
static bool is_whole(ms_tool_result *result) {
    return fflush(result->stream) == 0 && !ferror(result->stream) && result->size <= MAX_BYTES;
}

static void add_bytes(ms_tool_result *result, const char *bytes, size_t size) {
    (void)fwrite(bytes, 1, size, result->stream);
}

static void add_escaped(ms_tool_result *result, const char *text, size_t size) {
    char escaped[MS_PIECE_SIZE];
    const size_t at_once = sizeof escaped / MS_LONGEST_ESCAPE;
    for (size_t done = 0; done < size; done += at_once) {
        ms_buffer out = ms_buffer_over(escaped, sizeof escaped);
        ms_put_escaped(&out, &text[done], size - done < at_once ? size - done : at_once);
        add_bytes(result, escaped, (size_t)(out.next - escaped));
    }
}

static void add_piece_of_text(ms_tool_result *result, const char *text, size_t size) {
    const char *end = result->first_line[0] ? NULL : memchr(text, '\n', size);
    if (end)
        (void)snprintf(result->first_line, sizeof result->first_line, "%.*s\n", (int)(end - text),
                       text);
    add_escaped(result, text, size);
}

static bool take_body(ms_tool_result *result, ms_response *response,
                      void (*add)(ms_tool_result *result, const char *bytes, size_t size)) {
    for (ms_flow flow = MS_FLOW_MORE; flow == MS_FLOW_MORE;) {
        const ms_piece piece = ms_response_next(response);
        add(result, piece.data, piece.size);
        if (!is_whole(result))
            return false;
        flow = piece.flow;
    }
    return true;
}

bool ms_tool_result_take_json(ms_tool_result *result, ms_response *response) {
    (void)fseek(result->stream, 0, SEEK_SET);
    result->is_error = response->status >= 400;
    const bool whole = take_body(result, response, add_bytes);
    result->json_size = result->size;
    return whole;
}

void ms_tool_result_take_text(ms_tool_result *result, ms_response *response) {
    (void)take_body(result, response, add_piece_of_text);
}

void ms_tool_result_add_text(ms_tool_result *result, const char *text) {
    add_escaped(result, text, strlen(text));
}

static ms_flow write_parts(void *state, ms_buffer *out) {
    result_reply *self = state;
    for (ms_span *part = self->parts; part < self->parts + PARTS; part++) {
        const size_t free_bytes = (size_t)(out->end - out->next);
        const size_t size = part->length < free_bytes ? part->length : free_bytes;
        ms_put_bytes(out, part->text, size);
        *part = (ms_span){part->text + size, part->length - size};
        if (part->length > 0)
            return MS_FLOW_MORE;
    }
    return MS_FLOW_END;
}

static void close_reply(void *state) {
    result_reply *self = state;
    free(self->bytes);
    ms_reply_memory_release(&self->memory);
}

static ms_span span_of(const char *text) {
    return (ms_span){text, strlen(text)};
}

static void put_first_line_alone(ms_buffer *out, const ms_tool_result *result, bool is_error) {
    ms_put_format(out, "\"isError\":%s,\"content\":[{\"type\":\"text\",\"text\":\"",
                  is_error ? "true" : "false");
    ms_put_escaped(out, result->first_line, strlen(result->first_line));
    ms_put(out, is_error ? "The result" : "The call succeeded, but the rest of its result");
    ms_put(out, " is too long to send. A board of up to 100 by 100 fits.\"}]" MS_RESULT_END);
}

void ms_tool_result_answer(ms_tool_result *result, const ms_message *message, bool read_only) {
    ms_call *call = message->call;
    ms_buffer *out = ms_message_start_result(message);
    const bool whole = is_whole(result);
    ms_reply_memory memory = {0};
    if (fclose(result->stream) != 0 || !whole || !result->bytes ||
        !ms_reply_memory_try(call->api, &call->request->client, result->size, &memory)) {
        free(result->bytes);
        put_first_line_alone(out, result, result->is_error || read_only);
        return;
    }

    const char *closing_brace = memrchr(result->bytes, '}', result->json_size);
    const ms_span text = {&result->bytes[result->json_size], result->size - result->json_size};
    result_reply *self = MS_RESPONSE_STATE(call->response, result_reply);
    *self = (result_reply){
        result->bytes,
        memory,
        {{result->bytes, (size_t)(closing_brace - result->bytes)},
         span_of(",\"text\":\""),
         text,
         span_of("\"},\"content\":[{\"type\":\"text\",\"text\":\""),
         text,
         span_of("\"}]" MS_RESULT_END)},
    };
    ms_put(out, result->is_error ? "\"isError\":true," : "\"isError\":false,");
    ms_put(out, "\"structuredContent\":");
    ms_response_produce(call->response, (ms_producer){write_parts, close_reply, self});
}
