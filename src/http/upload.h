/* Collects a request's body, within the limit on one body and the budget for all of them.
 *
 * A body that is refused is still read and thrown away: a client that is busy sending would
 * otherwise see a reset, and never the reason. */
#ifndef HTTP_UPLOAD_H
#define HTTP_UPLOAD_H

#include "minesweeper/api.h"

enum {
    MS_UPLOAD_MAX_DISCARDED = 32 << 20
};

/* It starts as all zeros but for the first three. */
typedef struct {
    ms_api *api;
    ms_client client;
    uint64_t announced; /* By Content-Length; 0 where there is none. */
    char *bytes;
    size_t size;
    size_t capacity;
    size_t received;
    ms_fault fault;
} ms_upload;

/* False where the client has sent more than is worth reading. */
bool ms_upload_add(ms_upload *upload, const char *bytes, size_t size);

/* Frees the bytes. It may be called again. */
void ms_upload_release(ms_upload *upload);

#endif
