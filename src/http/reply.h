/* Hands an answered response to libmicrohttpd: whole where it is one piece, else as it drains. */
#ifndef HTTP_REPLY_H
#define HTTP_REPLY_H

#include "http/connection.h"
#include "minesweeper/api.h"

/* The caller keeps it, and its response, until the request is complete. */
typedef struct {
    ms_connection *connection;
    ms_response *response;
    ms_piece piece; /* What is left of the current one. */
} ms_reply;

enum MHD_Result ms_reply_send(ms_reply *reply, bool head_only, bool last_on_connection);

#endif
