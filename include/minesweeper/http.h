/* Serves the API over HTTP, on threads of its own. */
#ifndef MINESWEEPER_HTTP_H
#define MINESWEEPER_HTTP_H

#include "minesweeper/api.h"

/* The memory that libmicrohttpd keeps for each connection, which it calls the connection's pool. It
 * bounds the request line and the headers, but not the body. Later versions of the library also
 * split the cookies there, which takes their size again and 64 bytes for each. */
enum {
    MS_HTTP_CONNECTION_MEMORY = 24 << 10
};

typedef struct ms_http ms_http;

typedef struct {
    const char *host;
    uint16_t port; /* With 0, the system chooses a free port. */
    unsigned threads;
    unsigned timeout_s;
    size_t max_connections;
    bool has_journal;
} ms_http_config;

/* Raises the limit on open files as far as it goes, and returns how many connections fit in it. */
size_t ms_http_connection_limit(unsigned threads);

/* On failure returns NULL and writes one line that names the cause to `error`. */
ms_http *ms_http_start(ms_api *api, const ms_http_config *config, char *error, size_t error_size);

/* Returns http://HOST:PORT, with the port that the server really listens on. */
const char *ms_http_url(const ms_http *http);

/* Ends the streams, gives requests in flight up to 10 s to finish, and frees the server. */
void ms_http_stop(ms_http *http);

#endif
