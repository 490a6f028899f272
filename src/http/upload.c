/* Grows the buffer for a request's body as its bytes arrive. */
#include "http/upload.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A body up to this size counts as part of the cost of its connection, and not against the
     * memory that bodies share, so it is always accepted. */
    SMALL_BODY = 4 << 10,
};

/* How much of a buffer counts against the memory that bodies share. */
static size_t shared_bytes(size_t capacity) {
    return capacity > SMALL_BODY ? capacity : 0;
}

void ms_upload_release(ms_upload *upload) {
    if (shared_bytes(upload->capacity) > 0)
        ms_api_give_back_body_memory(upload->api, upload->client, upload->capacity);
    free(upload->bytes);
    upload->bytes = NULL;
    upload->size = 0;
    upload->capacity = 0;
}

/* The buffer grows only as bytes arrive, so that a client cannot take up the shared memory merely
 * by announcing a large body. */
static ms_fault grow_buffer(ms_upload *upload, size_t needed) {
    const size_t most = upload->announced >= needed ? (size_t)upload->announced : MS_API_MAX_BODY;
    const size_t wanted = needed <= SMALL_BODY ? SMALL_BODY : 2 * needed;
    const size_t capacity = wanted < most ? wanted : most;
    const size_t growth = shared_bytes(capacity) - shared_bytes(upload->capacity);

    if (growth > 0 && !ms_api_take_body_memory(upload->api, upload->client, growth))
        return MS_FAULT_TOO_MANY_BODIES;
    char *bytes = realloc(upload->bytes, capacity);
    if (!bytes) {
        ms_api_give_back_body_memory(upload->api, upload->client, growth);
        return MS_FAULT_NO_MEMORY;
    }
    upload->bytes = bytes;
    upload->capacity = capacity;
    return MS_FAULT_NONE;
}

bool ms_upload_add(ms_upload *upload, const char *bytes, size_t size) {
    ms_api_charge_for_body(upload->api, upload->client, upload->received, upload->received + size);
    upload->received += size;
    if (upload->received > MS_API_MAX_BODY || upload->announced > MS_API_MAX_BODY)
        upload->fault = MS_FAULT_BODY_TOO_LARGE;
    else if (upload->fault == MS_FAULT_NONE && upload->received > upload->capacity)
        upload->fault = grow_buffer(upload, upload->received);

    if (upload->fault == MS_FAULT_NONE) {
        memcpy(&upload->bytes[upload->size], bytes, size);
        upload->size += size;
    } else {
        ms_upload_release(upload);
    }
    return upload->received <= MS_UPLOAD_MAX_DISCARDED;
}
