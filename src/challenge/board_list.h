/* A list with at most one item for each board of a challenge, in the order of the boards. It holds
 * only the boards that have an item, so a board that nobody has played costs no memory. Every item
 * begins with its board's number, as a uint16_t. */
#ifndef CHALLENGE_BOARD_LIST_H
#define CHALLENGE_BOARD_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It starts as all zeros but for `item_size`. Its owner frees `items`. */
typedef struct {
    void *items;
    uint16_t item_size;
    uint16_t count;
    uint16_t capacity;
} ms_board_list;

/* The item of this board, or NULL. */
void *ms_board_list_find(const ms_board_list *list, uint32_t board_number);

/* The item of this board or else of the next board that has one, or NULL. */
void *ms_board_list_find_from(const ms_board_list *list, uint32_t board_number);

/* How many bytes ms_board_list_reserve will add. */
size_t ms_board_list_growth(const ms_board_list *list);

/* Takes the memory for one more item, so that inserting it cannot fail. False for lack of it. */
bool ms_board_list_reserve(ms_board_list *list);

/* Copies an item in, for a board that has none yet. */
void ms_board_list_insert(ms_board_list *list, const void *item);

#endif
