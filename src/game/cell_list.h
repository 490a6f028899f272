/* A growing list of distinct cells. It is a large part of a game's memory, so a cell takes two
 * bytes wherever the board is small enough for that. */
#ifndef GAME_CELL_LIST_H
#define GAME_CELL_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An empty list is all zeros but for `board_cells`. Its owner frees `items`. */
typedef struct {
    void *items;
    uint32_t count;
    uint32_t capacity;
    uint32_t board_cells;
} ms_cell_list;

/* Makes room for at least one more cell. Returns false for lack of memory. */
bool ms_cell_list_grow(ms_cell_list *list);

/* Keeps the first `count` cells, and gives back the room past them. */
void ms_cell_list_truncate(ms_cell_list *list, uint32_t count);

static inline size_t ms_cell_list_item_size(const ms_cell_list *list) {
    return list->board_cells <= UINT16_MAX + 1 ? sizeof(uint16_t) : sizeof(uint32_t);
}

static inline uint32_t ms_cell_list_at(const ms_cell_list *list, uint32_t index) {
    if (ms_cell_list_item_size(list) == sizeof(uint16_t))
        return ((const uint16_t *)list->items)[index];
    return ((const uint32_t *)list->items)[index];
}

static inline bool ms_cell_list_push(ms_cell_list *list, uint32_t cell) {
    if (list->count == list->capacity && !ms_cell_list_grow(list))
        return false;
    if (ms_cell_list_item_size(list) == sizeof(uint16_t))
        ((uint16_t *)list->items)[list->count++] = (uint16_t)cell;
    else
        ((uint32_t *)list->items)[list->count++] = cell;
    return true;
}

#endif
