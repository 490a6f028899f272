/* Each fuzz_*.c is a libFuzzer target. In other builds, replay.c runs it over its corpus. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#ifdef NDEBUG
#error "The invariants are assertions, so NDEBUG must not be defined."
#endif

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
