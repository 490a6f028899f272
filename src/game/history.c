#include "game/history.h"

#include <stdlib.h>

#include "game/board.h"

_Static_assert((MS_MAX_SIDE) * (MS_MAX_SIDE) < 1 << 20, "a count of cells fits a move's fields");

void ms_history_init(ms_history *history, uint32_t board_cells) {
    *history = (ms_history){.opened.board_cells = board_cells};
}

void ms_history_close(ms_history *history) {
    free(history->moves);
    free(history->opened.items);
}

static bool resize(ms_history *history, uint32_t capacity) {
    ms_history_move *moves = NULL;
    if (capacity == 0)
        free(history->moves);
    else
        moves = realloc(history->moves, capacity * sizeof *moves);
    if (capacity > 0 && !moves)
        return false;
    history->moves = moves;
    history->capacity = capacity;
    return true;
}

bool ms_history_reserve(ms_history *history) {
    return history->count < history->capacity ||
           resize(history, history->capacity + history->capacity / 8 + 8);
}

ms_history_move ms_history_at(const ms_history *history, uint32_t version) {
    return version == 0 ? (ms_history_move){0} : history->moves[version - 1];
}

void ms_history_rewind(const ms_history *history, uint32_t version, uint32_t first, uint32_t count,
                       uint8_t *cells) {
    /* Opening is the last thing that happens to a cell, so it is the first to be undone. A cell
     * before `first` wraps around to a place past `count`. */
    for (uint32_t i = ms_history_at(history, version).opened; i < history->opened.count; i++) {
        const uint32_t place = ms_cell_list_at(&history->opened, i) - first;
        if (place < count)
            cells[place] = ms_cell_with_cover(cells[place], MS_MARK_NONE);
    }
    for (uint32_t undone = history->count; undone > version; undone--) {
        const ms_history_move *move = &history->moves[undone - 1];
        const uint32_t place = (uint32_t)move->cell - first;
        if (move->action == MS_ACTION_FLAG && place < count)
            cells[place] = ms_cell_with_cover(cells[place], move->previous_mark);
    }
}

void ms_history_truncate(ms_history *history, uint32_t version) {
    history->opened.count = ms_history_at(history, version).opened;
    history->count = version;
    ms_cell_list_trim(&history->opened);
    if (history->count < history->capacity)
        (void)resize(history, history->count);
}

size_t ms_history_bytes(const ms_history *history) {
    return history->capacity * sizeof *history->moves +
           history->opened.capacity * ms_cell_list_item_size(&history->opened);
}
