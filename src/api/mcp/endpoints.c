/* POST /mcp and POST /challenges/{id}/mcp: the methods of the Model Context Protocol. Each request
 * gets one plain JSON reply, and nothing is kept between two of them. */
#include "api/challenges/held_challenge.h"
#include "api/mcp/handlers.h"
#include "api/mcp/tool_call.h"
#include "api/request/members.h"
#include "api/request/origin.h"
#include "minesweeper/challenge_events.h"

/* An entry's address is a secret, so no shared cache may keep what was read there. */
#define CACHING "\"ttlMs\":3600000,\"cacheScope\":\"private\","
#define CAPABILITIES "\"capabilities\":{\"tools\":{}}"

/* The client's own version if it has a handshake and is served, and else the newest that has. */
static void initialize(const ms_message *message) {
    const char *wanted = ms_message_text(message, "protocolVersion");
    const bool served = wanted && ms_members_is_listed(wanted, &ms_mcp_versions[1]);
    ms_put_format(ms_message_start_result(message),
                  "\"protocolVersion\":\"%s\"," CAPABILITIES
                  ",\"serverInfo\":" MS_MCP_SERVER_INFO MS_RESULT_END,
                  served ? wanted : MS_MCP_HANDSHAKE_VERSION);
}

static void discover(const ms_message *message) {
    ms_buffer *out = ms_message_start_result(message);
    ms_put(out, CACHING CAPABILITIES ",\"supportedVersions\":[");
    for (size_t i = 0; ms_mcp_versions[i]; i++)
        ms_put_format(out, "%s\"%s\"", i > 0 ? "," : "", ms_mcp_versions[i]);
    ms_put(out, "]" MS_RESULT_END);
}

static void list_tools(const ms_message *message, ms_audience audience) {
    ms_buffer *out = ms_message_start_result(message);
    ms_put(out, message->stateless ? CACHING "\"tools\":" : "\"tools\":");
    ms_put_tools(out, audience);
    ms_put(out, MS_RESULT_END);
}

static void call_tool(const ms_message *message, ms_audience audience, const char *game_id) {
    const char *name = ms_message_text(message, "name");
    const ms_tool *tool = name ? ms_tools_find(name, audience) : NULL;
    if (tool)
        ms_tool_call(message, tool, audience, game_id);
    else
        ms_message_refuse(message, 200, MS_RPC_INVALID_PARAMS,
                          "There is no tool \"%.60s\" here. params.name must be one that "
                          "tools/list gives.",
                          name ? name : "");
}

static bool asks_for(const ms_message *message, const char *method) {
    return strcmp(message->method, method) == 0;
}

/* To a client of the handshake generation, a 404 would say that its session had expired. */
static void answer(const ms_message *message, ms_audience audience, const char *game_id) {
    if (asks_for(message, "tools/call"))
        call_tool(message, audience, game_id);
    else if (asks_for(message, "tools/list"))
        list_tools(message, audience);
    else if (message->stateless && asks_for(message, "server/discover"))
        discover(message);
    else if (!message->stateless && asks_for(message, "initialize"))
        initialize(message);
    else if (!message->stateless && asks_for(message, "ping"))
        ms_put(ms_message_start_result(message), MS_RESULT_END);
    else
        ms_message_refuse(message, message->stateless ? 404 : 200, MS_RPC_METHOD_NOT_FOUND,
                          "There is no method \"%.60s\" here. This server has only tools.",
                          message->method);
}

void ms_handle_mcp(ms_call *call) {
    ms_message message;
    if (ms_origin_check_rebinding(call) && ms_message_read(call, &message))
        answer(&message, MS_FOR_ASSISTANT, NULL);
}

/* Only `next_board` deals. If the other tools did, moves that an agent had queued for a board that
 * it has just lost would be made on the next one. */
static void answer_entry(ms_call *call, ms_held_challenge *held) {
    ms_attempt attempt;
    const bool in_play = ms_challenge_attempt(ms_stored_challenge_lock(held->stored),
                                              held->viewer.entry_number, 0, &attempt) &&
                         attempt.state == MS_ATTEMPT_IN_PLAY;
    ms_stored_challenge_unlock(held->stored);
    char game_id[MS_ID_LENGTH + 1];
    if (in_play)
        ms_id_format(&attempt.game, game_id);
    const bool hints = ms_stored_challenge_settings(held->stored)->hints_allowed;
    ms_held_challenge_release(held);

    ms_message message;
    if (ms_message_read(call, &message))
        answer(&message, hints ? MS_FOR_ENTRY_WITH_HINTS : MS_FOR_ENTRY, in_play ? game_id : NULL);
}

void ms_handle_entry_mcp(ms_call *call) {
    if (ms_origin_check_rebinding(call))
        ms_with_challenge(call, answer_entry);
}
