/* The program's own calloc, or in an instrumented build the usual one. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

/* Through these, the compiler can neither assume a result nor leave a call out. */
static void *(*volatile allocate)(size_t count, size_t size) = calloc;
static void (*volatile release)(void *block) = free;

static void a_block_is_clear_though_it_was_used_before(void **state) {
    (void)state;
    static const char zeros[3 * 2048];
    for (size_t count = 1; count <= 3; count++) {
        for (size_t size = 1; size <= 2048; size++) {
            char *block = allocate(count, size);
            assert_non_null(block);
            assert_memory_equal(block, zeros, count * size);
            memset(block, 'x', count * size);
            release(block);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_clear_though_it_was_used_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
