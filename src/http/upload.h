/* Collects a request's body, within the limit on one body and the memory that all bodies share.
 *
 * A body that is refused is still read, and thrown away. Otherwise a client that is busy sending
 * would see its connection reset, and would never read the reason. */
#ifndef HTTP_UPLOAD_H
#define HTTP_UPLOAD_H

#include "minesweeper/api.h"

enum {
    MS_UPLOAD_MAX_DISCARDED = 32 << 20
};

/* The caller sets the first three members, and starts the others at zero. */
typedef struct {
    ms_api *api;
    ms_client client;
    uint64_t announced; /* The Content-Length, or 0 if the request has none. */
    char *bytes;
    size_t size;
    size_t capacity;
    size_t received;
    ms_fault fault;
} ms_upload;

/* Adds a part of the body, or sets `fault` if the body is refused. Returns false once the client
 * has sent so much that it is not worth reading on. */
bool ms_upload_add(ms_upload *upload, const char *bytes, size_t size);

/* Frees the bytes. It may be called again. */
void ms_upload_release(ms_upload *upload);

#endif
