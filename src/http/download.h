/* Hands the API's response to libmicrohttpd. A body of one piece is handed over whole. A longer one
 * is produced piece by piece, as fast as the client reads it. */
#ifndef HTTP_DOWNLOAD_H
#define HTTP_DOWNLOAD_H

#include "http/connection.h"
#include "minesweeper/api.h"

/* The caller keeps this, and its response, alive until the request is complete. */
typedef struct {
    ms_connection *connection;
    ms_response *response;
    ms_piece piece; /* What is still to be sent of the current piece. */
} ms_download;

enum MHD_Result ms_download_send(ms_download *download, bool head_only, bool last_on_connection);

#endif
