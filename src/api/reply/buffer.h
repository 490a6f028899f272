/* A buffer that a reply is written into. No call here can pass its end: text that does not fit is
 * left out and `overflowed` is set, after which the response is broken off.
 *
 * A list that grows with the board does not fit in one buffer. Its writer keeps its place in an
 * ms_list, returns false when the buffer is full, and is called again once that has been sent:
 *
 *     ms_list_open(list, out, "[");
 *     for (; list->written < count; list->written++) {
 *         if (ms_buffer_fitting(out, LONGEST_ITEM) == 0)
 *             return false;
 *         ... write one item ...
 *     }
 *     return ms_list_close(list, out, "]");
 *
 * A list that is finished writes nothing more and returns true, so several can be joined with &&.
 */
#ifndef API_BUFFER_H
#define API_BUFFER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "minesweeper/grid.h"

enum {
    MS_PIECE_SIZE = 12 << 10,
    MS_BUFFER_SPARE = 512, /* Lists leave this much free, for the short texts between them. */
    MS_LONGEST_ESCAPE = 7, /* As \u001f, with the NUL that formatting adds. */
};

typedef struct {
    char *next;
    char *end;
    bool overflowed;
} ms_buffer;

/* It starts as all zeros. */
typedef struct {
    uint32_t written;
    bool opened;
    bool closed;
} ms_list;

static inline ms_buffer ms_buffer_over(char *bytes, size_t size) {
    return (ms_buffer){.next = bytes, .end = bytes + size};
}

/* How many more items of a list fit, if none is longer than `item_size`. */
static inline uint32_t ms_buffer_fitting(const ms_buffer *out, size_t item_size) {
    const size_t free_bytes = (size_t)(out->end - out->next);
    return free_bytes > MS_BUFFER_SPARE ? (uint32_t)((free_bytes - MS_BUFFER_SPARE) / item_size)
                                        : 0;
}

static inline void ms_put_bytes(ms_buffer *out, const void *bytes, size_t size) {
    if (size <= (size_t)(out->end - out->next))
        out->next = mempcpy(out->next, bytes, size);
    else
        out->overflowed = true;
}

static inline void ms_put(ms_buffer *out, const char *text) {
    ms_put_bytes(out, text, strlen(text));
}

static inline void ms_put_char(ms_buffer *out, char character) {
    ms_put_bytes(out, &character, 1);
}

static inline void ms_put_coordinate(ms_buffer *out, uint32_t value) {
    if (value >= 100)
        ms_put_char(out, (char)('0' + value / 100));
    if (value >= 10)
        ms_put_char(out, (char)('0' + value / 10 % 10));
    ms_put_char(out, (char)('0' + value % 10));
}

/* Opens a JSON object with the members x and y. */
static inline void ms_put_point(ms_buffer *out, ms_point at) {
    ms_put(out, "{\"x\":");
    ms_put_coordinate(out, at.x);
    ms_put(out, ",\"y\":");
    ms_put_coordinate(out, at.y);
}

void ms_put_number(ms_buffer *out, uint64_t number);
void ms_put_format(ms_buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes UTF-8 as the inside of a JSON string, where a byte takes up to MS_LONGEST_ESCAPE. */
void ms_put_escaped(ms_buffer *out, const char *text, size_t size);

/* Writes milliseconds since the Unix epoch as RFC 3339 does, in UTC. */
void ms_put_time(ms_buffer *out, int64_t time);

/* Each writes its text the first time only. Closing returns true. */
void ms_list_open(ms_list *list, ms_buffer *out, const char *text);
bool ms_list_close(ms_list *list, ms_buffer *out, const char *text);

/* How many of a list's `count` items to write next: all that are left, or as many as fit. */
uint32_t ms_list_next_count(const ms_list *list, const ms_buffer *out, uint32_t count,
                            size_t item_size);

#endif
