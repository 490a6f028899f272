/* Sends a Jansson value as the whole body of a reply. */
#include "api/reply/json.h"

#include <stdlib.h>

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

/* The length of the character at `text`, or 0 where it is not UTF-8. */
static size_t character_length(const unsigned char *text) {
    const unsigned lead = text[0];
    if (lead < 0x80)
        return 1;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool valid = lead >= 0xc0 && lead < 0xf8 && code >= lowest[length] && code <= 0x10ffff;
    return valid && !surrogate ? length : 0;
}

json_t *ms_json_mended_string(char *text) {
    for (char *next = text; *next;) {
        const size_t length = character_length((const unsigned char *)next);
        if (length == 0)
            *next++ = '?';
        next += length;
    }
    return json_string(text);
}
