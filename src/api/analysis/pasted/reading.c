/* The steps that the readers of both forms of pasted text share. */
#include "api/analysis/pasted/reading.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool ms_pasted_refuse(ms_pasted *pasted, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(pasted->fault, sizeof pasted->fault, format, arguments);
    va_end(arguments);
    return false;
}

bool ms_pasted_refuse_blank_cells(ms_pasted *pasted, uint32_t line_number) {
    return ms_pasted_refuse(pasted,
                            "Line %u of text has a blank that could be an empty cell. Remove it, "
                            "or write 0 for each empty cell.",
                            line_number);
}

bool ms_pasted_set_size(ms_pasted *pasted, size_t width, size_t height) {
    if (width < 1 || width > MS_MAX_SIDE || height < 1 || height > MS_MAX_SIDE)
        return ms_pasted_refuse(
            pasted, "text has a board of %zu by %zu, but each side must be from 1 to %d.", width,
            height, MS_MAX_SIDE);
    pasted->grid = (ms_grid){(uint32_t)width, (uint32_t)height};
    pasted->symbols = malloc(width * height);
    if (pasted->symbols)
        memset(pasted->symbols, '0', width * height);
    return pasted->symbols != NULL;
}

bool ms_pasted_set_mines(ms_pasted *pasted, ms_line line, long long mines) {
    if (mines < 0 || mines > ms_grid_cells(pasted->grid))
        return ms_pasted_refuse(
            pasted, "Line %u of text gives a total of %lld mines, but it must be from 0 to %u.",
            line.number, mines, ms_grid_cells(pasted->grid));
    pasted->has_mines = true;
    pasted->mines = (uint32_t)mines;
    return true;
}

bool ms_pasted_read_symbol(ms_pasted *pasted, ms_line line, const char *at, char *symbol) {
    static const char written[] = MS_PASTED_SYMBOLS;
    static const char meant[] = "012345678FF?*****";
    const char *found = strchr(written, *at);
    if (found) {
        *symbol = meant[found - written];
        return true;
    }
    int bytes = 1;
    while (bytes < 4 && (at[bytes] & 0xc0) == 0x80)
        bytes++;
    return ms_pasted_refuse(
        pasted,
        "Line %u of text has \"%.*s\" at character %td, but takes only 0 to 8 for a "
        "revealed cell and *, H, F, ?, ! or X for a hidden one.",
        line.number, bytes, at, at - line.text + 1);
}
