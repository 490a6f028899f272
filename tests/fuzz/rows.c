#include "rows.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_string(FILE *out, const uint8_t *line, size_t length) {
    (void)fputc('"', out);
    for (size_t i = 0; i < length; i++) {
        const bool escaped = line[i] < ' ' || line[i] == '"' || line[i] == '\\';
        (void)fprintf(out, escaped ? "\\u%04x" : "%c", line[i]);
    }
    (void)fputc('"', out);
}

static void add_row(rows *self, const uint8_t *line, size_t length, const char *alphabet) {
    while (length > 0 && line[length - 1] == '\r')
        length--;
    if (self->grid.height == 0)
        self->grid.width = (uint32_t)length;
    self->valid &= length == self->grid.width;
    for (size_t x = 0; x < length && self->valid; x++) {
        self->valid = line[x] != '\0' && strchr(alphabet, line[x]);
        self->cells[ms_grid_cells(self->grid) + x] = (char)line[x];
    }
    self->grid.height++;
}

rows rows_read(const uint8_t *data, size_t size, const char *alphabet) {
    rows self = {.valid = true, .cells = calloc(size + 1, 1)};
    size_t json_size;
    FILE *out = open_memstream(&self.json, &json_size);
    assert(self.cells && out);
    (void)fputc('[', out);
    for (size_t start = 0; start < size;) {
        const uint8_t *end = memchr(&data[start], '\n', size - start);
        const size_t length = end ? (size_t)(end - &data[start]) : size - start;
        (void)fputs(start > 0 ? "," : "", out);
        write_string(out, &data[start], length);
        add_row(&self, &data[start], length, alphabet);
        start += length + 1;
    }
    (void)fputc(']', out);
    (void)fclose(out);
    self.valid &= ms_grid_cells(self.grid) > 0 && self.grid.width <= MS_MAX_SIDE &&
                  self.grid.height <= MS_MAX_SIDE;
    return self;
}

void rows_close(rows *self) {
    free(self->json);
    free(self->cells);
}

int mines_around(ms_grid grid, const bool *mines, uint32_t cell) {
    const int width = (int)grid.width;
    const int height = (int)grid.height;
    int count = -mines[cell];
    for (int y = (int)cell / width - 1; y <= (int)cell / width + 1; y++) {
        for (int x = (int)cell % width - 1; x <= (int)cell % width + 1; x++)
            count += x >= 0 && x < width && y >= 0 && y < height && mines[y * width + x];
    }
    return count;
}
