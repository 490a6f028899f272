/* Holds a response's status and headers, and asks its producer for the pieces of its body. */
#include "api/reply/response.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "minesweeper/system.h"

static void clear(ms_response *response) {
    memset(response, 0, offsetof(ms_response, waiter));
    response->header_texts = ms_buffer_over(response->header_bytes, sizeof response->header_bytes);
    response->body = ms_buffer_over(response->body_bytes, sizeof response->body_bytes);
}

ms_response *ms_response_new(void) {
    ms_response *response = malloc(sizeof *response);
    if (!response)
        return NULL;
    clear(response);
    memset(response->paid, 0, sizeof response->paid);
    return response;
}

void ms_response_reset(ms_response *response) {
    ms_meter_close(&response->meter);
    if (response->producer.close)
        response->producer.close(response->producer.state);
    clear(response);
}

void ms_response_free(ms_response *response) {
    if (response)
        ms_response_reset(response);
    free(response);
}

ms_lane ms_response_lane(const ms_response *response) {
    return response->lane;
}

unsigned ms_response_status(const ms_response *response) {
    return response->status;
}

ms_pairs ms_response_headers(const ms_response *response) {
    return (ms_pairs){response->headers, response->header_count};
}

void ms_response_add_header(ms_response *response, const char *name, const char *value) {
    if (response->header_count < MS_MAX_HEADERS)
        response->headers[response->header_count++] = (ms_pair){name, value};
    else
        response->header_texts.overflowed = true;
}

void ms_response_format_header(ms_response *response, const char *name, const char *format, ...) {
    /* This is one byte larger than the room for it, so a value that is cut short overflows. */
    char value[sizeof response->header_bytes + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);

    const char *kept = response->header_texts.next;
    ms_put_bytes(&response->header_texts, value, strlen(value) + 1);
    if (!response->header_texts.overflowed)
        ms_response_add_header(response, name, kept);
}

void ms_response_start(ms_response *response, unsigned status, const char *content_type) {
    response->status = status;
    if (content_type)
        ms_response_add_header(response, "Content-Type", content_type);
    ms_response_add_header(response, "Cache-Control", "no-store");
}

void ms_response_produce(ms_response *response, ms_producer producer) {
    if (response->producer.close)
        response->producer.close(response->producer.state);
    response->producer = producer;
}

void ms_response_give(ms_response *response, const void *bytes, size_t size,
                      void (*release)(void *bytes)) {
    response->whole = (ms_piece){bytes, size, .flow = MS_FLOW_END};
    ms_response_produce(response, (ms_producer){.close = release, .state = (void *)bytes});
}

static ms_piece write_piece(ms_response *response) {
    const ms_producer *producer = &response->producer;
    const ms_flow flow =
        producer->next ? producer->next(producer->state, &response->body) : MS_FLOW_END;
    if (response->body.overflowed || response->header_texts.overflowed) {
        ms_system_log("a reply outgrew its buffer and was broken off; this is a bug");
        return (ms_piece){response->body_bytes, 0, .flow = MS_FLOW_BROKEN};
    }
    if (response->whole.data)
        return response->whole;

    const size_t size = (size_t)(response->body.next - response->body_bytes);
    response->body.next = response->body_bytes;
    return (ms_piece){response->body_bytes, size, .flow = flow};
}

ms_piece ms_response_next(ms_response *response) {
    ms_meter_begin_piece(&response->meter);
    ms_piece piece = write_piece(response);
    ms_meter_end_piece(&response->meter, &piece);
    return piece;
}
