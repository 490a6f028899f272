/* What the records of games and of challenges are made of: little-endian numbers, layouts at a bit
 * a cell, and a checksum that runs on from one record to the next. */
#ifndef MINESWEEPER_BYTES_H
#define MINESWEEPER_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The checksum that a chain's first record continues from. */
#define MS_FIRST_CHECK 2166136261U

/* A stored time is before this one, so that it can be written as a date. */
#define MS_YEAR_10000_MS INT64_C(253402300800000)

/* Continues an FNV-1a checksum. */
static inline uint32_t ms_bytes_check(uint32_t check, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        check = (check ^ bytes[i]) * 16777619U;
    return check;
}

/* Writes a number of `size` bytes, and returns the place after it. */
static inline uint8_t *ms_bytes_put(uint8_t *out, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        *out++ = (uint8_t)(value >> 8 * i);
    return out;
}

typedef struct {
    const uint8_t *next;
    size_t left;
    bool overrun; /* More was asked for than was left. */
} ms_reader;

/* Passes over `size` bytes and returns them, or NULL where fewer are left. */
static inline const uint8_t *ms_bytes_skip(ms_reader *in, size_t size) {
    in->overrun |= size > in->left;
    if (in->overrun)
        return NULL;
    in->next += size;
    in->left -= size;
    return in->next - size;
}

/* Reads a number of `size` bytes, or 0 where fewer are left. */
static inline uint64_t ms_bytes_take(ms_reader *in, size_t size) {
    const uint8_t *bytes = ms_bytes_skip(in, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

/* A packed layout has a bit for each cell, lowest bit first. */
static inline size_t ms_packed_size(uint32_t cells) {
    return ((size_t)cells + 7) / 8;
}

static inline bool ms_packed_has_mine(const uint8_t *packed, uint32_t cell) {
    return packed[cell / 8] >> cell % 8 & 1;
}

static inline void ms_pack(const uint8_t *layout, uint32_t cells, uint8_t *packed) {
    for (uint32_t cell = 0; cell < cells; cell++)
        packed[cell / 8] = (uint8_t)((cell % 8 ? packed[cell / 8] : 0) | layout[cell] << cell % 8);
}

static inline void ms_unpack(const uint8_t *packed, uint32_t cells, uint8_t *layout) {
    for (uint32_t cell = 0; cell < cells; cell++)
        layout[cell] = ms_packed_has_mine(packed, cell);
}

#endif
