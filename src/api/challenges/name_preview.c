/* POST /names: how a list of names is read, row by row, before any challenge is made from it. */
#include <stdlib.h>

#include "api/challenges/handlers.h"
#include "api/challenges/name_list.h"
#include "api/limits/reply_memory.h"
#include "api/reply/problem.h"
#include "api/request/body.h"

enum {
    MAX_ROWS = 2 * MS_MAX_FIRST_NAMES, /* Some may be left out. */
    MAX_CELLS = 30000,                 /* As Jansson's values they take about 3 MiB. */
    MAX_CHOSEN = 8,
    MAX_TITLE_ROWS = 4,
};

/* The columns that make a name, from 0, in the order in which they are joined. */
typedef struct {
    uint32_t items[MAX_CHOSEN];
    uint32_t count;
} chosen_columns;

/* A row of the reply that gives a sound name. */
typedef struct {
    ms_label name;
    uint32_t line;
    json_t *row;
} named_row;

typedef struct {
    json_t *rows;
    size_t cell_count;
    size_t named_count;
    named_row named[MAX_ROWS];
} preview;

/* 0 where the item is no number. */
static json_int_t number_of(const ms_call *call, const json_t *item) {
    if (!call->body_is_form || !json_is_string(item))
        return json_integer_value(item);
    char *end;
    const long number = strtol(json_string_value(item), &end, 10);
    return *end ? 0 : number;
}

static bool read_columns(const ms_members *body, chosen_columns *chosen) {
    const json_t *list = ms_members_get(body, "columns");
    bool sound = !list || (json_is_array(list) && json_array_size(list) <= MAX_CHOSEN);
    for (chosen->count = 0; sound && chosen->count < json_array_size(list); chosen->count++) {
        const json_int_t number = number_of(body->call, json_array_get(list, chosen->count));
        sound = number >= 1 && number <= MS_MAX_COLUMNS;
        chosen->items[chosen->count] = (uint32_t)number - 1;
    }
    return sound || ms_members_refuse(body, "columns", "an array of up to %d numbers from 1 to %d",
                                      MAX_CHOSEN, MS_MAX_COLUMNS);
}

/* Writes the row's name to `out`, and gives NULL, or else the `fault` of the reply. */
static const char *put_name(ms_buffer *out, const ms_row *row, chosen_columns chosen) {
    static const char *const faults[] = {
        [MS_LABEL_OK] = NULL,
        [MS_LABEL_EMPTY] = "blank",
        [MS_LABEL_INVISIBLE] = "blank",
        [MS_LABEL_TOO_LONG] = "too_long",
        [MS_LABEL_HAS_CONTROL] = "control_character",
        [MS_LABEL_NOT_UTF8] = "control_character",
    };
    if (chosen.count == 0 && (row->filled > 1 || row->count == 0))
        return "several_columns";
    if (chosen.count == 0)
        chosen = (chosen_columns){{row->count - 1}, 1};

    const char *start = out->next;
    for (uint32_t i = 0; i < chosen.count; i++) {
        const uint32_t column = chosen.items[i];
        if (column >= row->count || row->cells[column].length == 0)
            continue;
        ms_put(out, out->next > start ? " " : "");
        ms_put_bytes(out, row->cells[column].text, row->cells[column].length);
    }
    ms_label name = {start, (size_t)(out->next - start)};
    return faults[out->overflowed ? MS_LABEL_TOO_LONG
                                  : ms_label_clean(&name, MS_MAX_NAME_CHARACTERS)];
}

/* False for lack of memory. */
static bool add_row(preview *self, const ms_row *row, bool is_heading, chosen_columns chosen) {
    char text[MS_MAX_NAME_BYTES];
    ms_buffer out = ms_buffer_over(text, sizeof text);
    const char *fault = put_name(&out, row, chosen);
    json_t *object =
        json_pack("{si s[] sb}", "line", (int)row->line, "cells", "heading", is_heading);
    if (json_array_append_new(self->rows, object) != 0)
        return false;
    for (uint32_t i = 0; i < row->count; i++) {
        json_t *cell = json_stringn(row->cells[i].text, row->cells[i].length);
        if (json_array_append_new(json_object_get(object, "cells"), cell) != 0)
            return false;
    }
    if (fault)
        return json_object_set_new(object, "fault", json_string(fault)) == 0;

    json_t *name = json_stringn(text, (size_t)(out.next - text));
    if (json_object_set_new(object, "name", name) != 0)
        return false;
    self->named[self->named_count++] =
        (named_row){{json_string_value(name), json_string_length(name)}, row->line, object};
    return true;
}

static int by_name_and_line(const void *first, const void *second) {
    const named_row *a = first;
    const named_row *b = second;
    const int sign = ms_label_compare(a->name, b->name);
    return sign != 0 ? sign : (a->line > b->line) - (a->line < b->line);
}

/* False for lack of memory. */
static bool mark_repeats(preview *self) {
    qsort(self->named, self->named_count, sizeof *self->named, by_name_and_line);
    const named_row *first = self->named;
    for (size_t i = 1; i < self->named_count; i++) {
        const named_row *next = &self->named[i];
        if (ms_label_compare(first->name, next->name) != 0)
            first = next;
        else if (json_object_set_new(next->row, "repeats", json_integer(first->line)) != 0)
            return false;
    }
    return true;
}

/* A few rows of one cell above the columns' heading are the table's title. */
static void mark_title(preview *self) {
    const size_t count = json_array_size(self->rows);
    for (size_t i = 0; count <= MAX_TITLE_ROWS && i < count; i++)
        (void)json_object_set_new(json_array_get(self->rows, i), "heading", json_true());
}

static bool add_rows(ms_call *call, preview *self, ms_name_rows *rows, chosen_columns chosen) {
    ms_row row;
    bool is_heading;
    bool had_columns = false;
    while (ms_name_rows_next(rows, &row, &is_heading)) {
        self->cell_count += row.count;
        if (json_array_size(self->rows) == MAX_ROWS || self->cell_count > MAX_CELLS)
            return ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                              "The list of names is too large from line %u on. It may have %d "
                              "rows, and %d cells in all.",
                              row.line, MAX_ROWS, MAX_CELLS);
        if (is_heading && row.filled > 1 && !had_columns)
            mark_title(self);
        had_columns |= row.filled > 1;
        if (!add_row(self, &row, is_heading, chosen))
            return ms_problem_no_memory(call->response);
    }
    return mark_repeats(self) || ms_problem_no_memory(call->response);
}

/* The reply grows with the list, so it counts against the budget until it has been sent. */
typedef struct {
    ms_reply_memory memory;
    char text[];
} held_reply;

static void release_reply(void *text) {
    held_reply *reply = (void *)((char *)text - offsetof(held_reply, text));
    ms_reply_memory_release(&reply->memory);
    free(reply);
}

static void answer(ms_call *call, const json_t *value) {
    const size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    held_reply *reply = size > 0 ? calloc(1, sizeof *reply + size + 1) : NULL;
    if (!reply || json_dumpb(value, reply->text, size, JSON_COMPACT) != size) {
        ms_problem_no_memory(call->response);
    } else if (ms_reply_memory_reserve(call, size, &reply->memory)) {
        reply->text[size] = '\n';
        ms_response_start(call->response, 200, "application/json");
        ms_response_give(call->response, reply->text, size + 1, release_reply);
        return;
    }
    free(reply);
}

void ms_handle_preview_names(ms_call *call) {
    static const char *const members[] = {"names", "columns", NULL};
    ms_members body;
    chosen_columns chosen;
    ms_name_rows rows;
    if (!ms_body_read(call, members, &body) || !read_columns(&body, &chosen) ||
        !ms_name_rows_open(&body, &rows))
        return;

    json_t *value =
        json_pack("{sb s[]}", "durable", ms_store_has_journal(call->api->store), "rows");
    preview *self = value ? calloc(1, sizeof *self) : NULL;
    if (self) {
        self->rows = json_object_get(value, "rows");
        if (add_rows(call, self, &rows, chosen))
            answer(call, value);
        call->cost += ms_price(MS_WORK_ROWS, self->cell_count);
    } else {
        ms_problem_no_memory(call->response);
    }
    free(self);
    json_decref(value);
}
