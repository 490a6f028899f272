/* Reads a JSON-RPC message and its headers, and answers a wrong one with the protocol's errors. */
#include "api/mcp/message.h"

#include <nettle/base64.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/reply/json.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "api/request/parser.h"
#include "api/request/query.h"

#define META_PREFIX "io.modelcontextprotocol/"

enum {
    LONGEST_ID = 256, /* The id is written into the first piece of the reply. */
    LONGEST_TOOL_NAME = 128,
    MAX_ERROR_TEXT = 600,
};

const char *const ms_mcp_versions[] = {MS_MCP_STATELESS_VERSION, MS_MCP_HANDSHAKE_VERSION,
                                       "2025-06-18", NULL};

/* `data` is released, and may be NULL. */
static bool answer_error(const ms_message *message, unsigned status, ms_rpc_error code, char *text,
                         json_t *data) {
    json_t *error = json_pack("{ss sO* s{si so so*}}", "jsonrpc", "2.0", "id", message->id, "error",
                              "code", code, "message", ms_json_mended_string(text), "data", data);
    ms_response_reset(message->call->response);
    ms_json_answer(message->call->response, status, "application/json", error);
    return false;
}

bool ms_message_refuse(const ms_message *message, unsigned status, ms_rpc_error code,
                       const char *format, ...) {
    char text[MAX_ERROR_TEXT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return answer_error(message, status, code, text, NULL);
}

const char *ms_message_text(const ms_message *message, const char *name) {
    return json_string_value(json_object_get(message->params, name));
}

/* The reader of bodies has settled the call. Where it found the body wrong, its problem is turned
 * into an error of JSON-RPC. */
static bool refuse_body(const ms_message *message) {
    ms_call *call = message->call;
    if (call->response->status != 400)
        return false;
    const ms_piece body = ms_response_next(call->response);
    json_t *problem;
    ms_scratch_clear(&call->scratch); /* The body may have filled it. */
    if (!ms_parser_parse(&call->scratch, body.data, body.size, &problem, NULL))
        return ms_problem_no_memory(call->response);
    const char *code = json_string_value(json_object_get(problem, "code"));
    return ms_message_refuse(
        message, 400, strcmp(code, "invalid_json") ? MS_RPC_INVALID_REQUEST : MS_RPC_PARSE_ERROR,
        "%s", json_string_value(json_object_get(problem, "detail")));
}

static bool read_envelope(const ms_members *body, ms_message *message) {
    json_t *id = json_object_get(body->object, "id");
    if (id && !json_is_integer(id) && !(json_is_string(id) && json_string_length(id) <= LONGEST_ID))
        return ms_message_refuse(message, 400, MS_RPC_INVALID_REQUEST,
                                 "id must be a whole number, or a string of up to %d bytes.",
                                 LONGEST_ID);
    message->id = id;
    message->method = json_string_value(ms_members_get(body, "method"));
    message->params = ms_members_get(body, "params");
    const char *rpc_version = json_string_value(ms_members_get(body, "jsonrpc"));
    if (rpc_version && strcmp(rpc_version, "2.0") == 0 && message->method &&
        (!message->params || json_is_object(message->params)))
        return true;
    return ms_message_refuse(
        message, 400, MS_RPC_INVALID_REQUEST,
        "The body must be one JSON-RPC request, whose params are an object or "
        "left out, such as {\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}.");
}

/* The library leaves the blanks at the end of a header's value. */
static bool header_is(const char *header, const char *value) {
    const size_t length = strlen(value);
    return header && strncmp(header, value, length) == 0 &&
           header[length + strspn(&header[length], " \t")] == '\0';
}

static bool check_header(const ms_message *message, const char *name, const char *value) {
    return header_is(ms_header_get(message->call, name), value) ||
           ms_message_refuse(message, 400, MS_RPC_HEADER_MISMATCH,
                             "The header %s must be there and agree with the body, which has "
                             "\"%.60s\".",
                             name, value);
}

/* A client may also send the name of a tool in Base64. */
static bool check_name_header(const ms_message *message) {
    const char *name = ms_message_text(message, "name");
    if (strcmp(message->method, "tools/call") != 0 || !name)
        return true;
    char digits[BASE64_ENCODE_RAW_LENGTH(LONGEST_TOOL_NAME) + 1] = "";
    char encoded[sizeof digits + sizeof "=?base64?" + sizeof "?="];
    base64_encode_raw(digits, strnlen(name, LONGEST_TOOL_NAME), (const uint8_t *)name);
    stpcpy(stpcpy(stpcpy(encoded, "=?base64?"), digits), "?=");
    return header_is(ms_header_get(message->call, "Mcp-Name"), encoded) ||
           check_header(message, "Mcp-Name", name);
}

static bool check_supported(const ms_message *message, const char *header) {
    for (size_t i = 0; ms_mcp_versions[i]; i++) {
        if (header_is(header, ms_mcp_versions[i]))
            return true;
    }
    char text[] = "This server does not have that version of the protocol.";
    char requested[64];
    (void)snprintf(requested, sizeof requested, "%s", header);
    json_t *data =
        json_pack("{s[] so}", "supported", "requested", ms_json_mended_string(requested));
    for (size_t i = 0; ms_mcp_versions[i]; i++)
        json_array_append_new(json_object_get(data, "supported"), json_string(ms_mcp_versions[i]));
    return answer_error(message, 400, MS_RPC_UNSUPPORTED_VERSION, text, data);
}

/* A message that names no version is of the handshake generation. `initialize` settles on a version
 * itself, so its header may name any. */
static bool read_version(ms_message *message) {
    const json_t *meta = json_object_get(message->params, "_meta");
    const char *version = json_string_value(json_object_get(meta, META_PREFIX "protocolVersion"));
    const char *header = ms_header_get(message->call, "MCP-Protocol-Version");
    if (version && !check_header(message, "MCP-Protocol-Version", version))
        return false;
    const bool negotiates = !version && strcmp(message->method, "initialize") == 0;
    if (header && !negotiates && !check_supported(message, header))
        return false;

    message->stateless = !negotiates && header_is(header, MS_MCP_STATELESS_VERSION);
    if (!message->stateless || !message->id)
        return true;
    if (!version || !json_is_object(json_object_get(meta, META_PREFIX "clientCapabilities")))
        return ms_message_refuse(message, 400, MS_RPC_INVALID_PARAMS,
                                 "params._meta must have " META_PREFIX
                                 "protocolVersion and " META_PREFIX "clientCapabilities.");
    return check_header(message, "Mcp-Method", message->method) && check_name_header(message);
}

bool ms_message_read(ms_call *call, ms_message *message) {
    static const char *const names[] = {"jsonrpc", "id", "method", "params", NULL};
    *message = (ms_message){.call = call};
    ms_members body;
    if (!ms_body_read(call, names, &body))
        return refuse_body(message);
    if (!read_envelope(&body, message) || !read_version(message))
        return false;
    if (!message->id)
        ms_response_start(call->response, 202, NULL);
    return message->id != NULL;
}

/* Jansson would allocate in order to write the id. */
static void put_id(ms_buffer *out, const json_t *id) {
    if (json_is_integer(id)) {
        ms_put_format(out, "%" JSON_INTEGER_FORMAT, json_integer_value(id));
        return;
    }
    ms_put(out, "\"");
    ms_put_escaped(out, json_string_value(id), json_string_length(id));
    ms_put(out, "\"");
}

ms_buffer *ms_message_start_result(const ms_message *message) {
    ms_response *response = message->call->response;
    ms_response_reset(response);
    ms_response_start(response, 200, "application/json");
    ms_buffer *out = &response->body;
    ms_put(out, "{\"jsonrpc\":\"2.0\",\"id\":");
    put_id(out, message->id);
    ms_put(out, ",\"result\":{");
    if (message->stateless)
        ms_put(out, "\"resultType\":\"complete\",\"_meta\":{\"" META_PREFIX
                    "serverInfo\":" MS_MCP_SERVER_INFO "},");
    return out;
}
