/* Grows and shrinks a list of cells. */
#include "game/cell_list.h"

#include "game/array.h"

static void resize(ms_cell_list *list, uint32_t capacity) {
    list->items =
        ms_array_resize(list->items, ms_cell_list_item_size(list), &list->capacity, capacity);
}

bool ms_cell_list_grow(ms_cell_list *list) {
    const uint32_t wanted = list->capacity + list->capacity / 8 + 32;
    resize(list, wanted < list->board_cells ? wanted : list->board_cells);
    return list->count < list->capacity;
}

void ms_cell_list_truncate(ms_cell_list *list, uint32_t count) {
    list->count = count;
    resize(list, count);
}
