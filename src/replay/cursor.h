/* Reads the big-endian numbers and the texts of a recording. Every byte comes through
 * ms_bytes_skip, which is the only code that checks a bound. Once the reader has overrun, all that
 * is read from it is zero or empty, so a run of fields needs one check at its end. */
#ifndef REPLAY_CURSOR_H
#define REPLAY_CURSOR_H

#include <string.h>

#include "minesweeper/bytes.h"

/* An unsigned number of one to four bytes. */
static inline uint32_t ms_take_number(ms_reader *in, size_t size) {
    const uint8_t *bytes = ms_bytes_skip(in, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* The value of `bits` bits in two's complement. */
static inline int32_t ms_signed(uint32_t value, unsigned bits) {
    const uint32_t sign = 1U << (bits - 1);
    return (int32_t)(value ^ sign) - (int32_t)sign;
}

static inline int32_t ms_take_i16(ms_reader *in) {
    return ms_signed(ms_take_number(in, 2), 16);
}

/* The next `size` bytes, as a reader of their own. */
static inline ms_reader ms_take_section(ms_reader *in, size_t size) {
    const uint8_t *bytes = ms_bytes_skip(in, size);
    return (ms_reader){bytes, bytes ? size : 0, .overrun = !bytes};
}

/* The byte that lies `ahead` of the next one, or -1 past the end. */
static inline int ms_peek(ms_reader in, size_t ahead) {
    ms_bytes_skip(&in, ahead);
    const uint8_t *byte = ms_bytes_skip(&in, 1);
    return byte ? *byte : -1;
}

/* Passes over the next byte of this value, and all before it. */
static inline void ms_skip_past(ms_reader *in, uint8_t byte) {
    while (!in->overrun && ms_take_number(in, 1) != byte)
        continue;
}

static inline bool ms_starts_with(ms_reader in, const char *text) {
    const uint8_t *bytes = ms_bytes_skip(&in, strlen(text));
    return bytes && memcmp(bytes, text, strlen(text)) == 0;
}

#endif
