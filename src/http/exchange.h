/* An exchange is one request, from its headers to the end of its reply. libmicrohttpd calls
 * ms_exchange_handle several times for it:
 *
 *     with the headers             The exchange is made.
 *     with each part of the body   That part is collected.
 *     with no more body            The API answers, or names a lane of workers.
 *     again, if it named a lane    The connection is suspended until a worker has asked the API.
 *     after each resume            The reply is sent, or the next lane is tried. */
#ifndef HTTP_EXCHANGE_H
#define HTTP_EXCHANGE_H

#include <microhttpd.h>

#include "http/workers.h"
#include "minesweeper/api.h"

/* What all exchanges share. It is the context of the callbacks below. */
typedef struct {
    ms_api *api;
    ms_workers *lanes[MS_LANE_COUNT];
    atomic_size_t in_flight;
    atomic_bool stopping;
} ms_exchanges;

/* For MHD_OPTION_URI_LOG_CALLBACK, the first sign of a request. */
void *ms_exchange_on_request_line(void *context, const char *target, struct MHD_Connection *handle);

enum MHD_Result ms_exchange_handle(void *context, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **request_context);

/* For MHD_OPTION_NOTIFY_COMPLETED, which comes however the request ends. */
void ms_exchange_on_completed(void *context, struct MHD_Connection *handle, void **request_context,
                              enum MHD_RequestTerminationCode reason);

/* For MHD_OPTION_UNESCAPE_CALLBACK. It decodes only the escapes that cannot change a URL's meaning.
 * libmicrohttpd's own decoder would turn %2F into a separator, and cut the path short at %00. */
size_t ms_exchange_unescape(void *context, struct MHD_Connection *handle, char *text);

#endif
