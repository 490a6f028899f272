/* Resizes and copies arrays on the heap, and loses nothing where memory runs out. */
#ifndef GAME_ARRAY_H
#define GAME_ARRAY_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Returns the array with room for `wanted` items, and sets `*capacity`. For lack of memory it
 * returns the array as it was, and `*capacity` stays. */
static inline void *ms_array_resize(void *items, size_t item_size, uint32_t *capacity,
                                    uint32_t wanted) {
    if (wanted == *capacity)
        return items;
    if (wanted == 0) {
        free(items);
        *capacity = 0;
        return NULL;
    }
    void *resized = realloc(items, wanted * item_size);
    if (!resized)
        return items;
    *capacity = wanted;
    return resized;
}

/* Returns a copy of `count` items, and sets `*capacity`: to `count`, or to 0 for lack of memory. */
static inline void *ms_array_copy(const void *items, size_t item_size, uint32_t *capacity,
                                  uint32_t count) {
    void *copy = count > 0 ? malloc(count * item_size) : NULL;
    *capacity = copy ? count : 0;
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

#endif
