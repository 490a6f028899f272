#include "api/text_view.h"

#include <stdlib.h>
#include <strings.h>

#include "api/names.h"
#include "api/problem.h"

/* The quality that an Accept header gives to exactly this type, or -1 where it is not listed. */
static double quality_of(const char *accept, const char *type) {
    for (const char *item = accept; *item; item += strcspn(item, ",")) {
        item += strspn(item, ", \t");
        const size_t length = strcspn(item, ",; \t");
        if (length != strlen(type) || strncasecmp(item, type, length) != 0)
            continue;
        const char *quality = memmem(item, strcspn(item, ","), "q=", 2);
        return quality ? strtod(quality + 2, NULL) : 1;
    }
    return -1;
}

/* JSON wins a tie, since some libraries list both types by default. */
static bool prefers_text(const char *accept) {
    const double text = quality_of(accept, "text/plain");
    if (!(text > 0))
        return false;
    const double json = quality_of(accept, "application/json");
    return json >= 0 ? text > json : text >= quality_of(accept, "*/*");
}

bool ms_text_view_wanted(ms_call *call, bool *wanted) {
    const char *format = ms_call_query(call, "format");
    if (!format) {
        const char *accept = ms_call_header(call, "Accept");
        *wanted = accept && prefers_text(accept);
        return true;
    }
    *wanted = strcasecmp(format, "text") == 0;
    if (!*wanted && strcasecmp(format, "json") != 0)
        return ms_problem(call, MS_PROBLEM_INVALID_REQUEST,
                          "format is \"%.40s\", but must be one of json, text.", format);
    return true;
}

/* The digits of the last of `count` labels that start at 0. */
static int label_width(uint32_t count) {
    return 1 + (count > 10) + (count > 100);
}

static ms_step_result write_status_line(ms_response *response) {
    char id[MS_ID_LENGTH + 1];
    ms_id_format(ms_entry_id(response->entry), id);
    const long long mines = ms_entry_settings(response->entry)->mines;
    ms_put_format(response, "game %s  %s  mines left: %lld\n", id,
                  ms_status_names[response->after.status], mines - response->after.flags);
    return MS_STEP_DONE;
}

static ms_step_result write_column_labels(ms_response *response) {
    const ms_grid grid = ms_entry_settings(response->entry)->grid;
    ms_put_format(response, "%*s", label_width(grid.height), "");
    for (uint32_t x = 0; x < grid.width; x++)
        ms_put_format(response, " %*u", label_width(grid.width), x);
    ms_put(response, "\n");
    return MS_STEP_DONE;
}

static ms_step_result write_rows(ms_response *response) {
    const ms_grid grid = ms_entry_settings(response->entry)->grid;
    const size_t pitch = (size_t)label_width(grid.width) + 1;
    const uint32_t left = grid.height - response->cursor;
    const size_t fitting = ms_response_room(response) / (pitch * grid.width + sizeof "999\n");
    const uint32_t rows = fitting < left ? (uint32_t)fitting : left;
    char symbols[MS_PIECE_SIZE / 2];
    ms_game_draw(response->view.game, response->after.version, response->cursor * grid.width,
                 rows * grid.width, symbols);

    const char *symbol = symbols;
    for (uint32_t row = 0; row < rows; row++) {
        ms_put_format(response, "%*u", label_width(grid.height), response->cursor++);
        memset(&response->piece[response->size], ' ', pitch * grid.width);
        for (uint32_t x = 0; x < grid.width; x++, symbol++) {
            response->size += pitch;
            if (*symbol != '0')
                response->piece[response->size - 1] = *symbol;
        }
        ms_put(response, "\n");
    }
    return rows == left ? MS_STEP_DONE : MS_STEP_FULL;
}

void ms_text_view_answer(ms_response *response, unsigned status, bool wanted,
                         ms_step *const *json) {
    static ms_step *const text[] = {write_status_line, write_column_labels, write_rows, NULL};
    if (wanted)
        ms_response_start(response, status, "text/plain; charset=utf-8", text);
    else
        ms_response_start(response, status, "application/json", json);
}
