/* A message is the JSON-RPC request in the body of one POST. This reads it, checks it against the
 * headers, and writes what every answer to it has in common.
 *
 * The protocol has two generations, and neither needs a session here. In the *stateless* one, from
 * 2026-07-28, each message names its version in `params._meta`, and headers repeat its version, its
 * method and its tool. In the *handshake* one, a client starts with the method `initialize`. */
#ifndef API_MCP_MESSAGE_H
#define API_MCP_MESSAGE_H

#include <jansson.h>

#include "api/call.h"

#define MS_MCP_STATELESS_VERSION "2026-07-28"
#define MS_MCP_HANDSHAKE_VERSION "2025-11-25"
#define MS_MCP_SERVER_INFO "{\"name\":\"minesweeperd\",\"version\":\"" MS_VERSION "\"}"

/* Every version that is served, the newest first. The list ends in NULL. */
extern const char *const ms_mcp_versions[];

typedef enum {
    MS_RPC_PARSE_ERROR = -32700,
    MS_RPC_INVALID_REQUEST = -32600,
    MS_RPC_METHOD_NOT_FOUND = -32601,
    MS_RPC_INVALID_PARAMS = -32602,
    MS_RPC_HEADER_MISMATCH = -32020,
    MS_RPC_UNSUPPORTED_VERSION = -32022,
} ms_rpc_error;

/* Its values are in the call's scratch memory. */
typedef struct {
    ms_call *call;
    json_t *id; /* A string or an integer, or NULL where it could not be read. */
    const char *method;
    json_t *params; /* An object, or NULL. */
    bool stateless;
} ms_message;

/* Goes on only with a sound request. A notification needs nothing done, and is answered here. */
bool ms_message_read(ms_call *call, ms_message *message);

/* The member of `params` with this name, or NULL unless it is a string. */
const char *ms_message_text(const ms_message *message, const char *name);

/* Answers with a JSON-RPC error, and returns false. It may quote any bytes that a client sent. */
bool ms_message_refuse(const ms_message *message, unsigned status, ms_rpc_error code,
                       const char *format, ...) __attribute__((format(printf, 4, 5)));

/* Starts a result, with no allocation. The caller writes its members to the buffer that is
 * returned, and then MS_RESULT_END. */
ms_buffer *ms_message_start_result(const ms_message *message);
#define MS_RESULT_END "}}\n"

#endif
