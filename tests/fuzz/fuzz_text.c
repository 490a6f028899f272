/* A pasted position. It is refused with a cause, or read as a board that invents no number, and
 * that reads the same again as a .mine file and with other ends of lines. */
#include "fuzz.h"

#include <stdio.h>

#include "api/analysis/pasted/pasted.h"

static void check_same(const char *text, const ms_pasted *expected) {
    ms_pasted again;
    const bool read = ms_pasted_read(text, &again);
    assert(read && again.grid.width == expected->grid.width &&
           again.grid.height == expected->grid.height);
    assert(memcmp(again.symbols, expected->symbols, ms_grid_cells(again.grid)) == 0);
    assert(again.mines == expected->mines);
    free(again.symbols);
}

static void check_as_mine_file(const ms_pasted *pasted) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert(out);
    (void)fprintf(out, "%ux%ux%u\n", pasted->grid.width, pasted->grid.height, pasted->mines);
    for (size_t y = 0; y < pasted->grid.height; y++)
        (void)fprintf(out, "%.*s\n", (int)pasted->grid.width,
                      &pasted->symbols[y * pasted->grid.width]);
    (void)fclose(out);
    check_same(text, pasted);
    free(text);
}

/* Only zeros may be blank, so the other numbers are in the text, in order. */
static void check_symbols(const char *text, const ms_pasted *pasted) {
    for (uint32_t cell = 0; cell < ms_grid_cells(pasted->grid); cell++) {
        const char symbol = pasted->symbols[cell];
        assert(symbol && strchr("012345678*F?", symbol));
        if (symbol >= '1' && symbol <= '8') {
            text = strchr(text, symbol);
            assert(text);
            text++;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = terminated_copy(data, size);
    ms_pasted pasted;
    if (ms_pasted_read(text, &pasted)) {
        assert(pasted.grid.width - 1 < MS_MAX_SIDE && pasted.grid.height - 1 < MS_MAX_SIDE);
        assert(pasted.mines <= ms_grid_cells(pasted.grid));
        check_symbols(text, &pasted);
        check_as_mine_file(&pasted);
        if (!strchr(text, '\r')) {
            for (char *end = text; (end = strchr(end, '\n'));)
                *end = '\r';
            check_same(text, &pasted);
        }
    } else {
        const size_t length = strlen(pasted.fault);
        assert(length > 0 && pasted.fault[length - 1] == '.');
    }
    free(pasted.symbols);
    free(text);
    return 0;
}
