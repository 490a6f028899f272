/* Opens the listening socket. libmicrohttpd could do that itself, but would not say why it
 * failed. */
#ifndef HTTP_LISTENER_H
#define HTTP_LISTENER_H

#include <stddef.h>
#include <stdint.h>

enum {
    MS_URL_SIZE = 128
};

/* Returns a non-blocking socket, and writes its URL to `url`. On failure it returns -1, and writes
 * one line that names the cause to `error`. */
int ms_listener_open(const char *host, uint16_t port, char url[MS_URL_SIZE], char *error,
                     size_t error_size);

#endif
