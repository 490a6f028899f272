/* Writes numbers, formatted text and the ends of lists into a buffer, never past its end. */
#include "api/reply/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void ms_put_number(ms_buffer *out, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    ms_put_bytes(out, &digits[first], sizeof digits - first);
}

void ms_put_format(ms_buffer *out, const char *format, ...) {
    const size_t free_bytes = (size_t)(out->end - out->next);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out->next, free_bytes, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < free_bytes)
        out->next += length;
    else
        out->overflowed = true;
}

void ms_put_escaped(ms_buffer *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end; text++) {
        const char *plain = text;
        while (text < end && (unsigned char)*text >= ' ' && *text != '"' && *text != '\\')
            text++;
        ms_put_bytes(out, plain, (size_t)(text - plain));
        if (text == end)
            return;
        if (*text == '\n')
            ms_put(out, "\\n");
        else
            ms_put_format(out, *text < ' ' ? "\\u%04x" : "\\%c", *text);
    }
}

void ms_put_time(ms_buffer *out, int64_t time) {
    const time_t seconds = time / 1000;
    struct tm utc;
    char stamp[32];
    (void)strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &utc));
    ms_put_format(out, "%s.%03dZ", stamp, (int)(time % 1000));
}

void ms_list_open(ms_list *list, ms_buffer *out, const char *text) {
    if (!list->opened)
        ms_put(out, text);
    list->opened = true;
}

bool ms_list_close(ms_list *list, ms_buffer *out, const char *text) {
    if (!list->closed)
        ms_put(out, text);
    list->closed = true;
    return true;
}

uint32_t ms_list_next_count(const ms_list *list, const ms_buffer *out, uint32_t count,
                            size_t item_size) {
    const uint32_t left = count - list->written;
    const uint32_t fitting = ms_buffer_fitting(out, item_size);
    return left < fitting ? left : fitting;
}
