/* Writes the member `replay`, and reads it back. */
#include "api/replays/recording_json.h"

/* From MS_RECORDING_JSON on. */
static const char *const format_names[] = {"json", "avf", "rmv", "evf", "rawvf", NULL};

void ms_put_recording(ms_buffer *out, const ms_recording *recording) {
    ms_put_format(out, ",\"replay\":{\"format\":\"%s\"",
                  format_names[recording->format - MS_RECORDING_JSON]);
    if (ms_recording_is_of_mouse(recording))
        ms_put_format(out, ",\"clicks\":{\"left\":%u,\"right\":%u,\"double\":%u}",
                      recording->left_clicks, recording->right_clicks, recording->double_clicks);
    ms_put(out, recording->mines_moved ? ",\"mines_moved\":true}" : "}");
}

static bool read_count(const ms_members *clicks, const char *name, uint32_t *count) {
    int64_t value = MS_REQUIRED;
    const bool read = ms_members_integer(clicks, name, 0, INT32_MAX, &value);
    *count = (uint32_t)value;
    return read;
}

static bool read_clicks(const ms_members *replay, ms_recording *recording) {
    static const char *const names[] = {"left", "right", "double", NULL};
    json_t *value = ms_members_get(replay, "clicks");
    ms_members clicks = {.call = replay->call, .parent = "replay.clicks", .index = -1};
    return (!value || ms_members_open(&clicks, value, names)) &&
           read_count(&clicks, "left", &recording->left_clicks) &&
           read_count(&clicks, "right", &recording->right_clicks) &&
           read_count(&clicks, "double", &recording->double_clicks);
}

bool ms_recording_read(const ms_members *body, ms_recording *recording) {
    static const char *const names[] = {"format", "clicks", "mines_moved", NULL};
    json_t *value = ms_members_get(body, "replay");
    ms_members replay = {.call = body->call, .parent = "replay", .index = -1};
    int format = 0;
    *recording = (ms_recording){0};
    if ((value && !ms_members_open(&replay, value, names)) ||
        !ms_members_choice(&replay, "format", format_names, &format) ||
        !ms_members_boolean(&replay, "mines_moved", &recording->mines_moved))
        return false;
    recording->format = (uint8_t)(MS_RECORDING_JSON + format);
    return !ms_recording_is_of_mouse(recording) || read_clicks(&replay, recording);
}
