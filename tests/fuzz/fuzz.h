/* Each fuzz_*.c is a libFuzzer target. In other builds, replay.c runs it over its corpus. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#ifdef NDEBUG
#error "The invariants are assertions, so NDEBUG must not be defined."
#endif

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* As strndup, whose input ASan's strict checks want terminated. */
static inline char *terminated_copy(const void *bytes, size_t size) {
    char *copy = calloc(size + 1, 1);
    assert(copy);
    return memcpy(copy, bytes, size);
}

#endif
