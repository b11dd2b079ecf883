/* Growable arrays in an arena. A zeroed vector is empty and ready.
 *
 *     Vector(int) primes = {0};
 *     vector_push(arena, &primes, 2);
 *     for_each (prime, &primes)
 *         print(*prime);
 *
 * Growing moves the items, so hold indices rather than pointers across a push. */
#pragma once

#include "support/arena.h"

#define Vector(T)                 \
    struct {                      \
        T *items;                 \
        uint32_t count, capacity; \
    }

/* Returns a copy of `items` with room for at least `needed`, and updates `*capacity`. */
void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#define vector_reserve(arena, vector, needed)                                                \
    ((needed) <= (vector)->capacity                                                          \
         ? (void)0                                                                           \
         : (void)((vector)->items = vector_grow(arena, (vector)->items, &(vector)->capacity, \
                                                needed, sizeof *(vector)->items)))

#define vector_push(arena, vector, ...)                             \
    do {                                                            \
        __typeof__(*(vector)->items) pushed_ = __VA_ARGS__;         \
        vector_reserve(arena, vector, (size_t)(vector)->count + 1); \
        (vector)->items[(vector)->count++] = pushed_;               \
    } while (0)

/* Lengthens the vector to at least `length` with zeroed items: for side tables. */
#define vector_extend(arena, vector, length)                               \
    do {                                                                   \
        size_t length_ = (length);                                         \
        if (length_ > (vector)->count) {                                   \
            vector_reserve(arena, vector, length_);                        \
            memset((vector)->items + (vector)->count, 0,                   \
                   (length_ - (vector)->count) * sizeof *(vector)->items); \
            (vector)->count = length_;                                     \
        }                                                                  \
    } while (0)

#define vector_pop(vector) ((vector)->items[--(vector)->count])
#define vector_last(vector) ((vector)->items[(vector)->count - 1])

/* `item` points at each element in turn. The vector must not grow meanwhile. */
#define for_each(item, vector)                                 \
    for (__typeof__(*(vector)->items) *item = (vector)->items; \
         item && item != (vector)->items + (vector)->count; item++)

#define for_each_reversed(item, vector)                                                            \
    for (__typeof__(*(vector)->items) *item = (vector)->count ? &vector_last(vector) : NULL; item; \
         item = item == (vector)->items ? NULL : item - 1)
