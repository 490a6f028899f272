/* A position for POST /analysis: two digits for the total of mines, a byte that is skipped, and the
 * lines of the board. It is taken if and only if it is well-formed. Where few cells are hidden, the
 * answer is that of trying every layout. */
#include "fuzz.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rows.h"
#include "service.h"

enum {
    HEAD_SIZE = 3,
    MAX_TRIED = 12,
};

typedef struct {
    size_t count;
    uint32_t cells[MAX_TRIED];
    unsigned with_mine[MAX_TRIED];
    unsigned layouts;
} hidden_cells;

static bool is_hidden(char symbol) {
    return strchr("*Ff?!X", symbol);
}

static bool fits(const rows *board, const bool *mines) {
    for (uint32_t cell = 0; board->cells[cell]; cell++) {
        const char symbol = board->cells[cell];
        const int number = symbol == ' ' ? 0 : symbol - '0';
        if (!is_hidden(symbol) && number != mines_around(board->grid, mines, cell))
            return false;
    }
    return true;
}

/* False where there are too many to try. */
static bool try_every_layout(const rows *board, int total, hidden_cells *hidden) {
    for (uint32_t cell = 0; board->cells[cell]; cell++) {
        if (!is_hidden(board->cells[cell]))
            continue;
        if (hidden->count == MAX_TRIED)
            return false;
        hidden->cells[hidden->count++] = cell;
    }

    bool *mines = calloc(ms_grid_cells(board->grid), sizeof *mines);
    assert(mines);
    for (unsigned layout = 0; layout < 1U << hidden->count; layout++) {
        if (__builtin_popcount(layout) != total)
            continue;
        for (size_t i = 0; i < hidden->count; i++)
            mines[hidden->cells[i]] = layout >> i & 1;
        if (!fits(board, mines))
            continue;
        hidden->layouts++;
        for (size_t i = 0; i < hidden->count; i++)
            hidden->with_mine[i] += layout >> i & 1;
    }
    free(mines);
    return true;
}

static void check_analysis(const json_t *analysis, ms_grid grid, const hidden_cells *hidden) {
    size_t safe = 0;
    size_t mines = 0;
    for (size_t i = 0; i < hidden->count; i++) {
        const ms_point at = ms_grid_point(grid, hidden->cells[i]);
        const json_t *row = json_array_get(json_object_get(analysis, "probabilities"), at.y);
        const double expected = (double)hidden->with_mine[i] / hidden->layouts;
        assert(json_array_size(row) == grid.width);
        assert(fabs(json_number_value(json_array_get(row, at.x)) - expected) <= 1e-6);
        safe += hidden->with_mine[i] == 0;
        mines += hidden->with_mine[i] == hidden->layouts;
    }
    assert(json_is_true(json_object_get(analysis, "exact")));
    assert(json_array_size(json_object_get(analysis, "safe_cells")) == safe);
    assert(json_array_size(json_object_get(analysis, "mine_cells")) == mines);
    assert(!json_object_get(analysis, "best") == (mines == hidden->count));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEAD_SIZE)
        return 0;
    const int total = data[0] % 16 * 10 + data[1] % 16;
    rows board = rows_read(data + HEAD_SIZE, size - HEAD_SIZE, "012345678 *Ff?!X");
    char *body;
    const int length = asprintf(&body, "{\"board\": %s, \"mines\": %d}", board.json, total);
    assert(length > 0);

    reply answer = service_send(service_lasting(), (ms_request){"POST", "/analysis", .body = body,
                                                                .body_size = (size_t)length});
    json_t *analysis = reply_take_json(&answer);
    hidden_cells hidden = {0};
    if (!board.valid || total > (int)ms_grid_cells(board.grid))
        assert(answer.status == 400);
    else if (try_every_layout(&board, total, &hidden))
        assert(answer.status == (hidden.layouts > 0 ? 200 : 422));
    else
        assert(answer.status == 200 || answer.status == 422);
    if (hidden.layouts > 0)
        check_analysis(analysis, board.grid, &hidden);

    json_decref(analysis);
    rows_close(&board);
    free(body);
    return 0;
}
