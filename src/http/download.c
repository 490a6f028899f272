/* Feeds a response's headers and body to libmicrohttpd. */
#include "http/download.h"

#include <string.h>

/* The size of a buffer that only HTTP/1.0 replies pass through. A chunked reply is written straight
 * into the memory that libmicrohttpd keeps for its connection. */
enum {
    UNCHUNKED_BUFFER = 4 << 10
};

static bool has_more_now(const ms_piece *piece) {
    return piece->flow == MS_FLOW_MORE && piece->not_before_us == 0;
}

static size_t fill(ms_download *download, char *out, size_t capacity) {
    ms_piece *piece = &download->piece;
    size_t filled = 0;
    while (filled < capacity && (piece->size > 0 || has_more_now(piece))) {
        if (piece->size == 0)
            *piece = ms_response_next(download->response);
        const size_t size = piece->size < capacity - filled ? piece->size : capacity - filled;
        memcpy(&out[filled], piece->data, size);
        piece->data += size;
        piece->size -= size;
        filled += size;
    }
    return filled;
}

static ssize_t read_body(void *context, uint64_t position, char *out, size_t capacity) {
    (void)position;
    ms_download *download = context;
    for (;;) {
        const size_t filled = fill(download, out, capacity);
        if (filled > 0) {
            ms_connection_progress(download->connection, filled);
            return (ssize_t)filled;
        }
        if (download->piece.flow == MS_FLOW_END)
            return MHD_CONTENT_READER_END_OF_STREAM;
        if (download->piece.flow == MS_FLOW_BROKEN)
            return MHD_CONTENT_READER_END_WITH_ERROR;

        if (download->piece.not_before_us != 0 &&
            ms_connection_pause(download->connection, download->piece.not_before_us))
            return 0;
        download->piece.not_before_us = 0;
        if (download->piece.flow == MS_FLOW_MORE)
            continue;

        const ms_sleep sleep = ms_connection_sleep(download->connection);
        if (sleep != MS_SLEEP_WOKEN)
            return sleep == MS_SLEEP_ASLEEP ? 0 : MHD_CONTENT_READER_END_OF_STREAM;
        download->piece.flow = MS_FLOW_MORE;
    }
}

static struct MHD_Response *create_response(ms_download *download, bool head_only) {
    download->piece = ms_response_next(download->response);
    if (download->piece.flow == MS_FLOW_END)
        return MHD_create_response_from_buffer(download->piece.size, (void *)download->piece.data,
                                               MHD_RESPMEM_PERSISTENT);

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, UNCHUNKED_BUFFER, read_body, download, NULL);
    /* A reply to HEAD must have no body, but libmicrohttpd 0.9.75 would send the final chunk of a
     * chunked one. So chunking is turned off for it. */
    if (response && head_only)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

enum MHD_Result ms_download_send(ms_download *download, bool head_only, bool last_on_connection) {
    struct MHD_Response *response = create_response(download, head_only);
    if (!response)
        return MHD_NO;

    enum MHD_Result result =
        last_on_connection ? MHD_add_response_header(response, "Connection", "close") : MHD_YES;
    const ms_pairs headers = ms_response_headers(download->response);
    for (size_t i = 0; i < headers.count && result == MHD_YES; i++)
        result = MHD_add_response_header(response, headers.items[i].name, headers.items[i].value);
    ms_connection_enter(download->connection, MS_PHASE_SENDING);
    if (result == MHD_YES)
        result = MHD_queue_response(download->connection->handle,
                                    ms_response_status(download->response), response);
    MHD_destroy_response(response);
    return result;
}
