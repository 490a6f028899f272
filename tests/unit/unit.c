#include "unit.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *reference_cases(const char *name) {
    const char *folder = getenv("MINESWEEPER_REFERENCE_DATA");
    if (!folder || !*folder) {
        skip_because("MINESWEEPER_REFERENCE_DATA is not set");
        return NULL;
    }
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) {
        fail_msg("cannot read %s: %s", path, strerror(errno));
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

void skip_because(const char *reason) {
    print_message("Skipping, because %s\n", reason);
    skip();
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool is_long_run(void) {
    return is_set("MINESWEEPER_ALL");
}

bool uses_full_counts(void) {
    return is_long_run() && !is_set("MINESWEEPER_INSTRUMENT");
}

unsigned scaled_count(unsigned cases) {
    return uses_full_counts() ? cases : cases / 5;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int remove_folder(const char *path) {
    return nftw(path, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}
