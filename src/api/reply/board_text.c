/* Writes the title, the labels and the rows of a text view. */
#include "api/reply/board_text.h"

#include "api/names.h"

enum {
    LONGEST_COMPACT_ID = 40, /* With a longer one, the title could pass 80 columns. */
    SHORTENED_ID = 16,
};

/* The number of digits in the last of `count` labels that start at 0. */
static int label_width(uint32_t count) {
    return 1 + (count > 10) + (count > 100);
}

/* The characters that a cell takes. */
static size_t pitch_of(ms_text_view view) {
    return view.compact ? 2 : (size_t)label_width(view.grid.width) + 1;
}

static void put_title(ms_buffer *out, ms_text_view view, ms_text_title title) {
    if (!title.id)
        ms_put(out, "position");
    else if (view.compact && strlen(title.id) > LONGEST_COMPACT_ID)
        ms_put_format(out, "game %.*s...  %s", SHORTENED_ID, title.id,
                      ms_status_names[title.status]);
    else
        ms_put_format(out, "game %s  %s", title.id, ms_status_names[title.status]);
    ms_put_format(out, "  mines left: %lld\n", title.mines_left);
}

/* Writes one digit of each column's number: that of the hundreds, the tens or the ones. */
static void put_digits(ms_buffer *out, ms_grid grid, uint32_t place) {
    ms_put_format(out, "%*s", label_width(grid.height), "");
    for (uint32_t x = 0; x < grid.width; x++) {
        ms_put_char(out, ' ');
        ms_put_char(out, (char)(x >= place || place == 1 ? '0' + x / place % 10 : ' '));
    }
    ms_put(out, "\n");
}

void ms_put_board_head(ms_buffer *out, ms_text_view view, ms_text_title title) {
    const ms_grid grid = view.grid;
    put_title(out, view, title);
    if (view.compact) {
        for (uint32_t place = 100; place > 0; place /= 10) {
            if (grid.width > place || place == 1)
                put_digits(out, grid, place);
        }
        return;
    }
    ms_put_format(out, "%*s", label_width(grid.height), "");
    for (uint32_t x = 0; x < grid.width; x++)
        ms_put_format(out, " %*u", label_width(grid.width), x);
    ms_put(out, "\n");
}

uint32_t ms_board_rows_fitting(const ms_buffer *out, ms_text_view view, const ms_list *rows) {
    return ms_list_next_count(rows, out, view.grid.height,
                              pitch_of(view) * view.grid.width + sizeof "999\n");
}

/* Each cell stands under the last digit of its column's label. */
static void put_row(ms_buffer *out, ms_text_view view, const char *symbols) {
    const uint32_t width = view.grid.width;
    const size_t pitch = pitch_of(view);
    char line[MS_MAX_SIDE * sizeof "999"];
    memset(line, ' ', pitch * width);
    for (size_t x = 0; x < width; x++) {
        if (symbols[x] != '0' || view.frontier)
            line[pitch * (x + 1) - 1] = symbols[x];
    }
    ms_put_bytes(out, line, pitch * width);
    ms_put(out, "\n");
}

void ms_put_board_rows(ms_buffer *out, ms_text_view view, ms_list *rows, uint32_t count,
                       const char *symbols) {
    for (size_t row = 0; row < count; row++) {
        ms_put_format(out, "%*u", label_width(view.grid.height), rows->written++);
        put_row(out, view, &symbols[row * view.grid.width]);
    }
}
