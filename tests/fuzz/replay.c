/* Stands in for libFuzzer: gives the target each file in a folder, once. */
#include "fuzz.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void replay(const char *path) {
    (void)fprintf(stderr, "%s\n", path);
    FILE *file = fopen(path, "rb");
    assert(file);
    (void)fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    rewind(file);

    /* No larger than the input, so that a sanitizer sees a read past its end. */
    uint8_t *data = malloc(size ? size : 1);
    assert(data);
    const size_t read = fread(data, 1, size, file);
    assert(read == size);
    (void)fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv) {
    glob_t inputs;
    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &inputs) != 0) {
        (void)fprintf(stderr, "Usage: %s FOLDER_OF_INPUTS\n", argv[0]);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < inputs.gl_pathc; i++)
        replay(inputs.gl_pathv[i]);
    globfree(&inputs);
    return EXIT_SUCCESS;
}
