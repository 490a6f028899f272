/* What every unit test includes: cmocka, and the reference data. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

/* The lines of a JSON Lines file in the folder that MINESWEEPER_REFERENCE_DATA names, as an array
 * that the caller releases. Skips the test where no folder is named, and fails it where the file
 * is missing. */
json_t *reference_cases(const char *name);

/* For a test that measures a rate over many games, which a sanitizer or coverage would only slow.
 */
void skip_if_instrumented(void);

/* How many random cases to try: all, or a fifth under a sanitizer or coverage. */
unsigned fewer_if_instrumented(unsigned cases);

/* Removes a temporary folder with the files in it. Returns 0, or -1 where that fails. */
int remove_folder(const char *path);

#endif
