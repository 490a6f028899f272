/* Feeds a response's headers and body to libmicrohttpd. */
#include "http/reply.h"

#include <string.h>

/* The size of a buffer that only HTTP/1.0 replies pass through. A chunked reply is written straight
 * into the memory that libmicrohttpd keeps for its connection. */
enum {
    UNCHUNKED_BUFFER = 4 << 10
};

static size_t fill(ms_reply *reply, char *out, size_t room) {
    ms_piece *piece = &reply->piece;
    size_t filled = 0;
    while (filled < room && (piece->size > 0 || piece->flow == MS_FLOW_MORE)) {
        if (piece->size == 0)
            *piece = ms_response_next(reply->response);
        const size_t size = piece->size < room - filled ? piece->size : room - filled;
        memcpy(&out[filled], piece->data, size);
        piece->data += size;
        piece->size -= size;
        filled += size;
    }
    return filled;
}

static ssize_t read_body(void *context, uint64_t position, char *out, size_t room) {
    (void)position;
    ms_reply *reply = context;
    for (;;) {
        const size_t filled = fill(reply, out, room);
        if (filled > 0) {
            ms_connection_progress(reply->connection, filled);
            return (ssize_t)filled;
        }
        if (reply->piece.flow == MS_FLOW_END)
            return MHD_CONTENT_READER_END_OF_STREAM;

        const ms_sleep sleep = ms_connection_sleep(reply->connection);
        if (sleep != MS_SLEEP_WOKEN)
            return sleep == MS_SLEEP_ASLEEP ? 0 : MHD_CONTENT_READER_END_OF_STREAM;
        reply->piece.flow = MS_FLOW_MORE;
    }
}

static struct MHD_Response *create_response(ms_reply *reply, bool head_only) {
    reply->piece = ms_response_next(reply->response);
    if (reply->piece.flow == MS_FLOW_END)
        return MHD_create_response_from_buffer(reply->piece.size, (void *)reply->piece.data,
                                               MHD_RESPMEM_PERSISTENT);

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, UNCHUNKED_BUFFER, read_body, reply, NULL);
    /* A reply to HEAD must have no body, but libmicrohttpd 0.9.75 would send the final chunk of a
     * chunked one. So chunking is turned off for it. */
    if (response && head_only)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

enum MHD_Result ms_reply_send(ms_reply *reply, bool head_only, bool last_on_connection) {
    struct MHD_Response *response = create_response(reply, head_only);
    if (!response)
        return MHD_NO;

    enum MHD_Result result =
        last_on_connection ? MHD_add_response_header(response, "Connection", "close") : MHD_YES;
    const ms_fields headers = ms_response_headers(reply->response);
    for (size_t i = 0; i < headers.count && result == MHD_YES; i++)
        result = MHD_add_response_header(response, headers.items[i].name, headers.items[i].value);
    ms_connection_enter(reply->connection, MS_PHASE_SENDING);
    if (result == MHD_YES)
        result = MHD_queue_response(reply->connection->handle, ms_response_status(reply->response),
                                    response);
    MHD_destroy_response(response);
    return result;
}
