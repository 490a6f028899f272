/* Sends a Jansson value as the whole body of a reply. */
#include "api/reply/json.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "minesweeper/system.h"

static void answer_without_memory(ms_response *response) {
    ms_system_log("a reply could not be written for lack of memory");
    ms_response_reset(response);
    ms_response_start(response, 500, "application/problem+json");
    ms_put(&response->body,
           "{\"title\":\"Internal error\",\"status\":500,\"code\":\"internal_error\","
           "\"detail\":\"The server ran out of memory.\","
           "\"type\":\"" MS_PROBLEM_TYPE_PREFIX "internal_error\"}\n");
}

void ms_json_answer(ms_response *response, unsigned status, const char *content_type,
                    json_t *value) {
    /* Without a buffer, json_dumpb only measures. It returns 0 on failure. */
    const size_t size = value ? json_dumpb(value, NULL, 0, JSON_COMPACT) : 0;
    char *text = size > 0 ? malloc(size + 1) : NULL;
    if (text && json_dumpb(value, text, size, JSON_COMPACT) == size) {
        text[size] = '\n';
        ms_response_start(response, status, content_type);
        ms_response_give(response, text, size + 1, free);
    } else {
        free(text);
        answer_without_memory(response);
    }
    json_decref(value);
}

json_t *ms_json_mended_string(char *text) {
    for (char *next = text, *end = text + strlen(text); next < end;) {
        utf8proc_int32_t character;
        const utf8proc_ssize_t length = utf8proc_iterate((uint8_t *)next, end - next, &character);
        if (length > 0)
            next += length;
        else
            *next++ = '?';
    }
    return json_string(text);
}
