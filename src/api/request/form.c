/* Splits a form into its fields, decodes them, and puts each value where its name says. */
#include "api/request/form.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/request/members.h"

enum {
    MAX_NAME = 64
};

/* One field cannot show that it is a list of one, so the lists of texts are known by name. */
static const char *const lists[] = {"layout", "board", "names", NULL};

typedef struct {
    const char *name;
    char *value;
    char *fault;
} field;

__attribute__((format(printf, 2, 3))) static bool refuse(const field *self, const char *format,
                                                         ...) {
    const int used = snprintf(self->fault, MS_FORM_FAULT_SIZE, "The form's field \"%.*s\" ",
                              MAX_NAME, self->name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->fault + used, MS_FORM_FAULT_SIZE - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

/* Brackets and escapes count too, so that start[x]= is told that it is no member. */
bool ms_form_is_one(const char *bytes, size_t size) {
    if (size == 0 || !(isalpha((unsigned char)*bytes) || *bytes == '_'))
        return false;
    size_t at = 0;
    while (at < size && bytes[at] &&
           (isalnum((unsigned char)bytes[at]) || strchr("_-.[]%", bytes[at])))
        at++;
    return at < size && bytes[at] == '=';
}

bool ms_form_decode(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++, out++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            const char digits[] = {in[1], in[2], '\0'};
            *out = (char)strtol(digits, NULL, 16);
            if (*out == '\0')
                return false;
            in += 2;
        } else {
            *out = (char)(*in == '+' ? ' ' : *in);
        }
    }
    *out = '\0';
    return true;
}

static bool refuse_encoding(const field *self) {
    return refuse(self, "is not UTF-8 text. Save its file as UTF-8, and write a %% as %%25.");
}

static bool refuse_repeat(const field *self) {
    return refuse(self, "is repeated: an earlier field gives the same member, or a part of it.");
}

static void trim_line_ends(char *text) {
    for (char *end = text + strlen(text); end > text && (end[-1] == '\n' || end[-1] == '\r');)
        *--end = '\0';
}

/* Each line is an item, so that a list can come from a file. An empty line within it stays, since
 * it may be a row whose spaces an editor has trimmed. */
static bool add_lines(const field *self, json_t *list) {
    trim_line_ends(self->value);
    for (const char *line = self->value; *line;) {
        const size_t length = strcspn(line, "\r\n");
        if (json_array_append_new(list, json_stringn(line, length)) != 0)
            return refuse_encoding(self);
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    return true;
}

static bool is_index(const char *part) {
    return *part && part[strspn(part, "0123456789")] == '\0';
}

/* The member or the item that one part of a name stands for. NULL where there is none yet. */
static json_t *find(const json_t *parent, const char *part) {
    if (json_is_array(parent))
        return is_index(part) ? json_array_get(parent, strtoul(part, NULL, 10)) : NULL;
    return json_object_get(parent, part);
}

static bool add(const field *self, json_t *parent, const char *part, json_t *child) {
    if (json_is_object(parent))
        return json_object_set_new(parent, part, child) == 0 || refuse_encoding(self);
    if (!is_index(part) || strtoul(part, NULL, 10) != json_array_size(parent))
        return refuse(self, "is out of order. A list's items count from 0, and its next is %zu.",
                      json_array_size(parent));
    return json_array_append_new(parent, child) == 0 || refuse_encoding(self);
}

static bool set_value(const field *self, json_t *parent, const char *part) {
    json_t *known = find(parent, part);
    if (!ms_members_is_listed(part, lists))
        return known ? refuse_repeat(self) : add(self, parent, part, json_string(self->value));
    if (known)
        return json_is_array(known) ? add_lines(self, known) : refuse_repeat(self);
    json_t *list = json_array();
    return add(self, parent, part, list) && add_lines(self, list);
}

/* Goes down the dots of the field's name, and makes the objects and arrays that are missing. */
static bool place(const field *self, json_t *parent) {
    char path[MAX_NAME + 1];
    if (snprintf(path, sizeof path, "%s", self->name) > MAX_NAME)
        return refuse(self, "has a longer name than any member.");
    char *rest = path;
    const char *part = strsep(&rest, ".");
    while (rest) {
        const char *next = strsep(&rest, ".");
        json_t *child = find(parent, part);
        if (json_is_string(child))
            return refuse_repeat(self);
        if (!child) {
            child = is_index(next) ? json_array() : json_object();
            if (!add(self, parent, part, child))
                return false;
        }
        parent = child;
        part = next;
    }
    return set_value(self, parent, part);
}

static bool read_field(char *text, json_t *form, char *fault) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *name = strsep(&text, "=");
    field self = {.name = name, .value = text};
    self.fault = fault;
    if (!self.value)
        return refuse(&self, "has no \"=\". Write name=value, and a & within a value as %%26, as "
                             "curl's --data-urlencode does.");
    if (!ms_form_decode(name) || !ms_form_decode(self.value))
        return refuse_encoding(&self);
    if (strncmp(self.value, byte_order_mark, strlen(byte_order_mark)) == 0)
        self.value += strlen(byte_order_mark);
    return place(&self, form);
}

json_t *ms_form_parse(char *text, char fault[MS_FORM_FAULT_SIZE]) {
    /* A file, or echo, ends the form with a line end that is no part of its last value. */
    trim_line_ends(text);
    json_t *form = json_object();
    while (text) {
        char *next = strsep(&text, "&");
        if (*next && !read_field(next, form, fault))
            return NULL;
    }
    return form;
}
