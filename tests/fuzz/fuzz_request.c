/* Requests through the router, parted by lines of "---". Each is "METHOD PATH?QUERY", header lines,
 * an empty line and a body. "ID" in a path is the last game created; one exists from the start.
 *
 * Every reply is well-formed and none is a 500. A request that reads or is refused changes nothing,
 * an Outcome agrees with the board, and no game gives away its mines before it ends. */
#include "fuzz.h"

#include <stdlib.h>

#include "service.h"

enum {
    MAX_REQUESTS = 12,
    MAX_FIELDS = 8,
};

static ms_pairs split_fields(char *text, const char *between, const char *within,
                             ms_pair fields[MAX_FIELDS]) {
    size_t count = 0;
    while (text && count < MAX_FIELDS) {
        char *value = strsep(&text, between);
        const char *name = strsep(&value, within);
        fields[count++] = (ms_pair){name, value ? value + strspn(value, " ") : ""};
    }
    return (ms_pairs){fields, count};
}

static reply send_text(service *server, const char *text, size_t size) {
    const char *gap = memmem(text, size, "\n\n", 2);
    const size_t body_size = gap ? size - (size_t)(gap + 2 - text) : 0;
    char *head = terminated_copy(text, gap ? (size_t)(gap - text) : size);
    char *body = malloc(body_size ? body_size : 1);
    assert(head && body);
    memcpy(body, &text[size - body_size], body_size);
    service_fill_in_id(server, body, body_size);

    ms_pair query[MAX_FIELDS];
    ms_pair headers[MAX_FIELDS];
    char *rest = head;
    char *line = strsep(&rest, "\r\n");
    ms_request request = {.method = strsep(&line, " "), .body = body, .body_size = body_size};
    request.path = line ? strsep(&line, "?") : "/";
    request.query = split_fields(line, "&", "=", query);
    request.headers = split_fields(rest, "\r\n", ":", headers);

    const reply answer = service_send(server, request);
    free(head);
    free(body);
    return answer;
}

static void check_secrets(const json_t *json) {
    const bool ended = has_text(json, "status", "won") || has_text(json, "status", "lost");
    assert(!json_object_get(json, "seed") && !json_object_get(json, "layout") == !ended);
}

static void check_outcome(const json_t *outcome, const json_t *before, const json_t *after) {
    assert(integer_in(outcome, "previous_version") == integer_in(before, "version"));
    assert(integer_in(outcome, "version") == integer_in(after, "version"));
    assert(integer_in(outcome, "flags") == integer_in(after, "flags"));

    json_int_t safe = integer_in(before, "safe_remaining");
    size_t i;
    const json_t *cell;
    json_array_foreach(json_object_get(outcome, "revealed"), i, cell) {
        const size_t y = (size_t)integer_in(cell, "y");
        const char *was = json_string_value(json_array_get(json_object_get(before, "board"), y));
        const char *is = json_string_value(json_array_get(json_object_get(after, "board"), y));
        const bool mine = json_object_get(cell, "mine");
        const json_int_t x = integer_in(cell, "x");
        assert(strchr("*F?", was[x]) && is[x] == (mine ? '!' : '0' + integer_in(cell, "adjacent")));
        safe -= !mine;
    }
    assert(safe == integer_in(after, "safe_remaining"));
}

static void check_events(const char *stream) {
    for (const char *data = stream; (data = strstr(data, "\ndata: "));) {
        data += strlen("\ndata: ");
        json_t *move = json_loadb(data, strcspn(data, "\n"), 0, NULL);
        assert(integer_in(move, "version") > 0);
        check_secrets(move);
        json_decref(move);
    }
}

/* Returns the reply of the route that a tool has called, or NULL. */
static const json_t *check_rpc(const json_t *message, unsigned status) {
    const json_t *result = json_object_get(message, "result");
    const json_t *error = json_object_get(message, "error");
    assert(!result != !error);
    assert(result ? status == 200 && json_object_get(message, "id")
                  : integer_in(error, "code") < 0 && json_object_get(error, "message"));
    const json_t *inner = json_object_get(result, "structuredContent");
    const json_t *content = json_array_get(json_object_get(result, "content"), 0);
    assert(!inner || json_equal(json_object_get(inner, "text"), json_object_get(content, "text")));
    return inner;
}

static void check_reply(reply *answer, const json_t *before, const json_t *after) {
    assert(answer->status >= 200 && answer->status != 500);
    const bool is_rpc = strncmp(answer->body, "{\"jsonrpc\"", strlen("{\"jsonrpc\"")) == 0;
    const bool is_problem = strcmp(answer->type, "application/problem+json") == 0;
    assert(is_problem == (answer->status >= 400 && !is_rpc));
    if (strcmp(answer->type, "text/event-stream") == 0)
        check_events(answer->body);
    if (!strstr(answer->type, "json") || strcmp(answer->type, "application/jsonl") == 0)
        return;

    json_t *json = reply_take_json(answer);
    const json_t *shown = is_rpc ? check_rpc(json, answer->status) : json;
    check_secrets(shown);
    if (is_problem)
        assert(integer_in(json, "status") == answer->status &&
               json_string_length(json_object_get(json, "detail")) > 0);
    if (is_rpc && json_object_get(shown, "code"))
        assert(json_equal(before, after));
    if (json_object_get(shown, "previous_version") && json_object_get(before, "board"))
        check_outcome(shown, before, after);
    json_decref(json);
}

static void try_request(service *server, const char *text, size_t size) {
    json_t *before = service_read_game(server);
    const size_t games = service_count_games(server);
    reply answer = send_text(server, text, size);
    json_t *after = service_read_game(server);

    const bool writes = size > 0 && (text[0] == 'P' || text[0] == 'D');
    if (!writes || answer.status >= 400)
        assert(json_equal(before, after) && service_count_games(server) <= games);
    check_reply(&answer, before, after);
    free(answer.body);
    json_decref(before);
    json_decref(after);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char separator[] = "\n---\n";
    service server;
    const bool opened = service_open(&server, NULL);
    assert(opened);
    json_decref(service_expect(&server, 201, "POST", "/games",
                               "{\"layout\": [\"...X.\", \".....\", \"...X.\"]}"));

    const char *text = (const char *)data;
    const char *end = text + size;
    for (int count = 0; text && count < MAX_REQUESTS; count++) {
        const char *next = memmem(text, (size_t)(end - text), separator, strlen(separator));
        try_request(&server, text, (size_t)((next ? next : end) - text));
        text = next ? next + strlen(separator) : NULL;
    }
    service_close(&server);
    return 0;
}
