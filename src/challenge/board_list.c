/* Keeps the items in one sorted array, and finds them by binary search. */
#include "challenge/board_list.h"

#include <stdlib.h>
#include <string.h>

static char *item_at(const ms_board_list *list, uint32_t index) {
    return (char *)list->items + (size_t)index * list->item_size;
}

static uint32_t board_of(const void *item) {
    return *(const uint16_t *)item;
}

static uint32_t count_before(const ms_board_list *list, uint32_t board_number) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (board_of(item_at(list, middle)) < board_number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *ms_board_list_find_from(const ms_board_list *list, uint32_t board_number) {
    const uint32_t index = count_before(list, board_number);
    return index < list->count ? item_at(list, index) : NULL;
}

void *ms_board_list_find(const ms_board_list *list, uint32_t board_number) {
    void *item = ms_board_list_find_from(list, board_number);
    return item && board_of(item) == board_number ? item : NULL;
}

static uint32_t capacity_for_one_more(const ms_board_list *list) {
    return list->count < list->capacity ? list->capacity : list->count + list->count / 4U + 1;
}

size_t ms_board_list_growth(const ms_board_list *list) {
    return (size_t)(capacity_for_one_more(list) - list->capacity) * list->item_size;
}

bool ms_board_list_reserve(ms_board_list *list) {
    if (list->count < list->capacity)
        return true;
    const uint32_t capacity = capacity_for_one_more(list);
    void *items = realloc(list->items, (size_t)capacity * list->item_size);
    if (!items)
        return false;
    list->items = items;
    list->capacity = (uint16_t)capacity;
    return true;
}

void ms_board_list_insert(ms_board_list *list, const void *item) {
    const uint32_t index = count_before(list, board_of(item));
    char *place = item_at(list, index);
    memmove(place + list->item_size, place, (size_t)(list->count - index) * list->item_size);
    memcpy(place, item, list->item_size);
    list->count++;
}
