/* What every unit test includes: cmocka, and the reference data. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

/* The lines of a JSON Lines file in the folder that MINESWEEPER_REFERENCE_DATA names, as an array
 * that the caller releases. Skips the test where no folder is named, and fails it where the file
 * is missing. */
json_t *reference_cases(const char *name);

/* Skips the test. scripts/test shows the reason, which follows the word "because". */
void skip_because(const char *reason);

/* Whether this is `scripts/test --all`. */
bool is_long_run(void);

/* Whether to measure rates over many games and try every random case. That is so in the long run,
 * unless the build has a sanitizer, which slows it many times over. */
bool uses_full_counts(void);

/* How many random cases to try: all with the full counts, and otherwise a fifth. */
unsigned scaled_count(unsigned cases);

/* Removes a temporary folder with the files in it. Returns 0, or -1 where that fails. */
int remove_folder(const char *path);

#endif
