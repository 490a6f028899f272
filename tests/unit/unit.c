#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

json_t *reference_cases(const char *name) {
    const char *folder = getenv("MINESWEEPER_REFERENCE_DATA");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "", name);
    FILE *file = folder ? fopen(path, "r") : NULL;
    if (!file) {
        skip();
        return NULL;
    }

    json_t *cases = json_array();
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0)
        assert_int_equal(json_array_append_new(cases, json_loads(line, 0, NULL)), 0);
    free(line);
    (void)fclose(file);
    assert_true(json_array_size(cases) > 0);
    return cases;
}
