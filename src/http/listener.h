/* The listening socket. It is opened here, not by libmicrohttpd, so that a failure has a cause. */
#ifndef HTTP_LISTENER_H
#define HTTP_LISTENER_H

#include <stddef.h>
#include <stdint.h>

enum {
    MS_URL_SIZE = 128
};

/* Returns a non-blocking socket and writes its URL; or returns -1 and writes one line to `error`.
 */
int ms_listener_open(const char *host, uint16_t port, char url[MS_URL_SIZE], char *error,
                     size_t error_size);

#endif
