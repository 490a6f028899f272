#include "game/cell_list.h"

#include <stdlib.h>

static bool resize(ms_cell_list *list, uint32_t capacity) {
    void *items = NULL;
    if (capacity == 0)
        free(list->items);
    else
        items = realloc(list->items, capacity * ms_cell_list_item_size(list));
    if (capacity > 0 && !items)
        return false;
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool ms_cell_list_grow(ms_cell_list *list) {
    const uint32_t wanted = list->capacity + list->capacity / 4 + 64;
    return resize(list, wanted < list->board_cells ? wanted : list->board_cells);
}

void ms_cell_list_trim(ms_cell_list *list) {
    if (list->count < list->capacity)
        (void)resize(list, list->count);
}
