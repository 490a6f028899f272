/* Resizes an array on the heap, and loses nothing where memory runs out. */
#ifndef GAME_ARRAY_H
#define GAME_ARRAY_H

#include <stdint.h>
#include <stdlib.h>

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

#endif
