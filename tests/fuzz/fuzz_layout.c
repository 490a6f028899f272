/* Lines of text as a new game's `layout`. It is taken if and only if it is one, and then revealing
 * each safe cell wins, with the right numbers on the board and the same layout in the reply. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "rows.h"
#include "service.h"

static void reveal_safe_cells(service *server, ms_grid grid, const bool *mines) {
    json_t *moves = json_array();
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
        const ms_point at = ms_grid_point(grid, cell);
        if (!mines[cell])
            json_array_append_new(
                moves, json_pack("{sssisi}", "action", "reveal", "x", (int)at.x, "y", (int)at.y));
    }
    json_t *batch = json_pack("{so}", "moves", moves);
    char *body = json_dumps(batch, JSON_COMPACT);
    json_t *outcome = service_expect(server, 200, "POST", "/games/ID/moves", body);
    assert(has_text(outcome, "status", "won"));
    assert(json_array_size(json_object_get(outcome, "revealed")) == json_array_size(moves));
    json_decref(outcome);
    json_decref(batch);
    free(body);
}

static void check_won_game(const json_t *game, ms_grid grid, const bool *mines) {
    assert(integer_in(game, "width") == grid.width && integer_in(game, "height") == grid.height);
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
        const ms_point at = ms_grid_point(grid, cell);
        const json_t *shown = json_array_get(json_object_get(game, "board"), at.y);
        const json_t *laid = json_array_get(json_object_get(game, "layout"), at.y);
        assert(json_string_value(laid)[at.x] == (mines[cell] ? 'X' : '.'));
        assert(json_string_value(shown)[at.x] ==
               (mines[cell] ? 'F' : '0' + mines_around(grid, mines, cell)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    service *server = service_lasting();
    rows layout = rows_read(data, size, "Xx*. ");
    bool *mines = calloc(size + 1, sizeof *mines);
    char *body;
    const int length = asprintf(&body, "{\"layout\": %s}", layout.json);
    assert(mines && length > 0);

    const bool is_game = layout.valid && strpbrk(layout.cells, ". ");
    json_decref(service_expect(server, is_game ? 201 : 400, "POST", "/games", body));
    assert(service_count_games(server) == is_game);
    if (is_game) {
        for (uint32_t cell = 0; cell < ms_grid_cells(layout.grid); cell++)
            mines[cell] = strchr("Xx*", layout.cells[cell]);
        reveal_safe_cells(server, layout.grid, mines);
        json_t *game = service_read_game(server);
        check_won_game(game, layout.grid, mines);
        json_decref(game);
        free(service_send(server, (ms_request){.method = "DELETE", .path = "/games/ID"}).body);
    }

    rows_close(&layout);
    free(mines);
    free(body);
    return 0;
}
