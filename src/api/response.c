#include "api/response.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/call.h"

static void clear(ms_response *response, ms_api *api) {
    memset(response, 0, offsetof(ms_response, piece));
    response->api = api;
}

ms_response *ms_response_new(ms_api *api) {
    ms_response *response = malloc(sizeof *response);
    if (response)
        clear(response, api);
    return response;
}

void ms_response_reset(ms_response *response) {
    ms_api *api = response->api;
    if (response->watcher.wake) {
        ms_store_unwatch(api->store, response->entry, &response->watcher);
        ms_pool_give_back(&api->streams, response->client, 1);
    }
    ms_store_release(api->store, response->entry);
    if (response->analysis.verdicts)
        ms_solver_close_analysis(&response->analysis);
    if (response->analysis_bytes > 0)
        atomic_fetch_sub(&api->analysis_bytes, response->analysis_bytes);
    clear(response, api);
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

ms_fields ms_response_headers(const ms_response *response) {
    return (ms_fields){response->headers, response->header_count};
}

void ms_response_add_header(ms_response *response, const char *name, const char *value) {
    assert(response->header_count < MS_MAX_HEADERS);
    response->headers[response->header_count++] = (ms_field){name, value};
}

void ms_response_start(ms_response *response, unsigned status, const char *content_type,
                       ms_step *const *steps) {
    response->status = status;
    response->step = steps;
    response->loop = steps;
    if (content_type)
        ms_response_add_header(response, "Content-Type", content_type);
    ms_response_add_header(response, "Cache-Control", "no-store");
}

static ms_flow run_steps(ms_response *response) {
    while (response->step && *response->step) {
        if (ms_response_room(response) < MS_STEP_ROOM)
            return MS_FLOW_MORE;
        const ms_step_result result = (*response->step)(response);
        if (result == MS_STEP_FULL)
            return MS_FLOW_MORE;
        if (result == MS_STEP_WAIT)
            return MS_FLOW_WAIT;
        if (result == MS_STEP_STOP)
            break;
        response->step = result == MS_STEP_REPEAT ? response->loop : response->step + 1;
        response->cursor = 0;
    }
    return MS_FLOW_END;
}

ms_piece ms_response_next(ms_response *response) {
    if (response->constant.data)
        return response->constant;

    if (response->entry)
        response->view = ms_entry_lock(response->entry);
    const ms_flow flow = run_steps(response);
    if (response->entry)
        ms_entry_unlock(response->entry);

    const ms_piece piece = {response->piece, response->size, flow};
    response->size = 0;
    return piece;
}

void ms_put_number(ms_response *response, uint64_t number) {
    char digits[20];
    size_t count = 0;
    do
        digits[count++] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    while (count > 0)
        response->piece[response->size++] = digits[--count];
}

void ms_put_format(ms_response *response, const char *format, ...) {
    const size_t room = ms_response_room(response);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(&response->piece[response->size], room, format, arguments);
    va_end(arguments);
    assert(length >= 0 && (size_t)length < room);
    response->size += (size_t)length;
}

/* The length of the character at `text`, or 0 where it is not UTF-8. */
static size_t character_length(const unsigned char *text) {
    const unsigned lead = text[0];
    if (lead < 0x80)
        return 1;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool valid = lead >= 0xc0 && lead < 0xf8 && code >= lowest[length] && code <= 0x10ffff;
    return valid && !surrogate ? length : 0;
}

void ms_put_string(ms_response *response, const char *text) {
    ms_put(response, "\"");
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        const size_t length = character_length(next);
        if (length == 0)
            ms_put(response, "?");
        else if (*next < ' ' || *next == 0x7f)
            ms_put_format(response, "\\u%04x", *next);
        else
            ms_put_format(response, "%s%.*s", *next == '"' || *next == '\\' ? "\\" : "",
                          (int)length, (const char *)next);
        next += length > 0 ? length : 1;
    }
    ms_put(response, "\"");
}
